#include "traffic.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace retryscope::fleet {
namespace {

using Bin = TrafficLog::Bin;

/// Enough for the widest bins to span the longest run.
constexpr int levels = std::bit_width(static_cast<quint64>(limits::seconds) / Traffic::maxBins) + 1;

Bin joined(const Bin& a, const Bin& b)
{
    return {a.offered + b.offered, a.served + b.served, std::max(a.offeredPeak, b.offeredPeak),
            std::max(a.servedPeak, b.servedPeak)};
}

} // namespace

void TrafficLog::record(qint64 second, qint64 offered, qint64 served)
{
    while (second >> m_level >= Traffic::maxBins)
        widen();
    m_bins.resize((second >> m_level) + 1);
    m_bins.back() = joined(m_bins.back(), {offered, served, offered, served});
}

void TrafficLog::widen()
{
    const std::size_t count = (m_bins.size() + 1) / 2;
    m_bins.resize(2 * count);
    for (std::size_t k = 0; k < count; ++k)
        m_bins[k] = joined(m_bins[2 * k], m_bins[2 * k + 1]);
    m_bins.resize(count);
    ++m_level;
}

void TrafficSum::add(TrafficLog log)
{
    ++m_runs;
    m_level = std::max(m_level, log.level());
    m_levels.resize(levels);
    for (; log.level() < levels; log.widen()) {
        std::vector<Bin>& sums = m_levels[log.level()];
        sums.resize(std::max(sums.size(), log.bins().size()));
        std::ranges::transform(log.bins(), sums, sums.begin(), [](const Bin& a, const Bin& b) {
            return Bin{a.offered + b.offered, a.served + b.served, a.offeredPeak + b.offeredPeak,
                       a.servedPeak + b.servedPeak};
        });
    }
}

Traffic TrafficSum::mean() const
{
    Traffic traffic{.bin = std::ldexp(1.0, m_level)};
    if (m_runs == 0)
        return traffic;
    const auto perRun = [this](qint64 calls) { return static_cast<double>(calls) / m_runs; };
    for (const Bin& sum : m_levels[m_level]) {
        traffic.bins.push_back({perRun(sum.offered) / traffic.bin, perRun(sum.served) / traffic.bin,
                                perRun(sum.offeredPeak), perRun(sum.servedPeak)});
    }
    return traffic;
}

} // namespace retryscope::fleet
