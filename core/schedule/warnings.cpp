#include "warnings.h"

#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/policy/recipe.h"
#include "core/schedule/code_warnings.h"
#include "core/schedule/ending.h"
#include "core/text/format.h"

#include <algorithm>

namespace retryscope {
namespace {

using Rows = std::vector<Row>;

int retryOf(const Rows& rows, Rows::const_iterator row)
{
    return static_cast<int>(row - rows.begin()) + 1;
}

Warning withJitterAfterCap(Warning warning, const Policy& policy)
{
    if (const Result<Policy> fixed = withJitterPlace(policy, JitterPlace::AfterCap);
        fixed && recipeOf(policy).place == JitterPlace::BeforeCap) {
        warning.fixLabel = Tr::tr("Apply the jitter after the cap");
        warning.fixed = *fixed;
    }
    return warning;
}

/// Whether something random is compared with a bound, as a cap does.
bool boundsADraw(const Program& program)
{
    return std::ranges::any_of(
        std::span(program.code).subspan(program.firstRandom), [](const Instruction& step) {
            return step.op == Op::Min || step.op == Op::Less || step.op == Op::LessOrEqual;
        });
}

std::optional<Warning> jitterLost(const Engine& engine, const Rows& rows)
{
    const auto first = std::find_if(rows.rbegin(), rows.rend(), [](const Row& row) {
                           return row.delay.max > tieAbove(row.delay.min) || row.delay.max == 0;
                       }).base();
    if (first == rows.end() || !boundsADraw(engine.program()))
        return {};
    const int retry = retryOf(rows, first);
    return withJitterAfterCap(
        {"jitter-lost-at-cap",
         Tr::tr("From retry %1 on, every client waits exactly %2: the cap removes the jitter.")
             .arg(retry)
             .arg(formatDuration(first->delay.max)),
         retry},
        engine.policy());
}

std::optional<Warning> exceedsCap(const Policy& policy, const Rows& rows)
{
    const Parameter* cap = policy.parameter("cap");
    const auto first = std::ranges::find_if(rows, [cap](const Row& row) {
        return cap && row.delay.max > row.delay.min && row.delay.max > tieAbove(cap->value);
    });
    if (first == rows.end())
        return {};
    const int retry = retryOf(rows, first);
    const double longest =
        std::ranges::max_element(rows, {}, [](const Row& row) { return row.delay.max; })->delay.max;
    // It has no fix: jitter before the cap would only bring on `jitter-lost-at-cap`.
    return Warning{"exceeds-cap",
                   Tr::tr("From retry %1 on, jitter can take the delay past the cap of %2, by up "
                          "to %3. That is often intended: it keeps clients apart.")
                       .arg(retry)
                       .arg(formatDuration(cap->value), formatDuration(longest - cap->value)),
                   retry};
}

/// Unlimited retries are meant to be ended by the deadline, so they get no warning.
std::optional<Warning> unreachable(const Engine& engine, const Rows& rows)
{
    const Policy& policy = engine.policy();
    if (!policy.retries || !policy.deadline)
        return {};
    const Timing& timing = engine.timing();
    const double late = timing.late();
    const auto first = std::ranges::partition_point(rows, [&](const Row& row) {
        // A min on the deadline itself may be only approached, which the reach tells.
        return decidingTime(timing, rows, &row - rows.data()).min <
               (row.reach > 0 ? late : late - tieSlack(late));
    });
    if (first == rows.end())
        return {};
    const int retry = retryOf(rows, first);
    Policy fixed = policy;
    fixed.retries = retry - 1;
    return Warning{"unreachable",
                   Tr::tr("The deadline of %1 always ends the run before retry %2.")
                       .arg(formatDuration(*policy.deadline))
                       .arg(retry),
                   retry, Tr::tr("Set retries to %1").arg(retry - 1), fixed};
}

std::optional<Warning> guardStops(const Engine& engine)
{
    const std::optional<GuardStop>& stop = engine.timing().stop;
    if (!stop)
        return {};
    const bool isBudget = stop->guard == Guard::Budget;
    QString message;
    if (stop->isCertain) {
        message = isBudget ? Tr::tr("The retry budget refuses retry %1, even to a lone request "
                                    "that finds it full.")
                           : Tr::tr("A lone request's own failures open the circuit breaker, which "
                                    "refuses retry %1.");
    } else {
        message = isBudget ? Tr::tr("The retry budget can refuse retry %1, even to a lone request "
                                    "that finds it full.")
                           : Tr::tr("A lone request's own failures can open the circuit breaker, "
                                    "which then refuses retry %1.");
        message +=
            u' ' + (stop->applies ? Tr::tr("The jitter decides where a run stops. These numbers "
                                           "stop every run there, as happens with middling delays.")
                                  : Tr::tr("That depends on the jitter and does not happen with "
                                           "middling delays, so these numbers leave it out."));
    }
    return Warning{isBudget ? "budget-stops" : "breaker-stops", message.arg(stop->retries + 1),
                   stop->retries + 1};
}

std::optional<Warning> hangs(const Engine& engine)
{
    if (!engine.timing().hangs)
        return {};
    return Warning{"hangs", Tr::tr("The first attempt never ends, so nothing is retried. It needs "
                                   "a timeout, or a deadline that cuts.")};
}

std::optional<Warning> spins(const Schedule& schedule)
{
    if (!schedule.spinsUntil)
        return {};
    return Warning{"spins", Tr::tr("It retries without waiting, as often as attempts fit into the "
                                   "deadline of %1. Set an attempt time to count them.")
                                .arg(formatDuration(*schedule.spinsUntil))};
}

std::optional<Warning> sleepsAfterLast(const Engine& engine, const Schedule& schedule)
{
    const Policy& policy = engine.policy();
    // A library that does so gives no choice.
    if (!policy.waitsAfterLast || !policy.preset.isEmpty() || engine.timing().stop ||
        !schedule.givesUpAfter)
        return {};
    Policy fixed = policy;
    fixed.waitsAfterLast = false;
    const QString message =
        schedule.lastWait && !policy.deadline
            ? Tr::tr("It waits %1 after the last attempt has failed, and only then gives up.")
                  .arg(formatDuration(schedule.lastWait->delay.avg))
            : Tr::tr("It waits after the last attempt has failed, and only then gives up.");
    return Warning{"sleeps-after-last", message, 0, Tr::tr("Give up at once"), fixed};
}

Warning warningOf(const Remark& remark)
{
    const Error said{remark.message};
    return {.code = remark.code,
            .message =
                (remark.line > 0 ? said.in(Tr::tr("Line %1").arg(remark.line)) : said).message,
            .line = remark.line};
}

} // namespace

QList<Warning> findWarnings(const Engine& engine, const Schedule& schedule)
{
    const Policy& policy = engine.policy();
    const Rows& rows = schedule.rows;
    // The deadline ends every run that gives up before it gets to the cut.
    const std::optional<Cut> reachedCut = schedule.givesUpAfter ? std::nullopt : schedule.cut;
    QList<Warning> warnings;
    for (const Remark& remark : policy.remarks)
        warnings << warningOf(remark);
    for (const std::optional<Warning>& warning :
         {xorWarning(policy), cutWarning(policy, reachedCut), jitterLost(engine, rows),
          exceedsCap(policy, rows), unreachable(engine, rows), guardStops(engine), hangs(engine),
          spins(schedule), sleepsAfterLast(engine, schedule)}) {
        if (warning)
            warnings << *warning;
    }
    return warnings;
}

} // namespace retryscope
