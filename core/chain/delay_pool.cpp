#include "delay_pool.h"

#include "core/engine/delay_fault.h"

#include <algorithm>
#include <cmath>

namespace retryscope::chain {
namespace {

/// The first lanes hold each draw at one of its ends, and serve only to find the extremes. They
/// have every combination of up to this many draws.
constexpr int mostCornerDraws = 8;
constexpr int mostCornerLanes = 1 << mostCornerDraws;
constexpr int pooledRuns = 2'048;
/// Retries past this many are sampled for only `pooledLateRuns` runs: over so many retries the
/// jitter averages out anyway.
constexpr int wideRetries = 512;
constexpr int pooledLateRuns = 16;

} // namespace

DelayPool::DelayPool(Program program)
    : m_program(std::move(program)), m_evaluator(m_program, mostCornerLanes + pooledRuns),
      m_random(m_program.code.size()),
      m_states(m_program.states.size(), std::vector<double>(mostCornerLanes + pooledRuns))
{
}

Result<double> DelayPool::delay(int run, int retry)
{
    while (std::ssize(m_retries) < retry) {
        RETURN_IF_ERROR(addRetry());
    }
    const PooledRetry& row = m_retries[retry - 1];
    if (run < 0 || row.delays.empty())
        return run == longest ? row.most : row.least;
    return row.delays[run % row.delays.size()];
}

Status DelayPool::addRetry()
{
    const int runs = !isRandom()                           ? 0
                     : std::ssize(m_retries) < wideRetries ? pooledRuns
                                                           : pooledLateRuns;
    const int cornerLanes = 1 << std::min(m_program.draws, mostCornerDraws);
    const int lanes = isRandom() ? cornerLanes + runs : 1;
    std::vector<std::vector<double>> columns(m_program.draws, std::vector<double>(lanes));
    std::vector<const double*> draws;
    for (std::vector<double>& column : columns) {
        for (int lane = 0; lane < cornerLanes; ++lane)
            column[lane] =
                (lane >> draws.size() % mostCornerDraws & 1) != 0 ? std::nextafter(1.0, 0.0) : 0;
        // The standard's shuffle differs between libraries.
        double* const strata = column.data() + cornerLanes;
        for (int run = 0; run < runs; ++run) {
            strata[run] = (run + 0.5) / runs;
            std::swap(strata[run], strata[m_random.below(run + 1)]);
        }
        draws.push_back(column.data());
    }
    std::vector<double*> states(m_states.size());
    std::ranges::transform(m_states, states.begin(), [](auto& state) { return state.data(); });

    m_evaluator.nextRetry();
    const std::span<const double> delays = m_evaluator.run(lanes, draws, states).first(lanes);
    for (int lane = 0; lane < lanes; ++lane) {
        if (std::isnan(delays[lane]))
            return undefinedDelay(m_evaluator.culprit(lane), m_evaluator.retry());
    }
    const auto [least, most] = std::ranges::minmax(delays);
    if (least < 0)
        return negativeDelay(m_evaluator.retry(), least);
    m_retries.push_back({{delays.end() - runs, delays.end()}, least, most});
    return done;
}

} // namespace retryscope::chain
