#pragma once

#include "core/base/limits.h"
#include "core/engine/stats.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

/// Statistics of samples, gathered a block at a time and merged across threads.
namespace retryscope {

/// Samples are taken this many at a time, so that all their registers stay in the nearest cache.
inline constexpr int sampleBlock = 256;

/// Of a group of samples. Groups merge by Chan's formula for the variance.
struct SampleMoments {
    double count = 0;
    double min = infinity;
    double max = -infinity;
    double mean = 0;
    double squares = 0; ///< Of the distances from the mean.

    void merge(const SampleMoments& other);
    [[nodiscard]] Stats stats() const;
};

/// Sums blocks of samples up. Sums are taken about the first value, which keeps their digits.
class MomentSums {
public:
    /// Separate running values, which the compiler may keep in one vector without reordering a sum.
    static constexpr std::size_t ways = 16;

    MomentSums();

    /// The size of `values` must be a multiple of `ways`.
    void add(std::span<const double> values);
    /// Whether any value was undefined. Overflows can make it true as well.
    [[nodiscard]] bool isUndefined() const;
    [[nodiscard]] SampleMoments moments() const;

private:
    using Ways = std::array<double, ways>;

    alignas(64) Ways m_min;
    Ways m_max;
    Ways m_sum{};
    Ways m_squares{};
    double m_pivot = 0;
    double m_count = 0;
};

/// Reads percentiles without sorting, from a log-linear histogram: its bins are narrowest near the
/// low end, as a long tail needs.
class SampleHistogram {
public:
    /// Empties it. All the percentiles must lie from `low` to `high`.
    void reset(double low, double high);
    /// The size of `values` must be a multiple of `sampleBlock`.
    void add(std::span<const double> values);
    /// `other` must have the same range.
    void merge(const SampleHistogram& other);
    [[nodiscard]] Percentiles percentiles() const;

private:
    [[nodiscard]] double edge(double bin) const;

    double m_low = 0;
    double m_high = 0;
    double m_scale = 0;
    std::size_t m_total = 0;
    std::vector<std::uint32_t> m_counts;
};

} // namespace retryscope
