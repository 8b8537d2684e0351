#pragma once

#include <array>

namespace retryscope {

inline constexpr std::array percentileLevels{0.05, 0.50, 0.95, 0.99};
using Percentiles = std::array<double, percentileLevels.size()>;

/// A random time in brief. Min and max are values that it can really reach or approach.
struct Stats {
    double min = 0;
    double avg = 0;
    double max = 0;
    double sd = 0;
    double p05 = 0;
    double p50 = 0;
    double p95 = 0;
    double p99 = 0;

    void setPercentiles(const Percentiles& values);
    [[nodiscard]] Stats shifted(double seconds) const;
    bool operator==(const Stats&) const = default;
};

} // namespace retryscope
