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

/// The search for a percentile skips this many bins at a time.
constexpr std::uint32_t binStride = 64;
/// Stands in for a range of 0, and keeps the scale within a float.
constexpr double leastRange = 1e-20;

constexpr std::size_t ways = MomentSums::ways;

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

VECTORIZED void addCounts(std::uint32_t* __restrict counts, const std::uint32_t* more)
{
    for (std::uint32_t bin = 0; bin <= topBin; ++bin)
        counts[bin] += more[bin];
}

} // namespace

void SampleMoments::merge(const SampleMoments& other)
{
    const double away = other.mean - mean;
    const double share = other.count / (count + other.count);
    squares += other.squares + away * away * count * share;
    mean += away * share;
    count += other.count;
    min = std::min(min, other.min);
    max = std::max(max, other.max);
}

Stats SampleMoments::stats() const
{
    return {min, std::clamp(mean, min, std::max(min, max)), max,
            min < max ? std::sqrt(std::max(0.0, squares / count)) : 0};
}

MomentSums::MomentSums()
{
    m_min.fill(infinity);
    m_max.fill(-infinity);
}

void MomentSums::add(std::span<const double> values)
{
    if (m_count == 0)
        m_pivot = values.front();
    accumulate(values.data(), values.size(), m_pivot, m_min.data(), m_max.data(), m_sum.data(),
               m_squares.data());
    m_count += static_cast<double>(values.size());
}

bool MomentSums::isUndefined() const
{
    return std::isnan(std::reduce(m_sum.begin(), m_sum.end()));
}

SampleMoments MomentSums::moments() const
{
    const double offset = std::reduce(m_sum.begin(), m_sum.end()) / m_count;
    return {m_count, std::ranges::min(m_min), std::ranges::max(m_max), m_pivot + offset,
            std::reduce(m_squares.begin(), m_squares.end()) - m_count * offset * offset};
}

void SampleHistogram::reset(double low, double high)
{
    m_low = low;
    m_high = high;
    m_scale = (topValue - 1) / std::max(high - low, leastRange);
    m_total = 0;
    m_counts.resize(topBin + binStride);
    std::ranges::fill(m_counts, 0U);
}

void SampleHistogram::add(std::span<const double> values)
{
    alignas(64) std::array<std::uint32_t, sampleBlock> bins;
    std::uint32_t* const counts = m_counts.data();
    for (std::size_t first = 0; first < values.size(); first += sampleBlock) {
        findBins(&values[first], sampleBlock, m_low, m_scale, bins.data());
        // Written out four times, because the loop's own steps cost as much as a count does.
        for (std::size_t i = 0; i < sampleBlock; i += 4) {
            ++counts[bins[i]];
            ++counts[bins[i + 1]];
            ++counts[bins[i + 2]];
            ++counts[bins[i + 3]];
        }
    }
    m_total += values.size();
}

void SampleHistogram::merge(const SampleHistogram& other)
{
    addCounts(m_counts.data(), other.m_counts.data());
    m_total += other.m_total;
}

double SampleHistogram::edge(double bin) const
{
    const auto bits = oneBits + static_cast<std::uint32_t>(bin * (1 << binShift));
    return std::min(m_high, m_low + (std::bit_cast<float>(bits) - 1) / m_scale);
}

Percentiles SampleHistogram::percentiles() const
{
    Percentiles values{};
    std::uint32_t bin = 0;
    std::uint32_t below = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double rank = percentileLevels[i] * static_cast<double>(m_total);
        for (;; bin += binStride) {
            const std::uint32_t* const first = &m_counts[bin];
            const std::uint32_t count = std::accumulate(first, first + binStride, 0U);
            if (below + count >= rank)
                break;
            below += count;
        }
        for (; below + m_counts[bin] < rank; ++bin)
            below += m_counts[bin];
        values[i] = edge(bin + (rank - below) / m_counts[bin]);
    }
    return values;
}

} // namespace retryscope
