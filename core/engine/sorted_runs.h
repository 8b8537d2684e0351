#pragma once

#include "core/engine/walk.h"

#include <span>
#include <vector>

namespace retryscope {

/// Sampled runs in the order of their cumulative time, for asking about many times at one retry.
class SortedRuns {
public:
    /// Each run's time at the retry before, and at this one. Their number is a multiple of 64.
    void assign(std::span<const double> before, std::span<const double> now);

    [[nodiscard]] double shareBelow(double time) const;
    /// Visits the runs that were below `time` and are not now. Neighbours come as
    /// one piece with their mean and variance, of up to 64 runs.
    void crossings(double time, const Walk::Crossing& visit) const;

private:
    std::vector<double> m_before;
    std::vector<double> m_now;
    std::vector<double> m_earliest; ///< The least of `m_before` in each block.
};

} // namespace retryscope
