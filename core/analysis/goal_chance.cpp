#include "goal_chance.h"

#include "core/analysis/outlasting.h"
#include "core/base/ties.h"
#include "core/base/tr.h"

#include <cmath>

namespace retryscope {
namespace {

/// The chance of meeting the goal with each number of retries from 0, up to the policy's own or,
/// if `untilChange`, to the first that changes the verdict.
Result<std::vector<double>> chancesOf(const Engine& engine, const Goal& goal, bool untilChange)
{
    const Policy& policy = engine.policy();
    const bool within = goal.kind == Goal::Kind::Within;
    if (within && policy.attemptTime > tieAbove(goal.time))
        return std::vector{0.0};
    // A run fails to give up in time just when it makes a retry that ends too late.
    const double time = within
                            ? std::nextafter(tieAbove(goal.time) - 2 * policy.attemptTime, infinity)
                            : tieBelow(goal.time);
    const double end = std::min(time, pastDeadline(policy));
    Outlasting outlasting(policy, time);
    std::vector chances{within ? 1.0 : 0.0};
    const std::unique_ptr<Walk> walk = engine.walk({Detail::Level::Chances, end});
    const auto each = [&] {
        outlasting.follow(*walk);
        chances.push_back(within ? 1 - outlasting.chance() : outlasting.chance());
        return !untilChange || meets(goal, chances.back()) == meets(goal, chances.front());
    };
    const Result<Arrival> arrival =
        walkTo(engine, *walk, end, each, goal.confidence == 1 && !within);
    if (!arrival)
        return arrival.error();
    if (const std::optional<Error> error = unanswerable(*arrival))
        return *error;
    if (*arrival == Arrival::CutShort)
        return Error{Tr::tr("An overflow or a runaway delay ends the schedule at retry %1, before "
                            "the answer is known.")
                         .arg(walk->retry())};
    return chances;
}

} // namespace

bool meets(const Goal& goal, double chance)
{
    return chance >= goal.confidence - (goal.confidence < 1 ? 1e-12 : 0);
}

Result<double> goalChance(const Policy& policy, const Goal& goal, const std::stop_token& stop)
{
    const Result<std::vector<double>> chances = Engine::ask(
        policy, stop, [&](const Engine& engine) { return chancesOf(engine, goal, false); });
    return chances ? Result(chances->back()) : chances.error();
}

Result<std::vector<double>> goalChancesByRetries(Policy policy, const Goal& goal,
                                                 const std::stop_token& stop)
{
    policy.retries.reset();
    return Engine::ask(policy, stop,
                       [&](const Engine& engine) { return chancesOf(engine, goal, true); });
}

} // namespace retryscope
