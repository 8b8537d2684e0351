#pragma once

#include "core/policy/policy.h"

#include <stop_token>
#include <vector>

namespace retryscope {

/// The distribution of one retry's cumulative time, over all but its far tails.
struct Histogram {
    double low = 0;
    double high = 0;             ///< Equal to `low` if the time is fixed.
    std::vector<double> chances; ///< Of each equal part of that range.
};

Result<Histogram> computeHistogram(const Policy& policy, int retry, int bins,
                                   const std::stop_token& stop = {});

} // namespace retryscope
