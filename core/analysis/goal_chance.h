#pragma once

#include "core/analysis/solver.h"

#include <functional>

namespace retryscope {

/// Whether `chance` is enough for `goal`.
[[nodiscard]] bool meets(const Goal& goal, double chance);

/// The chance that `policy` meets `goal`. Fails if the schedule is cut short before that is known.
Result<double> goalChance(const Policy& policy, const Goal& goal, const std::stop_token& stop);

/// The same with 0 retries, 1 retry and so on, for a formula that does not use `retry_limit`. The
/// list ends where the verdict changes, or where more retries cannot change it.
Result<std::vector<double>> goalChancesByRetries(Policy policy, const Goal& goal,
                                                 const std::stop_token& stop);

} // namespace retryscope
