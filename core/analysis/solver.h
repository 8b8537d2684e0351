#pragma once

#include "core/policy/policy.h"

#include <stop_token>

namespace retryscope {

struct Goal {
    enum class Kind {
        Outlast, ///< Outlast an outage of `time`.
        Within,  ///< Give up within `time`.
    };

    Kind kind = Kind::Outlast;
    double time = 0;
    double confidence = 0.99;
    /// A parameter, by our name or the library's. Empty for the number of retries.
    QString parameter = {};

    bool operator==(const Goal&) const = default;
};

struct Solution {
    double value = 0;
    Policy policy;     ///< With the value in place.
    double chance = 0; ///< Of meeting the goal with it.
    /// Whether the goal is met from `value` up. Otherwise it is met up to `value`.
    bool isLeast = true;
    QString sentence; ///< The answer, for reading.
    /// Says so if the effect is not monotonic, and values further on miss the goal again.
    QString caveat = {};
};

/// The boundary between the values that meet the goal and those that do not, on the side that
/// does. Fails, saying why, if no value meets it or all do. Of several boundaries it gives the
/// first where outlasting begins, or the last where giving up in time ends, with a caveat.
Result<Solution> solve(const Policy& policy, const Goal& goal, const std::stop_token& stop = {});

} // namespace retryscope
