#pragma once

#include "core/report/report.h"
#include "core/workspace/workspace.h"

namespace retryscope {

enum class TableLayout {
    Stacked,    ///< A table for each policy, narrow enough for a terminal.
    SideBySide, ///< One table, as in the window.
};

/// The schedules, with the columns of `options` for reading and every field for machines.
[[nodiscard]] Report tableReport(const QList<Scheduled>& policies, const TableOptions& options,
                                 TableLayout layout);

} // namespace retryscope
