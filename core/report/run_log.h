#pragma once

#include "core/analysis/run.h"

/// A rolled run in words, one line for each attempt.
namespace retryscope {

[[nodiscard]] int attemptCount(const Run& run);

/// `failed, waiting 1 s` or `succeeded`. Attempts count from 1 to `attemptCount`.
[[nodiscard]] QString describeAttempt(const Run& run, int attempt);

/// `Succeeded at attempt 3, after 3 s.`
[[nodiscard]] QString summarizeRun(const Run& run);

} // namespace retryscope
