#include "settings.h"

#include "core/base/tr.h"
#include "core/formula/compiler.h"
#include "core/formula/steady_run.h"
#include "core/formula/tokens.h"
#include "core/policy/policy_fields.h"
#include "core/policy/timing.h"
#include "core/presets/options.h"
#include "core/text/format.h"
#include "core/text/parse.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

using Target = LibraryOption::Target;

constexpr double awsQuota = 500;

Status refuseBareNumber(const LibraryOption& option, const QString& text)
{
    const Result<double> number = parseNumber(text);
    if (option.unit.isEmpty() || option.unit == "s" || !number || *number <= 0)
        return done;
    const QString meant = formatNumber(*number) + option.unit;
    return Error{.message = Tr::tr("The library counts this in %1, but a bare number here would be "
                                   "in seconds. Write %2 or %3s.")
                                .arg(option.unit, meant, formatNumber(*number)),
                 .suggestion = meant};
}

/// Whether the release of `policy` turns a setting into another value than the preset does.
bool readsOtherwise(const Policy& policy, const Preset& preset)
{
    return std::ranges::any_of(preset.earlier, [&](const EarlierRelease& release) {
        return isAmong(policy.release, release) &&
               std::ranges::any_of(release.settings,
                                   [](const QString& value) { return value.startsWith(u'='); });
    });
}

/// The retries that `policy` makes if it stops only at a failure after `span`. Its delays must have
/// no jitter.
Result<double> retriesOutlasting(Policy policy, double span)
{
    policy.retries.reset();
    policy.deadline = span;
    policy.deadlineKind = DeadlineKind::LooksBack;
    const Result<Program> program = compile(policy);
    RETURN_IF_ERROR(program);
    if (program->draws > 0)
        return Error{Tr::tr("The retry limit cannot be worked out for random delays.")};

    const Timing timing = Timing::withoutGuards(policy);
    SteadyRun run(*program, 0);
    const auto nextDelay = [&] { return run.nextDelay(); };
    Sum failedAt;
    for (int made = 0; made <= limits::retries; ++made) {
        failedAt.add(timing.attempt);
        const Verdict verdict = timing.afterFailure(made, failedAt.value(), nextDelay);
        if (verdict.kind != Verdict::Kind::Retry)
            return made;
        failedAt.add(verdict.wait);
    }
    return limits::retries + 1;
}

/// The value of `field` by its rule in `Preset::follows`.
Result<double> impliedValue(const Policy& policy, const Preset& preset, const FieldSpec& field)
{
    Result<double> value = evaluateRule(preset.follows[field.key], policy);
    if (const Parameter* span = policy.parameter(preset.retriesOutlast);
        value && span && span->value > 0 && &field == &policyField("retries")) {
        const Result<double> needed = retriesOutlasting(policy, span->value);
        value = needed ? Result(std::max(*value, *needed)) : needed;
    }
    if (!value)
        return value;
    return *value < 0 || std::isinf(*value) ? infinity : std::min(*value, field.most + 1);
}

/// A list of delays gives one retry for each item, unless its library has a limit of its own.
std::optional<int> retriesByList(const Policy& policy, const Preset& preset)
{
    const auto isLimit = [&](const LibraryOption& option) {
        return fieldOf(option) == &policyField("retries") && !ruleHolds(option.unless, policy);
    };
    if (isLibrarys(policy, preset) && std::ranges::any_of(preset.options, isLimit))
        return {};
    return listedRetries(policy.formula, policy.scope());
}

/// Where the user has changed a field that only repeats one of the library's settings, perhaps as
/// attempts, that setting changes with it. One that the formula reads is left, since that would
/// change the delays too.
void leadBack(const Policy& before, Policy& after, const Preset& preset)
{
    for (const QString& key : preset.follows.keys()) {
        const Field<Policy>& field = policyField(key);
        for (Parameter& setting : after.parameters) {
            const double surplus = setting.value - field.number(before);
            const bool countsAttempts = surplus == 1 && setting.kind == Parameter::Kind::Whole;
            if (field.get(after) == field.get(before) || setting.option.isEmpty() ||
                (setting.value != field.number(before) && !countsAttempts) ||
                namesOf(tokenize(after.formula)).read.contains(setting.name))
                continue;
            const double old =
                std::exchange(setting.value, field.number(after) + (countsAttempts ? 1 : 0));
            if (const Result<double> implied = impliedValue(after, preset, field);
                !implied || *implied != field.number(after))
                setting.value = old;
        }
    }
}

Result<Policy> followed(const Policy& before, Policy after, const Preset& preset)
{
    leadBack(before, after, preset);
    if (const Variant old = variantOf(preset, before);
        before.formula == old.formula && after.formula == old.formula) {
        const Variant next = variantOf(preset, after);
        after.formula = next.formula;
        after.name = after.name == old.name ? next.name : after.name;
    }
    for (const LibraryOption& option : preset.options) {
        if (option.remark && !remarkApplies(option, after))
            after.remarks.removeAll(*option.remark);
    }
    // The default of ten tokens would pay for only two of AWS's retries. So while the size is still
    // the default, it changes with the kind of budget.
    const auto usualSize = [](const Policy& policy) {
        return policy.budget == BudgetKind::Aws ? awsQuota : Policy{}.budgetSize;
    };
    if (after.budgetSize == before.budgetSize && before.budgetSize == usualSize(before))
        after.budgetSize = usualSize(after);
    for (const QString& key : preset.follows.keys()) {
        const Field<Policy>& field = policyField(key);
        const Result<double> old = impliedValue(before, preset, field);
        const bool follows =
            field.get(after) == field.get(before) &&
            (old ? *old == field.number(before) : old.error().kind == Error::Kind::NoValue);
        if (const Result<double> next = impliedValue(after, preset, field); follows && next)
            field.set(after, *next);
    }
    if (const std::optional<int> listed = retriesByList(after, preset);
        listed && after.retries == before.retries) {
        const std::optional<int> old = retriesByList(before, preset);
        if (old ? before.retries == old
                : before.retries == preset.policy.retries || isLibrarys(after, preset))
            after.retries = listed;
    }
    RETURN_IF_ERROR(validate(after));
    return after;
}

/// Whether `policy` was read from a file, and its library's settings do not give its retry limit.
bool hasUnreachableLimit(const Policy& policy)
{
    const Preset preset = originOf(policy);
    const QString key = "retries";
    if (!policy.source || !preset.follows.contains(key) || !isLibrarys(policy, preset))
        return false;
    const Field<Policy>& field = policyField(key);
    const Result<double> implied = impliedValue(policy, preset, field);
    return implied && *implied != field.number(policy);
}

/// Whether `option` still waits for the value that a config file left open.
bool isOpen(const Policy& policy, const LibraryOption& option)
{
    const Parameter* parameter = policy.parameter(option.parameter);
    if (!parameter || parameter->option != option.name || !parameter->isMissing())
        return false;
    // A limit can also be set directly, which moves it from the nought that `leaveOpen` gave it.
    return option.target == Target::Parameter || targetOf(policy, option)->value <= leastOf(option);
}

/// Whether all that `option` also sets is so in `policy`.
bool sideEffectsHold(const Policy& policy, const LibraryOption& option)
{
    return std::ranges::all_of(option.also.keys(), [&](const QString& name) {
        const Field<Policy>* field = findField(policyFields(), name);
        const Parameter* own = policy.parameter(name);
        if (!field && !own)
            return false;
        const Parameter now = field ? asParameter(*field, policy) : *own;
        const Result<Parameter> wanted = parseValue(now, option.also[name]);
        return wanted && wanted->value == now.value;
    });
}

/// Whether writing `option` out with the value of `target` would say what `policy` does.
bool describes(const LibraryOption& option, const Parameter& target, const Policy& policy,
               const Preset& preset)
{
    // A library's budget and breaker are rarely touched, so only what differs is written.
    if (const Field<Policy>* field = fieldOf(option);
        field && isGuardField(*field) &&
        (!bearsOn(*field, policy) || field->get(policy) == field->get(preset.policy) ||
         (field == &policyField("breaker_window") && policy.breakerWindow == 0)))
        return false;
    // Writing "no timeout" would turn off one that the library has and the preset does not model.
    const bool isUnset =
        target.isOff() &&
        (!option.also.isEmpty() || (option.parameter == "timeout" && !preset.policy.timeout));
    return !isUnset && sideEffectsHold(policy, option) && !ruleHolds(option.unless, policy);
}

} // namespace

Result<Parameter> parseSetting(const Policy& policy, const Parameter& parameter,
                               const QString& text)
{
    const LibraryOption option = optionNamed(originOf(policy), parameter.option);
    const QStringList values = parameter.kind == Parameter::Kind::List
                                   ? QString(text).remove(u'[').remove(u']').split(u',')
                                   : QStringList{text};
    for (const QString& value : values) {
        RETURN_IF_ERROR(refuseBareNumber(option, value.trimmed()));
    }
    return readOption(parameter, option, text);
}

bool isLibraryParameter(const Policy& policy, const QString& name)
{
    const Preset preset = originOf(policy);
    return preset.policy.parameter(name) && isLibrarys(policy, preset);
}

QSet<QString> dormantParameters(const Policy& policy)
{
    QSet<QString> unused;
    for (const Parameter& parameter : policy.parameters) {
        if (!parameter.isMissing())
            unused << parameter.name;
    }
    unused -= namesIn(policy.formula);
    // Most policies use them all, and a drag then need not read the preset.
    if (unused.isEmpty())
        return {};
    const Preset preset = originOf(policy);
    if (!isLibrarys(policy, preset))
        return {};
    QStringList formulas{preset.policy.formula};
    QStringList rules = preset.follows.values() << preset.retriesOutlast;
    for (const Variant& variant : preset.variants) {
        formulas << variant.formula;
        rules << variant.when;
    }
    for (const Refusal& refusal : preset.refusals)
        rules << refusal.when;
    for (const Parameter& parameter : policy.parameters)
        rules << parameter.follows;
    return (unused & namesIn(formulas.join(u' '))) - namesIn(rules.join(u' '));
}

bool putsLimitOutOfReach(const Policy& before, const Policy& after)
{
    return hasUnreachableLimit(after) && !hasUnreachableLimit(before);
}

Result<Policy> withFollowers(const Policy& before, const Policy& after)
{
    return followed(before, after, originOf(after));
}

Result<Policy> setField(const Policy& policy, const QString& key, const QString& text)
{
    Policy next = policy;
    const Status status = policyField(key).read(next, text);
    return status ? withFollowers(policy, next) : status.error();
}

Result<Policy> withAttempts(const Policy& policy, const QString& text)
{
    if (meansNone(text))
        return setField(policy, "retries", text);
    const Result<qint64> count = parseWhole(text, 1, static_cast<qint64>(limits::seconds));
    return count ? setField(policy, "retries", QString::number(*count - 1)) : count.error();
}

Result<Policy> setParameter(Policy policy, Parameter parameter)
{
    const Preset preset = originOf(policy);
    const Policy before = policy;
    if (const LibraryOption option = optionNamed(preset, parameter.option);
        fieldOf(option) && !parameter.isMissing()) {
        policy.parameters.removeIf([&](const Parameter& p) { return p.option == option.name; });
        const Result<Policy> limited = withLimit(policy, option, parameter.value);
        return limited ? followed(before, *limited, preset) : limited;
    }

    parameter.follows.clear();
    // In a linked policy the placeholder stays, as the sign that the user gave the value.
    const Parameter* open = policy.parameter(parameter.name);
    if (!isLinked(policy)) {
        if (!parameter.isMissing())
            parameter.placeholder.clear();
    } else if (open) {
        parameter.placeholder =
            open->placeholder.isEmpty() && open->isMissing() && !parameter.isMissing()
                ? parameter.name
                : open->placeholder;
    }
    if (Parameter* old = policy.parameter(parameter.name))
        *old = parameter;
    else
        policy.parameters << parameter;

    for (Parameter& follower : policy.parameters) {
        if (follower.follows.isEmpty())
            continue;
        const Result<double> value = evaluateConstant(follower.follows, policy.scope());
        follower.value = value ? *value : follower.value;
    }
    return followed(before, policy, preset);
}

Status checkSupported(const Policy& policy)
{
    const Preset preset = originOf(policy);
    for (const LibraryOption& option : preset.options) {
        if (!isOpen(policy, option))
            continue;
        const QString placeholder = policy.parameter(option.parameter)->placeholder;
        const QString message =
            placeholder.isEmpty()
                ? Tr::tr("%1 needs a value, which the file does not give.").arg(option.name)
                : Tr::tr("%1 needs a value: the file has the placeholder “%2” there.")
                      .arg(option.name, placeholder);
        return Error{.message = message, .kind = Error::Kind::NoValue};
    }
    if (!isLibrarys(policy, preset))
        return done;
    for (const Refusal& refusal : preset.refusals) {
        if (ruleHolds(refusal.when, policy))
            return Error{refusal.reason};
    }
    return done;
}

QList<LibrarySetting> librarySettings(const Policy& policy)
{
    const Preset preset = originOf(policy);
    if (!isLibrarys(policy, preset) || preset.options.isEmpty() || readsOtherwise(policy, preset))
        return {};
    QList<LibrarySetting> settings;
    QStringList written;
    for (const LibraryOption& option : preset.options) {
        const std::optional<Parameter> target = targetOf(policy, option);
        const QString key = fieldOf(option) ? fieldOf(option)->key : option.parameter;
        if (!target || written.contains(key) || !describes(option, *target, policy, preset))
            continue;
        // An import gives a parameter the name that its file used, which then comes first.
        if (const LibraryOption own = optionNamed(preset, target->option);
            !own.name.isEmpty() && own.name != option.name &&
            describes(own, *target, policy, preset))
            continue;
        written << key << option.also.keys();
        const QString value = writeOption(*target, option);
        if (!value.isEmpty() && !isOpen(policy, option))
            settings << LibrarySetting{option.name, value};
    }
    for (const Parameter& original : preset.policy.parameters) {
        const Parameter* tuned = policy.parameter(original.name);
        if (original.option.isEmpty() && tuned && tuned->value != original.value &&
            tuned->follows.isEmpty() && !written.contains(tuned->name))
            settings << LibrarySetting{
                tuned->name, Tr::tr("%1 (the library has no such setting)").arg(valueText(*tuned))};
    }
    for (const QString& key : preset.follows.keys()) {
        const Field<Policy>& field = policyField(key);
        const Result<double> implied = impliedValue(policy, preset, field);
        if (implied && *implied != field.number(policy) && !written.contains(key))
            settings << LibrarySetting{key, Tr::tr("%1 (which the settings above do not give)")
                                                .arg(field.text(field.get(policy)))};
    }
    return settings;
}

} // namespace retryscope
