#include "run_search.h"

#include "core/base/limits.h"
#include "core/formula/evaluator.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace retryscope {
namespace {

/// Runs that are longer have so many ways to end that the sample comes near the extremes itself.
constexpr int longestSearchedRun = 4'096;
constexpr int switchLanes = 33;
constexpr int coarseParts = 8;
/// Each narrows the search 16 times, which ends well inside the tolerance of a tie.
constexpr int climbRounds = 7;

/// The ends of a draw are single points, which do not count. This is just clear of a tie with them.
constexpr double drawInset = 1e-11;

struct Switched {
    double at;      ///< The retries before this take one extreme, and the rest the other.
    double spacing; ///< From its neighbours.
    double measure = 0;
};

struct SwitchedRuns {
    const Program& program;
    int retries;
    const RunMeasure& measure;
    bool rises; ///< Whether the low draws come first.

    [[nodiscard]] std::vector<Switched> between(double from, double to) const
    {
        std::vector<Switched> runs(switchLanes);
        for (int lane = 0; lane < switchLanes; ++lane)
            runs[lane] = {std::lerp(from, to, lane / (switchLanes - 1.0)),
                          (to - from) / (switchLanes - 1)};
        const std::vector<double> delays = delaysOf(runs);
        for (int lane = 0; lane < switchLanes; ++lane) {
            std::size_t next = lane;
            runs[lane].measure = measure([&] {
                return next < delays.size() ? delays[std::exchange(next, next + switchLanes)]
                                            : undefined;
            });
        }
        return runs;
    }

    /// Retry after retry, each with a value for every run.
    [[nodiscard]] std::vector<double> delaysOf(const std::vector<Switched>& runs) const
    {
        Evaluator evaluator(program, switchLanes);
        std::vector<double> draw(switchLanes);
        const std::vector<const double*> draws(program.draws, draw.data());
        std::vector<double> carried(program.states.size() * switchLanes);
        std::vector<double*> states(program.states.size());
        for (std::size_t s = 0; s < states.size(); ++s)
            states[s] = &carried[s * switchLanes];
        std::vector<double> delays;
        for (int retry = 1; retry <= retries; ++retry) {
            for (int lane = 0; lane < switchLanes; ++lane) {
                const double past = retry - runs[lane].at;
                draw[lane] = std::clamp(rises ? past : 1 - past, drawInset, 1 - drawInset);
            }
            evaluator.nextRetry();
            const std::span<const double> next = evaluator.run(switchLanes, draws, states);
            delays.insert(delays.end(), next.begin(), next.end());
        }
        return delays;
    }

    /// The greatest of `direction` times the measure, near the best of `tried`.
    [[nodiscard]] double climb(std::vector<Switched> tried, int direction) const
    {
        const auto score = [direction](const Switched& run) {
            return std::isnan(run.measure) ? -infinity : direction * run.measure;
        };
        double highest = -infinity;
        for (int round = 0; round <= climbRounds; ++round) {
            const Switched best = std::ranges::max(tried, {}, score);
            highest = std::max(highest, score(best));
            if (round < climbRounds)
                tried = between(best.at - best.spacing, best.at + best.spacing);
        }
        return highest;
    }
};

} // namespace

std::optional<std::pair<double, double>> searchRuns(const Program& program, int retries,
                                                    const RunMeasure& measure)
{
    if (retries > longestSearchedRun)
        return {};
    double least = infinity;
    double most = -infinity;
    for (const bool rises : {true, false}) {
        const SwitchedRuns runs{program, retries, measure, rises};
        std::vector<Switched> coarse;
        for (int part = 0; part < coarseParts; ++part) {
            // Closer together at the start, where one retry changes the most.
            const auto place = [&](double at) { return retries * std::pow(at / coarseParts, 2); };
            const std::vector<Switched> tried = runs.between(place(part), place(part + 1));
            coarse.insert(coarse.end(), tried.begin(), tried.end());
        }
        least = std::min(least, -runs.climb(coarse, -1));
        most = std::max(most, runs.climb(coarse, +1));
    }
    return least <= most ? std::optional(std::pair(least, most)) : std::nullopt;
}

} // namespace retryscope
