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

/// Past this retry, the draws that were last found to be extreme are taken to stay so.
constexpr int lastSearchedRetry = 256;
/// A grid search: each round narrows a draw 16 times, so 13 reach the precision of a double.
constexpr int searchPoints = 33;
constexpr int searchRounds = 13;

/// Every corner of the draws (with many draws, a spread of corners), points along the diagonal, and
/// room for the two points that a search finds.
std::vector<std::vector<double>> extremeDraws(int draws)
{
    std::vector<std::vector<double>> values(draws);
    for (int d = 0; d < draws; ++d) {
        for (int kept = 0; kept < mostKept; ++kept) {
            for (int corner = 0; corner < 1 << std::min(draws, mostCornerDraws); ++corner)
                values[d].push_back((corner >> d % mostCornerDraws) & 1 ? highDraw : lowDraw);
            values[d].insert(values[d].end(), {0.25, 0.5, 0.75, 0.5, 0.5});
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

/// A delay this small is only `lowDraw` times something, and is really 0.
double cleaned(double seconds)
{
    constexpr double traceOfLowDraw = 1e-50;
    return std::abs(seconds) < traceOfLowDraw ? 0 : seconds;
}

} // namespace

ExtremePaths::ExtremePaths(const Program& program)
    : m_draws(extremeDraws(program.draws)),
      m_choices(static_cast<int>(m_draws[0].size()) / mostKept),
      m_evaluator(program, mostKept * m_choices),
      m_states(program.dependent ? program.states.size() : 0, {0})
{
}

std::vector<double> ExtremePaths::search(int lane, int direction)
{
    std::vector<std::vector<double>> values(m_draws.size(), std::vector(searchPoints, 0.5));
    for (std::vector<double>& tried : values) {
        double low = lowDraw;
        double high = highDraw;
        double best = low;
        for (int round = 0; round < searchRounds; ++round) {
            for (int i = 0; i < searchPoints; ++i)
                tried[i] = std::lerp(low, high, i / (searchPoints - 1.0));
            std::vector<std::vector<double>> states(m_states.size());
            for (std::size_t s = 0; s < states.size(); ++s)
                states[s].assign(searchPoints, m_states[s][lane]);
            const std::span<const double> delays = run(searchPoints, values, states);
            const auto at = std::ranges::max_element(
                                delays, {}, [direction](double x) { return direction * x; }) -
                            delays.begin();
            best = tried[at];
            if (best == lowDraw || best == highDraw)
                break;
            low = tried[std::max<std::ptrdiff_t>(at - 1, 0)];
            high = tried[std::min<std::ptrdiff_t>(at + 1, searchPoints - 1)];
        }
        std::ranges::fill(tried, best);
    }
    std::vector<double> found(values.size());
    std::ranges::transform(values, found.begin(), [](const auto& same) { return same.front(); });
    return found;
}

std::span<const double> ExtremePaths::run(int lanes, const std::vector<std::vector<double>>& draws,
                                          std::vector<std::vector<double>>& states)
{
    std::vector<const double*> drawLanes(draws.size());
    std::ranges::transform(draws, drawLanes.begin(), [](const auto& each) { return each.data(); });
    std::vector<double*> stateLanes(states.size());
    std::ranges::transform(states, stateLanes.begin(), [](auto& each) { return each.data(); });
    return m_evaluator.run(lanes, drawLanes, stateLanes);
}

Result<Step> ExtremePaths::next(double lead, Stats& delay, Stats& cumulative)
{
    m_evaluator.nextRetry();
    if (m_evaluator.retry() <= lastSearchedRetry && m_draws.size() <= mostCornerDraws) {
        // The first two runs that are kept are the earliest and the latest.
        const std::array found{search(m_kept.front(), -1),
                               search(m_kept[m_kept.size() > 1 ? 1 : 0], +1)};
        for (std::size_t d = 0; d < m_draws.size(); ++d) {
            for (int end = m_choices; end <= mostKept * m_choices; end += m_choices) {
                m_draws[d][end - 2] = found[0][d];
                m_draws[d][end - 1] = found[1][d];
            }
        }
    }
    for (std::vector<double>& lanes : m_states)
        lanes = repeated(lanes, m_kept, m_choices);
    m_totals = repeated(m_totals, m_kept, m_choices);
    const std::span<const double> delays =
        run(static_cast<int>(m_totals.size()), m_draws, m_states);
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
        double least = score(0);
        double most = least;
        for (int lane = 1; lane < std::ssize(m_totals); ++lane) {
            const double value = score(lane);
            lowest = value < least ? lane : lowest;
            highest = value > most ? lane : highest;
            least = std::min(least, value);
            most = std::max(most, value);
        }
        for (const int lane : {lowest, highest}) {
            if (m_kept.size() < mostKept && std::ranges::find(m_kept, lane) == m_kept.end())
                m_kept.push_back(lane);
        }
    };
    keepEnds([this](int lane) { return m_totals[lane]; });
    // A state's weight guesses how much it will add to later delays. The huge ones pick the runs
    // whose state alone is extreme.
    for (const double weight : {1e9, -1e9, 1.0, -1.0, 0.25, -0.25, 4.0, -4.0}) {
        for (const std::vector<double>& state : m_states)
            keepEnds([&](int lane) { return m_totals[lane] + weight * state[lane]; });
    }
}

} // namespace retryscope
