#pragma once

#include "core/plot/plot.h"
#include "core/report/report.h"

namespace retryscope {

/// The tables of a plot's traces one under another, each row led by its policy's name. It has no
/// columns for a view whose table is the schedule.
[[nodiscard]] Sheet tableOf(const Plot& plot);

/// The trace that has `row` of that table.
[[nodiscard]] const Trace& traceOfRow(const Plot& plot, int row);

/// The same table as a report: as it is read for Markdown, and with every field for CSV.
[[nodiscard]] Report tableReportOf(const Plot& plot);

} // namespace retryscope
