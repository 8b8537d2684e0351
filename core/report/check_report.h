#pragma once

#include "core/check/check.h"
#include "core/report/report.h"

namespace retryscope {

/// `Outlasts 1 d: missed (0% of runs; it gives up after 17 h). Fix: Set retries to 14.`
[[nodiscard]] QString describeChecked(const CheckedGoal& goal, const CheckedPolicy& policy,
                                      bool asChain);

/// A line for each goal and fault, led by its place as a compiler's are. `leftOut` are faults of
/// no policy.
[[nodiscard]] Report checkReport(const QList<CheckedPolicy>& policies, const QStringList& leftOut,
                                 bool asChain);

/// `text` as one word of a POSIX shell's command line.
[[nodiscard]] QString shellWord(QString text);

} // namespace retryscope
