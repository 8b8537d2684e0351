#pragma once

#include "core/base/limits.h"
#include "core/engine/stats.h"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

/// Statistics of samples, gathered a block at a time and merged across threads.
namespace retryscope {

class SampleMoments {
public:
    /// Separate running values, which the compiler may keep in one vector without reordering a sum.
    static constexpr std::size_t ways = 16;

    /// Sums are taken about `pivot`, which keeps their digits if it is near the mean.
    explicit SampleMoments(double pivot = 0);

    /// The size of `values` must be a multiple of `ways`.
    void add(std::span<const double> values);
    void merge(const SampleMoments& other);
    /// Whether any value was undefined, or overflows of both signs were added.
    [[nodiscard]] bool isUndefined() const;
    [[nodiscard]] Stats stats() const;

private:
    using Ways = std::array<double, ways>;

    alignas(64) Ways m_min;
    Ways m_max;
    Ways m_sum{};
    Ways m_squares{};
    double m_pivot;
    double m_count = 0;
};

/// Reads percentiles without sorting. Its bins are narrowest near the low end, as a long tail
/// needs.
class SampleHistogram {
public:
    SampleHistogram() = default;
    /// All the percentiles must lie from `low` to `high`.
    SampleHistogram(double low, double high);

    /// At most `sampleBlock` values.
    void add(std::span<const double> values);
    void merge(const SampleHistogram& other);
    [[nodiscard]] Percentiles percentiles() const;

private:
    [[nodiscard]] double edge(double bin) const;

    double m_low = 0;
    double m_high = 0;
    double m_scale = 0;
    std::vector<std::uint32_t> m_counts;
};

/// Samples are taken this many at a time, so that all their registers stay in the nearest cache.
inline constexpr int sampleBlock = 256;

} // namespace retryscope
