#include "timing.h"

#include "core/formula/steady_run.h"
#include "core/policy/guards.h"

#include <array>
#include <cmath>
#include <functional>
#include <span>
#include <vector>

namespace retryscope {
namespace {

bool endsBy(const Policy& policy, DeadlineKind kind)
{
    return policy.deadline && policy.deadlineKind == kind;
}

/// How one lone request ends, if all its attempts fail.
struct LoneEnd {
    int retries = 0;
    std::optional<Guard> guard = {};
    bool isByDeadline = false;
};

LoneEnd runAlone(const Policy& policy, const Timing& timing,
                 const std::function<double()>& nextDelay)
{
    Budget budget(policy);
    Breaker breaker(policy);
    const Budget::Cause cause =
        policy.attemptTime > timing.timeout ? Budget::Cause::Timeout : Budget::Cause::Failure;
    Sum clock;
    for (int made = 0; made <= limits::retries; ++made) {
        const std::optional<Breaker::Ticket> ticket = breaker.admit(0, clock.value());
        if (!ticket)
            return {made - 1, Guard::Breaker};
        clock.add(timing.attempt);
        breaker.record(0, clock.value(), *ticket, true);
        budget.failed(0, clock.value());
        const Verdict verdict = timing.afterFailure(made, clock.value(), nextDelay);
        if (verdict.kind != Verdict::Kind::Retry)
            return {made, {}, verdict.kind == Verdict::Kind::Deadline};
        if (!budget.takeRetry(0, clock.value(), cause))
            return {made, Guard::Budget};
        // The engine reports a delay that is negative, undefined or too long.
        if (const bool isTime = verdict.wait >= 0 && verdict.wait <= limits::seconds; !isTime)
            return {made};
        clock.add(verdict.wait);
    }
    return {limits::retries};
}

std::optional<GuardStop> findStop(const Policy& policy)
{
    const Timing timing = Timing::withoutGuards(policy);
    // Waiting only refills a budget and lets a breaker recover. So if neither stops a run with no
    // delays, neither stops any run.
    const LoneEnd hasty = runAlone(policy, timing, [] { return 0.0; });
    if (!hasty.guard)
        return {};
    const Result<Program> program = compile(policy);
    if (!program)
        return {};

    // The middle run, the two extreme ones, and those that are extreme where a delay is the
    // difference of two draws.
    constexpr double top = 1 - 0x1p-53;
    constexpr std::array<std::pair<double, double>, 5> draws{
        {{0.5, 0.5}, {0, 0}, {top, top}, {0, top}, {top, 0}}};
    std::vector<LoneEnd> ends;
    ends.reserve(draws.size());
    for (const auto& [odd, even] : std::span(draws).first(program->draws > 0 ? draws.size() : 1)) {
        SteadyRun run(*program, odd, even);
        ends.push_back(runAlone(policy, timing, [&] { return run.nextDelay(); }));
    }
    const auto stopped =
        std::ranges::find_if(ends, [](const LoneEnd& end) { return end.guard.has_value(); });
    if (stopped == ends.end())
        return {};

    // The stop becomes a retry limit, with a last wait for a breaker. That is right for a run that
    // ends sooner too, unless a deadline that does not simply cut would then get the wrong wait.
    const bool keepsLastWait = policy.waitsAfterLast == (stopped->guard == Guard::Breaker);
    const bool onlyCuts = timing.cuts && !timing.looksAhead;
    const bool isCertain = std::ranges::all_of(ends, [&](const LoneEnd& end) {
        return end.guard ? end.guard == stopped->guard && end.retries == stopped->retries
                         : end.retries <= stopped->retries &&
                               (keepsLastWait || (end.isByDeadline && onlyCuts));
    });
    return GuardStop{*stopped->guard, stopped->retries, isCertain,
                     isCertain || stopped == ends.begin()};
}

} // namespace

Timing::Timing(const Policy& policy)
    : retries(policy.retries), deadline(policy.deadline.value_or(infinity)),
      timeout(policy.timeout.value_or(infinity)), attempt(policy.attemptLength()),
      hangs(attempt == infinity), looksAhead(endsBy(policy, DeadlineKind::LooksAhead) ||
                                             endsBy(policy, DeadlineKind::CutsAndLooksAhead)),
      looksBack(endsBy(policy, DeadlineKind::LooksBack)),
      cuts(endsBy(policy, DeadlineKind::Cuts) || endsBy(policy, DeadlineKind::CutsAndLooksAhead)),
      waitsAfterLast(policy.waitsAfterLast)
{
    if (hangs) {
        attempt = cuts ? deadline : 0;
        hangs = !cuts;
    }
    if (policy.budget != BudgetKind::None || policy.breakerWindow > 0)
        stop = findStop(policy);
    if (stop && stop->applies) {
        retries = stop->retries;
        // A budget refuses at the failure, and a breaker only when the next attempt is due.
        waitsAfterLast = stop->guard == Guard::Breaker;
    }
}

Timing Timing::withoutGuards(Policy policy)
{
    policy.budget = BudgetKind::None;
    policy.breakerWindow = 0;
    return Timing(policy);
}

double Timing::late() const
{
    if (looksBack)
        return tieBelow(deadline) - 2 * attempt;
    if (cuts)
        return tieBelow(deadline) - attempt;
    return std::nextafter(tieAbove(deadline) - attempt, infinity);
}

std::optional<int> Timing::mostRetries() const
{
    return hangs || (looksBack && attempt >= tieBelow(deadline)) ? 0 : retries;
}

} // namespace retryscope
