#include "sample_stats.h"

#include "core/base/vectorized.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>

namespace retryscope {
namespace {

/// A bin is the exponent and the first 8 bits of the mantissa of a float from 1 to 4,096.
constexpr int binShift = 23 - 8;
constexpr float topValue = 4'096;
constexpr auto oneBits = std::bit_cast<std::uint32_t>(1.0F);
constexpr std::uint32_t topBin = (std::bit_cast<std::uint32_t>(topValue) - oneBits) >> binShift;

constexpr std::size_t ways = SampleMoments::ways;

VECTORIZED void accumulate(const double* values, std::size_t size, double pivot,
                           double* __restrict min, double* __restrict max, double* __restrict sum,
                           double* __restrict squares)
{
    for (std::size_t i = 0; i < size; i += ways) {
#pragma GCC unroll 1
        for (std::size_t k = 0; k < ways; ++k) {
            const double value = values[i + k];
            min[k] = value < min[k] ? value : min[k];
            max[k] = value > max[k] ? value : max[k];
            sum[k] += value - pivot;
            squares[k] += (value - pivot) * (value - pivot);
        }
    }
}

VECTORIZED void findBins(const double* values, std::size_t size, double low, double scale,
                         std::uint32_t* __restrict bins)
{
    for (std::size_t i = 0; i < size; ++i) {
        // The bits of floats that are not negative rise as they do, and clamp more cheaply.
        const auto bits =
            std::bit_cast<std::int32_t>(static_cast<float>((values[i] - low) * scale) + 1);
        bins[i] = std::min((std::max<std::int32_t>(bits, oneBits) - oneBits) >> binShift, topBin);
    }
}

} // namespace

SampleMoments::SampleMoments(double pivot) : m_pivot(pivot)
{
    m_min.fill(infinity);
    m_max.fill(-infinity);
}

void SampleMoments::add(std::span<const double> values)
{
    accumulate(values.data(), values.size(), m_pivot, m_min.data(), m_max.data(), m_sum.data(),
               m_squares.data());
    m_count += static_cast<double>(values.size());
}

void SampleMoments::merge(const SampleMoments& other)
{
    m_count += other.m_count;
    for (std::size_t k = 0; k < ways; ++k) {
        m_min[k] = std::min(m_min[k], other.m_min[k]);
        m_max[k] = std::max(m_max[k], other.m_max[k]);
        m_sum[k] += other.m_sum[k];
        m_squares[k] += other.m_squares[k];
    }
}

bool SampleMoments::isUndefined() const
{
    return std::isnan(std::reduce(m_sum.begin(), m_sum.end()));
}

Stats SampleMoments::stats() const
{
    const double min = std::ranges::min(m_min);
    const double max = std::ranges::max(m_max);
    const double offset = std::reduce(m_sum.begin(), m_sum.end()) / m_count;
    const double square = std::reduce(m_squares.begin(), m_squares.end()) / m_count;
    return {min, std::clamp(m_pivot + offset, min, std::max(min, max)), max,
            min < max ? std::sqrt(std::max(0.0, square - offset * offset)) : 0};
}

SampleHistogram::SampleHistogram(double low, double high)
    : m_low(low), m_high(high), m_scale((topValue - 1) / std::max(high - low, 1e-20)),
      m_counts(topBin + 1)
{
}

void SampleHistogram::add(std::span<const double> values)
{
    std::array<std::uint32_t, sampleBlock> bins;
    findBins(values.data(), values.size(), m_low, m_scale, bins.data());
    for (const std::uint32_t bin : std::span(bins).first(values.size()))
        ++m_counts[bin];
}

void SampleHistogram::merge(const SampleHistogram& other)
{
    std::ranges::transform(m_counts, other.m_counts, m_counts.begin(), std::plus());
}

double SampleHistogram::edge(double bin) const
{
    const auto bits = oneBits + static_cast<std::uint32_t>(bin * (1 << binShift));
    return std::min(m_high, m_low + (std::bit_cast<float>(bits) - 1) / m_scale);
}

Percentiles SampleHistogram::percentiles() const
{
    const double total = std::reduce(m_counts.begin(), m_counts.end());
    Percentiles values{};
    std::uint32_t bin = 0;
    std::uint32_t below = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double rank = percentileLevels[i] * total;
        for (; below + m_counts[bin] < rank; ++bin)
            below += m_counts[bin];
        values[i] = edge(bin + (rank - below) / m_counts[bin]);
    }
    return values;
}

} // namespace retryscope
