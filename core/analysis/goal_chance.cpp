#include "goal_chance.h"

#include "core/analysis/outlasting.h"
#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/engine/endings.h"
#include "core/engine/tally.h"
#include "core/text/format.h"

#include <cmath>

namespace retryscope {
namespace {

/// Refuses a confidence so high that fewer than about ten sampled runs may miss the goal.
Result<GoalChances> supported(GoalChances chances, const Goal& goal)
{
    if (chances.paths == 0 || (1 - goal.confidence) * chances.paths >= 10)
        return chances;
    const double most = 1 - std::pow(10, std::ceil(std::log10(10.0 / chances.paths)));
    return Error{Tr::tr("This policy's figures come from %1 sampled runs, which cannot support a "
                        "confidence above %2.")
                     .arg(formatCount(chances.paths), formatNumber(most))};
}

Error endsTooSoon(const Cut& cut)
{
    return {Tr::tr("An overflow or a runaway delay ends the schedule at retry %1, before the "
                   "answer is known.")
                .arg(cut.retry)};
}

/// The chance of meeting the goal with each number of retries from 0, up to the policy's own or,
/// if `untilChange`, to the first that changes the verdict.
Result<GoalChances> chancesOf(const Engine& engine, const Goal& goal, bool untilChange)
{
    Timing timing = engine.timing();
    const bool within = goal.kind == Goal::Kind::Within;
    if (within && timing.cuts && timing.deadline <= tieAbove(goal.value))
        return GoalChances{{1.0}};
    if (timing.hangs || (within && timing.attempt > tieAbove(goal.value)))
        return GoalChances{{0.0}};
    if (within && timing.cuts) {
        // The cut comes after the goal's time, so it saves no run.
        timing.cuts = false;
        if (!timing.looksAhead)
            timing.deadline = infinity;
    }
    // A run fails to give up in time just when it makes a retry that ends too late.
    const double time = within ? std::nextafter(tieAbove(goal.value) - 2 * timing.attempt, infinity)
                               : tieBelow(goal.value);
    const double end = std::min(time, timing.late());
    Outlasting outlasting(timing, time);
    std::vector chances{within ? 1.0 : 0.0};
    const std::unique_ptr<Walk> walk = engine.walk({Detail::Level::Chances, end});
    const auto each = [&] {
        outlasting.follow(*walk);
        chances.push_back(within ? 1 - outlasting.chance() : outlasting.chance());
        return !untilChange || meets(goal, chances.back()) == meets(goal, chances.front());
    };
    const Result<Arrival> arrival =
        walkTo(engine, *walk, end, each, {.toTheLast = goal.confidence == 1 && !within});
    RETURN_IF_ERROR(arrival);
    if (const std::optional<Error> error = unanswerable(*arrival))
        return *error;
    if (*arrival == Arrival::CutShort)
        return endsTooSoon(*walk->cut());
    if (!within && !untilChange && timing.isEndless())
        return GoalChances{{1.0}};
    return supported({chances, walk->paths()}, goal);
}

/// A wait after the last failure can make a run late that no retry does.
Result<GoalChances> chanceOfEndingBy(const Engine& engine, const Goal& goal)
{
    const double late = std::nextafter(tieAbove(goal.value), infinity);
    if (engine.timing().isEndless())
        return GoalChances{{0.0}};
    Tally inTime;
    Tally tooLate;
    const Result<Endings> endings = visitEndings(engine, [&](const Piece& end) {
        if (const std::optional<Piece> part = end.within(-infinity, late))
            inTime.add(*part);
        if (const std::optional<Piece> part = end.within(late, infinity))
            tooLate.add(*part);
    });
    RETURN_IF_ERROR(endings);
    if (const std::optional<Error> error = unanswerable(endings->arrival))
        return *error;
    if (endings->cut)
        return endsTooSoon(*endings->cut);
    const double share =
        std::clamp(inTime.mass() / (inTime.mass() + tooLate.mass()), leastDoubt, 1 - leastDoubt);
    return supported({{!tooLate.stats() ? 1 : !inTime.stats() ? 0 : share}, endings->paths}, goal);
}

} // namespace

bool meets(const Goal& goal, double chance)
{
    // A chance that ties with the confidence meets it, but only a certainty meets 1.
    return chance >= goal.confidence - (goal.confidence < 1 ? tieTolerance : 0);
}

Result<GoalChances> goalChance(const Policy& policy, const Goal& goal, const std::stop_token& stop)
{
    return Engine::ask(policy, stop, [&](const Engine& engine) {
        return goal.kind == Goal::Kind::Within && engine.timing().waitsAfterLast
                   ? chanceOfEndingBy(engine, goal)
                   : chancesOf(engine, goal, false);
    });
}

Result<GoalChances> goalChancesByRetries(Policy policy, const Goal& goal,
                                         const std::stop_token& stop)
{
    policy.retries.reset();
    return Engine::ask(policy, stop,
                       [&](const Engine& engine) { return chancesOf(engine, goal, true); });
}

} // namespace retryscope
