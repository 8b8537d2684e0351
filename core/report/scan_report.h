#pragma once

#include "core/report/report.h"
#include "core/scan/scan.h"

namespace retryscope {

[[nodiscard]] Report scanReport(const Scan& scan);

/// How many files were read, and with what result.
[[nodiscard]] QString describeTotals(const Scan& scan);

/// The codes of the schedule's warnings, each once, separated by spaces.
[[nodiscard]] QString warningCodes(const Schedule& schedule);

/// The id of a policy's preset, or the word for code that retries by itself.
[[nodiscard]] QString libraryText(const Policy& policy);

} // namespace retryscope
