#include "extreme_paths.h"

#include "core/base/limits.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace retryscope {
namespace {

constexpr int mostKept = 32;
/// Just inside the range of a draw, whose ends are single points.
constexpr double lowDraw = 1e-200;
constexpr double highDraw = 1 - 2e-15;
constexpr int mostCornerDraws = 6;

/// Every corner of the draws (with many draws, a spread of corners), then points along the
/// diagonal.
std::vector<std::vector<double>> extremeDraws(int draws)
{
    std::vector<std::vector<double>> values(draws);
    for (int d = 0; d < draws; ++d) {
        for (int kept = 0; kept < mostKept; ++kept) {
            for (int corner = 0; corner < 1 << std::min(draws, mostCornerDraws); ++corner)
                values[d].push_back((corner >> d % mostCornerDraws) & 1 ? highDraw : lowDraw);
            values[d].insert(values[d].end(), {0.25, 0.5, 0.75});
        }
    }
    return values;
}

std::vector<double> repeated(const std::vector<double>& values, const std::vector<int>& kept,
                             int times)
{
    std::vector<double> lanes;
    lanes.reserve(kept.size() * times);
    for (const int lane : kept)
        lanes.insert(lanes.end(), times, values[lane]);
    return lanes;
}

/// What is left of `lowDraw` is no delay at all.
double cleaned(double seconds)
{
    return std::abs(seconds) < 1e-50 ? 0 : seconds;
}

} // namespace

ExtremePaths::ExtremePaths(const Program& program)
    : m_draws(extremeDraws(program.draws)),
      m_choices(static_cast<int>(m_draws[0].size()) / mostKept),
      m_evaluator(program, mostKept * m_choices),
      m_states(program.dependent ? program.states.size() : 0, {0})
{
}

Result<Step> ExtremePaths::next(double lead, Stats& delay, Stats& cumulative)
{
    std::vector<const double*> draws;
    draws.reserve(m_draws.size());
    for (const std::vector<double>& lanes : m_draws)
        draws.push_back(lanes.data());
    std::vector<double*> states;
    for (std::vector<double>& lanes : m_states) {
        lanes = repeated(lanes, m_kept, m_choices);
        states.push_back(lanes.data());
    }
    m_totals = repeated(m_totals, m_kept, m_choices);

    m_evaluator.nextRetry();
    const std::span<const double> delays =
        m_evaluator.run(static_cast<int>(m_totals.size()), draws, states);
    for (int lane = 0; lane < std::ssize(delays); ++lane) {
        if (std::isnan(delays[lane]))
            return undefinedStep(m_evaluator.culprit(lane), m_evaluator.retry());
        m_totals[lane] += lead + delays[lane];
    }
    delay.min = cleaned(std::ranges::min(delays));
    delay.max = std::ranges::max(delays);
    cumulative.min = cleaned(std::ranges::min(m_totals));
    cumulative.max = std::ranges::max(m_totals);
    keepOutermost();
    return Step::Made;
}

void ExtremePaths::keepOutermost()
{
    m_kept.clear();
    const auto keepEnds = [this](const auto& score) {
        int lowest = 0;
        int highest = 0;
        for (int lane = 1; lane < std::ssize(m_totals); ++lane) {
            lowest = score(lane) < score(lowest) ? lane : lowest;
            highest = score(lane) > score(highest) ? lane : highest;
        }
        for (const int lane : {lowest, highest}) {
            if (m_kept.size() < mostKept && std::ranges::find(m_kept, lane) == m_kept.end())
                m_kept.push_back(lane);
        }
    };
    keepEnds([this](int lane) { return m_totals[lane]; });
    // A state's weight is how many more retries it might tell on; a great one stands for itself.
    for (const double weight : {1e9, -1e9, 1.0, -1.0, 0.25, -0.25, 4.0, -4.0}) {
        for (const std::vector<double>& state : m_states)
            keepEnds([&](int lane) { return m_totals[lane] + weight * state[lane]; });
    }
}

} // namespace retryscope
