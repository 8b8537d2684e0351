#include "goals.h"

#include "core/analysis/goal_chance.h"
#include "core/analysis/solver.h"
#include "core/base/tr.h"
#include "core/engine/engine.h"
#include "core/policy/names.h"
#include "core/policy/recipe.h"
#include "core/presets/options.h"
#include "core/presets/settings.h"
#include "core/text/format.h"
#include "core/text/parse.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

/// The longest that the delay of the walk's retry can be waited, given how early the attempt before
/// it can have failed. Nothing if no run waits it.
std::optional<double> longestWaitAt(const Timing& timing, const Walk& walk, double earliestFailure)
{
    const double room = timing.deadline - earliestFailure;
    if (timing.looksAhead && !timing.waitsAfterLast &&
        walk.delay().min > tieAbove(timing.deadline) - earliestFailure)
        return {};
    const bool isBounded = timing.cuts || (timing.looksAhead && !timing.waitsAfterLast);
    return std::min(walk.delay().max, isBounded ? std::max(0.0, room) : infinity);
}

Result<WorstCase> worstCaseOf(const Engine& engine)
{
    // Unlimited retries whose delay has not grown for this many are taken to have reached their
    // cap.
    constexpr int patience = 1'100;
    const Timing& timing = engine.timing();
    const std::unique_ptr<Walk> walk = engine.walk({});
    WorstCase worst{.isExact = !engine.samples()};
    int lastGrowth = 0;
    double waitAtLastGrowth = 0;
    while (!timing.hangs) {
        const double earliestFailure = walk->cumulative().min + 2 * timing.attempt;
        const bool isOver = timing.looksBack && earliestFailure >= tieBelow(timing.deadline);
        const bool hasRetry = walk->retry() != timing.retries && !isOver;
        if (!hasRetry && !timing.waitsAfterLast)
            break;
        const bool hasSettled = timing.isEndless() && walk->retry() > lastGrowth + patience;
        if (hasSettled || (!timing.retries && walk->retry() == limits::retries))
            return WorstCase{walk->retry() > lastGrowth + patience ? worst.longestWait : infinity,
                             infinity, worst.isExact};
        const Result<Step> step = walk->advance();
        RETURN_IF_ERROR(step);
        if (*step == Step::Runaway && timing.deadline == infinity)
            return WorstCase{infinity, timing.retries ? *timing.retries + 1.0 : infinity,
                             worst.isExact};
        const std::optional<double> wait =
            *step == Step::Made ? longestWaitAt(timing, *walk, earliestFailure) : std::nullopt;
        // Less than this is no growth, but rounding, or a sample's longest wait creeping up by
        // chance.
        const double leastGrowth = worst.isExact ? 1e-9 : 1e-3;
        if (wait > waitAtLastGrowth * (1 + leastGrowth))
            std::tie(lastGrowth, waitAtLastGrowth) = std::pair(walk->retry(), *wait);
        worst.longestWait = std::max(worst.longestWait, wait.value_or(0));
        if (!wait || !hasRetry || (!timing.looksBack && walk->cumulative().min >= timing.late()))
            break;
        ++worst.mostCalls;
    }
    return worst;
}

/// Values near `value` on one side of it, the roundest first and `value` itself last.
std::vector<double> roundValuesNear(double value, Parameter::Kind kind, bool upwards)
{
    const bool isTime = kind == Parameter::Kind::Duration;
    std::vector<double> steps;
    for (const double unit : isTime ? std::vector<double>{86'400, 3'600, 60, 1, 0.1, 1e-3}
                                    : std::vector<double>{1'000, 100, 1, 0.1, 0.01, 1e-3})
        steps.insert(steps.end(), {10 * unit, 5 * unit, unit});
    // A plain number is often an exponent, where a small change has a large effect.
    const double slack = isTime ? 0.1 : 0.03;
    std::vector<double> values;
    for (const double step : steps) {
        const double round = formatNumber(step * (upwards ? std::ceil(tieBelow(value / step))
                                                          : std::floor(tieAbove(value / step))))
                                 .toDouble();
        if (std::abs(round - value) <= slack * value &&
            (kind != Parameter::Kind::Whole || step >= 1))
            values.push_back(round);
    }
    values.push_back(value);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

struct GoalFixer {
    const Policy& policy;
    QList<Goal> goals;
    const std::stop_token& stop;
    QList<Fix> fixes = {};

    bool offer(const QString& name, const QString& value, const Result<Policy>& changed)
    {
        const bool works = changed && checkSupported(*changed) &&
                           !putsLimitOutOfReach(policy, *changed) &&
                           std::ranges::all_of(goals, [&](const Goal& goal) {
                               const Result<Judgement> judged = judge(*changed, goal, stop);
                               return judged && judged->isMet;
                           });
        if (works)
            fixes << Fix{Tr::tr("Set %1 to %2").arg(name, value), *changed};
        return works;
    }

    void offerRetries(int retries)
    {
        // A hand-written loop may count either way, and many libraries count attempts.
        const QString value =
            policy.source &&
                    (policy.preset.isEmpty() || originOf(policy).follows.contains("retries") ||
                     !optionSetting(originOf(policy), "attempts").name.isEmpty())
                ? Tr::tr("%1 (attempts: %2)").arg(formatCount(retries), formatCount(retries + 1))
                : formatCount(retries);
        offer(Tr::tr("retries"), value, setField(policy, "retries", QString::number(retries)));
    }

    bool offerNear(const Policy& base, Parameter parameter, double value, bool upwards)
    {
        const LibraryOption option = optionNamed(originOf(base), parameter.option);
        const double unit = option.isWhole ? inSeconds(1, option.unit).value_or(1) : 0;
        for (const double round : roundValuesNear(value, parameter.kind, upwards)) {
            parameter.value = round;
            constexpr double nanosecond = 1e-9; // No library has a finer unit.
            const bool isAllowed = unit == 0 || std::abs(std::remainder(round, unit)) < nanosecond;
            if (isAllowed &&
                offer(parameter.name, valueText(parameter), setParameter(base, parameter)))
                return true;
        }
        return false;
    }

    void offerCap(double longest)
    {
        Result<Policy> capped = canAddCap(policy) ? withCap(policy, longest) : policy;
        if (!capped || !capped->parameter("cap"))
            return;
        Parameter cap = *capped->parameter("cap");
        cap.value = longest;
        capped = setParameter(*capped, cap);
        const Result<WorstCase> worst = capped ? computeWorstCase(*capped, stop) : capped.error();
        // Jitter after the cap takes the delay past it, by a share or by a fixed time.
        const double reached = worst ? std::max(longest, worst->longestWait) : longest;
        for (const double value : {longest * longest / reached, 2 * longest - reached}) {
            if (value > 0 && offerNear(*capped, cap, value, false))
                return;
        }
    }

    void offerSolutions(const Goal& goal)
    {
        if (const Result<Solution> solution = solve(policy, goal, "retries", stop))
            offerRetries(static_cast<int>(solution->value));
        QList<Parameter> parameters = policy.parameters;
        // What scales the delays comes before what shapes them, and jitter is no way to gain time.
        std::ranges::stable_partition(
            parameters, [](const Parameter& p) { return p.kind == Parameter::Kind::Duration; });
        const QSet<QString> used = usedNames(policy);
        for (const Parameter& parameter : std::as_const(parameters)) {
            if (parameter.kind == Parameter::Kind::Switch || parameter.name == "jitter" ||
                !used.contains(parameter.name))
                continue;
            if (const Result<Solution> solution = solve(policy, goal, parameter.sourceName(), stop))
                offerNear(policy, parameter, solution->value, solution->isLeast);
        }
        if (goal.kind == Goal::Kind::Within)
            offer(Tr::tr("deadline"), exactDuration(goal.value),
                  setField(policy, "deadline", formatNumber(goal.value)));
    }
};

} // namespace

Result<WorstCase> computeWorstCase(const Policy& policy, const std::stop_token& stop)
{
    return Engine::ask(policy, stop, worstCaseOf);
}

Result<Judgement> judge(const Policy& policy, const Goal& goal, const std::stop_token& stop)
{
    if (const Status retries = checkRetriesOutage(policy);
        !retries && goal.kind == Goal::Kind::Outlast)
        return Judgement{.goal = goal, .cause = retries.error().message};
    if (goal.kind == Goal::Kind::Outlast || goal.kind == Goal::Kind::Within) {
        const Result<GoalChances> chances = goalChance(policy, goal, stop);
        RETURN_IF_ERROR(chances);
        return Judgement{goal, meets(goal, chances->values.back()), chances->values.back(),
                         chances->paths == 0};
    }
    const Result<WorstCase> worst = computeWorstCase(policy, stop);
    RETURN_IF_ERROR(worst);
    const double value = goal.kind == Goal::Kind::MaxWait ? worst->longestWait : worst->mostCalls;
    return Judgement{goal, value <= tieAbove(goal.value), value, worst->isExact};
}

QString describeGoal(const Goal& goal)
{
    const QStringList patterns{Tr::tr("Outlasts %1"), Tr::tr("Gives up within %1"),
                               Tr::tr("Waits at most %1"), Tr::tr("At most %1 calls")};
    return patterns[static_cast<int>(goal.kind)].arg(goalField(goal.kind).text(goal.value));
}

QString describeValue(const Judgement& judgement)
{
    if (std::isinf(judgement.value))
        return Tr::tr("unlimited");
    const Goal::Kind kind = judgement.goal.kind;
    const QString text = kind == Goal::Kind::MaxWait
                             ? formatDuration(judgement.value, DurationStyle::Human, Rounding::Up)
                         : kind == Goal::Kind::MaxCalls ? formatCount(judgement.value)
                                                        : formatChance(judgement.value);
    return markSampled(text, !judgement.isExact);
}

QString describeVerdict(const Judgement& judgement)
{
    return (judgement.isMet ? "✓ " : "✗ ") + describeValue(judgement);
}

QList<Fix> fixesForGoal(const Policy& policy, const Goal& missed, const QList<Goal>& others,
                        const std::stop_token& stop)
{
    GoalFixer fixer{policy, {missed}, stop};
    for (const Goal& other : others) {
        if (const Result<Judgement> now = judge(policy, other, stop); now && now->isMet)
            fixer.goals << other;
    }
    if (missed.kind == Goal::Kind::MaxCalls)
        fixer.offerRetries(static_cast<int>(std::min<double>(missed.value - 1, limits::retries)));
    else if (missed.kind == Goal::Kind::MaxWait)
        fixer.offerCap(missed.value);
    else
        fixer.offerSolutions(missed);
    // Thousands of further calls are the last resort.
    std::ranges::stable_partition(fixer.fixes, [&](const Fix& fix) {
        constexpr int manyMore = 1'000;
        return fix.policy.retries.value_or(0) < policy.retries.value_or(limits::retries) + manyMore;
    });
    return fixer.fixes;
}

} // namespace retryscope
