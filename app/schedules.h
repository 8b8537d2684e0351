#pragma once

#include "core/workspace/workspace.h"

namespace retryscope::cli {

enum class Extent {
    Whole,
    /// Only the first 100 retries, or `--rows` if more: enough for the warnings of a command that
    /// shows no schedule, where sampling a very long one would take longer than the answer.
    Opening,
};

/// The schedule of every entry, hidden or not, with its warnings told to standard error. Fails at
/// the first policy that is broken, or whose settings its preset cannot model.
Result<QList<Scheduled>> computeSchedules(const Workspace& workspace,
                                          Extent extent = Extent::Whole);

/// Tells standard error.
void warn(const Warning& warning, const Policy& policy, const Workspace& workspace);

/// `error` about `policy`, explained, and led by the policy's name if there are others.
[[nodiscard]] Error blame(const Error& error, const Policy& policy, const Workspace& workspace);

} // namespace retryscope::cli
