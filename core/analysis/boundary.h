#pragma once

#include "core/analysis/goal_chance.h"

#include <functional>

namespace retryscope {

/// The values to search, and what each one does.
struct Search {
    Goal goal;
    std::vector<double> grid; ///< Rising values to try first.
    /// Values are whole multiples of this, for a boundary of about the size given.
    std::function<double(double)> quantum;
    std::function<Result<GoalChances>(double)> chanceAt;
};

struct Trial {
    double value = 0;
    double chance = 0;
    bool met = false;
    bool isExact = true;
};

/// The outcome at each value of the grid that has one. Fails only if none has, or if cancelled.
Result<std::vector<Trial>> scan(const Search& search);

/// The value nearest to `missed` that still meets the goal, by bisection from `met`.
Result<Trial> narrow(const Search& search, Trial met, double missed);

} // namespace retryscope
