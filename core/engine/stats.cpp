#include "stats.h"

#include <algorithm>

namespace retryscope {

void Stats::setPercentiles(const Percentiles& values)
{
    const auto bounded = [this](double value) { return std::min(std::max(value, min), max); };
    p05 = bounded(values[0]);
    p50 = bounded(values[1]);
    p95 = bounded(values[2]);
    p99 = bounded(values[3]);
}

Stats Stats::shifted(double seconds) const
{
    return {min + seconds, avg + seconds, max + seconds, sd,
            p05 + seconds, p50 + seconds, p95 + seconds, p99 + seconds};
}

} // namespace retryscope
