#include "solver.h"

#include "core/analysis/boundary.h"
#include "core/analysis/goal_chance.h"
#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/engine/engine.h"
#include "core/policy/policy_fields.h"
#include "core/policy/timing.h"
#include "core/presets/options.h"
#include "core/presets/settings.h"
#include "core/text/format.h"
#include "core/text/parse.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

using Kind = Parameter::Kind;

/// The parameter being solved for, or the number of retries in the form of one.
struct Unknown {
    Parameter parameter;
    bool isRetries = false;
    /// What the answer speaks of, in the library's terms where it has any.
    LibraryOption option = {};
    QString name = parameter.name;
    int offset = 0; ///< 1 if it counts attempts.

    [[nodiscard]] Parameter counted(double value) const
    {
        Parameter shown = parameter;
        shown.value = value + offset;
        return shown;
    }

    [[nodiscard]] QString text(double value) const
    {
        const bool isInLibraryUnit =
            parameter.kind == Kind::Duration && name == option.name && !option.unit.isEmpty();
        return isInLibraryUnit ? writeOption(counted(value), option) + u' ' + option.unit
                               : valueText(counted(value));
    }

    [[nodiscard]] QString setting(double value) const
    {
        if (option.name.isEmpty())
            return (isRetries ? QString(offset > 0 ? "attempts" : "retries") : name) + u'=' +
                   writeOption(counted(value), option);
        return option.name + u'=' + writeOption(counted(value - offset + leastOf(option)), option);
    }

    Result<Policy> in(Policy policy, double value) const
    {
        if (isRetries) {
            policy.retries = static_cast<int>(value);
            return policy;
        }
        Parameter changed = parameter;
        changed.value = value;
        return setParameter(std::move(policy), changed);
    }
};

Result<Unknown> unknownOf(const Policy& policy, const QString& name)
{
    if (name.isEmpty())
        return Error{Tr::tr("Name what to solve for: retries, attempts or a parameter.")};
    const Preset preset = originOf(policy);
    const LibraryOption named = optionNamed(preset, name);
    const Field<Policy>* const limit = &policyField("retries");
    const bool isOurs = named.name.isEmpty() &&
                        (name == "retries" || (name == "attempts" && !policy.parameter(name)));
    if (isOurs || fieldOf(named) == limit) {
        const auto usual = std::ranges::find(preset.options, limit, fieldOf);
        const bool hasOption = usual != preset.options.end() && isLibrarys(policy, preset);
        const QString shown = !isOurs             ? name
                              : name == "retries" ? Tr::tr("retries")
                                                  : Tr::tr("attempts");
        return Unknown{{.name = shown, .kind = Kind::Whole},
                       true,
                       !isOurs     ? named
                       : hasOption ? *usual
                                   : LibraryOption{},
                       shown,
                       isOurs ? (name == "attempts" ? 1 : 0) : leastOf(named)};
    }
    // Setting it finds it under either name, or creates it if the formula awaits it.
    const Result<Policy> probe = applySetting(policy, name, "0");
    const Policy& known = probe ? *probe : policy;
    const auto byOption =
        named.name.isEmpty()
            ? std::ranges::find(known.parameters, name, &Parameter::option)
            : std::ranges::find(known.parameters, named.parameter, &Parameter::name);
    const Parameter* parameter =
        byOption != known.parameters.end() ? &*byOption : known.parameter(name);
    if (!parameter)
        return probe ? Error{Tr::tr("“%1” is not a parameter of the formula. Solve for retries or "
                                    "a parameter.")
                                 .arg(name)}
                     : probe.error();
    if (parameter->kind == Kind::List || parameter->kind == Kind::Choice)
        return Error{
            Tr::tr("“%1” is a list or a choice, and only a number can be solved for.").arg(name)};
    const Parameter* given = policy.parameter(parameter->name);
    return Unknown{given ? *given : *parameter, false, optionNamed(preset, parameter->option),
                   name};
}

/// Every power of ten that could matter, and closer steps over the slider's range.
std::vector<double> gridFor(const Unknown& unknown)
{
    const Parameter& parameter = unknown.parameter;
    if (parameter.kind == Kind::Switch)
        return {0, 1};
    std::vector<double> grid{0};
    const bool whole = parameter.kind == Kind::Whole;
    for (int power = whole ? 0 : -6; power <= (unknown.isRetries ? 5 : 12); ++power)
        grid.push_back(std::pow(10, power));
    const bool logarithmic = parameter.kind == Kind::Duration && parameter.high > 0;
    const double low = logarithmic ? std::max(parameter.low, parameter.high / 1e9) : parameter.low;
    constexpr int steps = 20;
    for (int i = 0; i <= steps; ++i) {
        const double share = static_cast<double>(i) / steps;
        const double value = logarithmic ? low * std::pow(parameter.high / low, share)
                                         : std::lerp(low, parameter.high, share);
        grid.push_back(whole ? std::round(value) : QString::number(value, 'g', 3).toDouble());
    }
    if (std::isfinite(parameter.value))
        grid.push_back(parameter.value);
    std::ranges::sort(grid);
    grid.erase(std::unique(grid.begin(), grid.end()), grid.end());
    return grid;
}

/// Six digits, and for a duration a millisecond at most. No finer than the library takes.
double quantumOf(const Unknown& unknown, double size)
{
    const Kind kind = unknown.parameter.kind;
    if (kind == Kind::Duration && unknown.option.isWhole)
        return inSeconds(1, unknown.option.unit).value_or(1);
    if (kind == Kind::Whole || kind == Kind::Switch)
        return 1;
    const double decade = std::pow(10, std::floor(std::log10(std::max(size, 1e-6))));
    return kind == Kind::Duration ? std::clamp(1e-3, decade * 1e-12, decade * 1e-5) : decade * 1e-5;
}

QString goalText(const Goal& goal, const Trial& trial)
{
    const QString text = goal.kind == Goal::Kind::Outlast
                             ? Tr::tr("outlasts %1 in %2 of runs")
                             : Tr::tr("gives up within %1 in %2 of runs");
    return text.arg(formatDuration(goal.value),
                    markSampled(formatChance(trial.chance), !trial.isExact));
}

/// The longest of the first delays with the unknown at `value`, or undefined if there are none.
double longestDelay(const Policy& policy, const Unknown& unknown, double value)
{
    const auto longestOf = [](const Engine& engine) -> Result<double> {
        constexpr int enoughToGrow = 100;
        const int retries = std::min(engine.timing().retries.value_or(enoughToGrow), enoughToGrow);
        const std::unique_ptr<Walk> walk = engine.walk({.retries = retries});
        double longest = undefined;
        while (walk->retry() < retries) {
            const Result<Step> step = walk->advance();
            RETURN_IF_ERROR(step);
            if (*step != Step::Made)
                return undefined;
            longest = std::fmax(longest, walk->delay().max);
        }
        return longest;
    };
    const Result<Policy> changed = unknown.in(policy, value);
    const Result<double> longest = changed ? Engine::ask(*changed, {}, longestOf) : changed.error();
    return longest ? *longest : undefined;
}

/// Names the cap, if the unknown lengthens the delays only until they meet one.
QString capNote(const Policy& policy, const Unknown& unknown, std::span<const Trial> trials)
{
    if (unknown.isRetries || trials.size() < 3)
        return {};
    const auto longestAt = [&](const Trial& trial) {
        return longestDelay(policy, unknown, trial.value);
    };
    const double longest = longestAt(trials.back());
    const auto isAsLong = [&](double other) {
        return other >= tieBelow(longest) && other <= tieAbove(longest);
    };
    if (!isAsLong(longestAt(trials[trials.size() - 2])))
        return {};
    // The cap is the parameter that the longest delay follows, once the unknown no longer moves it.
    const auto isCap = [&](Parameter parameter) {
        if (parameter.name == unknown.parameter.name ||
            (parameter.name != "cap" && !isAsLong(parameter.value)))
            return false;
        parameter.value *= 2;
        const Result<Policy> raised = setParameter(policy, parameter);
        return raised && longestDelay(*raised, unknown, trials.back().value) > tieAbove(longest);
    };
    if (const auto cap = std::ranges::find_if(policy.parameters, isCap);
        cap != policy.parameters.end())
        return (originOf(policy).follows.contains("retries")
                    ? Tr::tr("The delays stop growing at %1 = %2. Raise that.")
                    : Tr::tr(
                          "The delays stop growing at %1 = %2. Raise that, or allow more retries."))
            .arg(cap->sourceName(), valueText(*cap));
    if (isAsLong(longestAt(trials.front())))
        return {};
    return Tr::tr("The formula caps the delays at %1.").arg(formatDuration(longest));
}

Error noBoundary(const Policy& policy, const Unknown& unknown, const Goal& goal,
                 std::span<const Trial> trials)
{
    const Trial best = std::ranges::max(trials, {}, &Trial::chance);
    QString message =
        best.met ? Tr::tr("Every value of %1 meets the goal, so there is no boundary to find.")
                       .arg(unknown.name)
                 : Tr::tr("No value of %1 meets the goal. At best the policy %2.")
                       .arg(unknown.name, goalText(goal, best));
    const bool isTooShort = !best.met && goal.kind == Goal::Kind::Outlast &&
                            policy.deadline.value_or(infinity) > goal.value;
    if (const QString note = isTooShort ? capNote(policy, unknown, trials) : QString();
        !note.isEmpty())
        message += u' ' + note;
    if (policy.deadline && best.met == (goal.kind == Goal::Kind::Within))
        message +=
            u' ' + Tr::tr("The deadline of %1 ends the run.").arg(formatDuration(*policy.deadline));
    return {message};
}

Result<Solution> solutionAt(const Policy& policy, const Unknown& unknown, const Goal& goal,
                            Trial trial, bool isLeast)
{
    const double most = unknown.option.most - leastOf(unknown.option);
    if (unknown.isRetries && trial.value > most) {
        const QString limit = Tr::tr("%1 (the library allows %2 at most)")
                                  .arg(unknown.option.name)
                                  .arg(unknown.option.most);
        const QString message =
            isLeast ? Tr::tr("The goal would take %1 attempts. Change the delays instead.")
                          .arg(formatCount(trial.value + 1))
                    : Tr::tr("Every value of %1 meets the goal, so there is no boundary to find.")
                          .arg(unknown.name);
        return Error{message}.in(limit);
    }
    Result<Policy> solved = unknown.in(policy, trial.value);
    if (solved && unknown.isRetries)
        solved = withFollowers(policy, *solved);
    RETURN_IF_ERROR(solved);
    if (putsLimitOutOfReach(policy, *solved))
        return Error{Tr::tr("The goal would take %1 attempts, but the library's other settings "
                            "decide how many it makes. Solve for one of them.")
                         .arg(formatCount(trial.value + 1))};
    const QString sentence = isLeast ? Tr::tr("Set %1 to at least %2. The policy then %3.")
                                     : Tr::tr("Set %1 to at most %2. The policy then %3.");
    return Solution{trial.value + unknown.offset,
                    *solved,
                    trial.chance,
                    isLeast,
                    trial.isExact,
                    unknown.setting(trial.value),
                    sentence.arg(unknown.name,
                                 markSampled(unknown.text(trial.value), !trial.isExact),
                                 goalText(goal, trial))};
}

/// One walk answers for every number of retries, because more of them only ever last longer.
Result<Solution> solveForRetries(const Policy& policy, const Unknown& unknown, const Goal& goal,
                                 const std::stop_token& stop)
{
    const Result<GoalChances> chances = goalChancesByRetries(policy, goal, stop);
    RETURN_IF_ERROR(chances);
    std::vector<Trial> trials;
    for (const double chance : chances->values)
        trials.push_back(
            {static_cast<double>(trials.size()), chance, meets(goal, chance), chances->paths == 0});
    if (trials.front().met == trials.back().met)
        return noBoundary(policy, unknown, goal, trials);
    const bool isLeast = trials.back().met;
    return solutionAt(policy, unknown, goal, trials[trials.size() - (isLeast ? 1 : 2)], isLeast);
}

Result<Solution> solveBySearch(const Policy& policy, const Unknown& unknown, const Goal& goal,
                               const std::stop_token& stop)
{
    std::vector<double> grid = gridFor(unknown);
    // Under a deadline the values that outlast can be narrow islands, which the grid would miss.
    // None lies below the answer without the deadline, so more values are tried just above that.
    if (policy.deadline && goal.kind == Goal::Kind::Outlast) {
        Policy unhurried = policy;
        unhurried.deadline.reset();
        const Result<Solution> least = solveBySearch(unhurried, unknown, goal, stop);
        for (int i = 0; least && least->isLeast && i < 32; ++i) {
            const double value = (least->value - unknown.offset) * (1 + i / 32.0);
            grid.push_back(unknown.parameter.kind == Kind::Whole ? std::round(value) : value);
        }
        std::ranges::sort(grid);
    }
    if (unknown.option.isWhole) {
        const double quantum = quantumOf(unknown, 0);
        for (double& value : grid)
            value = formatNumber(std::round(value / quantum) * quantum).toDouble();
    }
    const Search search{goal, grid, [&](double size) { return quantumOf(unknown, size); },
                        [&](double value) -> Result<GoalChances> {
                            const Result<Policy> changed = unknown.in(policy, value);
                            const Status usable =
                                changed ? checkSupported(*changed) : changed.error();
                            return usable ? goalChance(*changed, goal, stop) : usable.error();
                        }};
    const Result<std::vector<Trial>> trials = scan(search);
    RETURN_IF_ERROR(trials);
    std::vector<std::size_t> changes; // Each is the index of the trial after a change of verdict.
    for (std::size_t i = 1; i < trials->size(); ++i) {
        if ((*trials)[i].met != (*trials)[i - 1].met)
            changes.push_back(i);
    }
    if (changes.empty())
        return noBoundary(policy, unknown, goal, *trials);

    const bool wantsLeast = goal.kind == Goal::Kind::Outlast;
    // A 0 that means "off" can outlast, and a delay past the deadline gives up at once. Neither
    // is what was asked for.
    std::size_t change = wantsLeast ? changes.front() : changes.back();
    const bool isDegenerate =
        wantsLeast ? change == 1 && trials->front().value == 0 : policy.deadline.has_value();
    if (changes.size() > 1 && (*trials)[change].met != wantsLeast && isDegenerate)
        change = changes[wantsLeast ? 1 : changes.size() - 2];
    const Trial below = (*trials)[change - 1];
    const Trial above = (*trials)[change];
    QString caveat;
    if (changes.size() > 1) {
        QStringList places;
        for (const std::size_t index :
             std::span(changes).first(std::min<std::size_t>(changes.size(), 4)))
            places << Tr::tr("%1 to %2")
                          .arg(unknown.text((*trials)[index - 1].value),
                               unknown.text((*trials)[index].value));
        caveat = Tr::tr("The effect of %1 is not monotonic. Whether the goal is met changes more "
                        "than once, from %2.")
                     .arg(unknown.name, places.join("; "));
        if (above.met != wantsLeast)
            return Error{caveat};
    }
    const Result<Trial> boundary =
        above.met ? narrow(search, above, below.value) : narrow(search, below, above.value);
    Result<Solution> solution =
        boundary ? solutionAt(policy, unknown, goal, *boundary, above.met) : boundary.error();
    if (solution)
        solution->caveat = caveat;
    return solution;
}

} // namespace

Result<Solution> solve(const Policy& policy, const Goal& goal, const QString& unknownName,
                       const std::stop_token& stop)
{
    if (goal.confidence <= 0 || goal.confidence > 1)
        return Error{Tr::tr("The confidence must be above 0 and at most 1.")};
    if (goal.value < 0 || goal.value > limits::seconds)
        return Error{Tr::tr("The time must be from 0 to 1e15 s.")};
    if (goal.kind == Goal::Kind::Outlast)
        RETURN_IF_ERROR(checkRetriesOutage(policy));
    const Result<Unknown> unknown = unknownOf(policy, unknownName);
    RETURN_IF_ERROR(unknown);
    const bool endsLater =
        (policy.waitsAfterLast || policy.breakerWindow > 0) && goal.kind == Goal::Kind::Within;
    if (const Result<Program> program = compile(policy);
        unknown->isRetries && program && !program->readsRetryLimit && !endsLater)
        return solveForRetries(policy, *unknown, goal, stop);
    if (!unknown->isRetries && !Timing(policy).retries && !policy.deadline)
        return Error{
            Tr::tr(
                "With unlimited retries and no deadline the policy never gives up, whatever %1 is.")
                .arg(unknownName)};
    return solveBySearch(policy, *unknown, goal, stop);
}

} // namespace retryscope
