#include "settings.h"

#include "core/base/tr.h"
#include "core/formula/compiler.h"
#include "core/presets/options.h"
#include "core/text/format.h"
#include "core/text/parse.h"

namespace retryscope {
namespace {

using Target = Option::Target;

Status refuseBareNumber(const Option& option, const QString& text)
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

/// The retry limit that the parameters imply, where the library has such a rule.
Result<std::optional<int>> impliedRetries(const Policy& policy, const Preset& preset)
{
    if (const Parameter* list = policy.parameter(preset.retriesFromList))
        return std::optional(static_cast<int>(list->items.size()));
    const Result<double> limit = evaluateConstant(preset.retriesFollow, policy);
    if (!limit)
        return limit.error();
    if (*limit < 0)
        return std::optional<int>();
    return std::optional(static_cast<int>(std::min<double>(*limit, limits::retries + 1)));
}

/// Whether `option` still waits for the value that a config file left open.
bool isOpen(const Policy& policy, const Option& option)
{
    const Parameter* parameter = policy.parameter(option.parameter);
    if (!parameter || parameter->option != option.name || !parameter->isMissing())
        return false;
    // A limit can also be set directly, which moves it from the nought that `leaveOpen` gave it.
    return option.target == Target::Parameter || targetOf(policy, option)->value <= leastOf(option);
}

} // namespace

Result<Parameter> parseSetting(const Policy& policy, const Parameter& parameter,
                               const QString& text)
{
    const Option option = optionNamed(originOf(policy), parameter.option);
    if (const Status status = refuseBareNumber(option, text); !status)
        return status.error();
    return readOption(parameter, option, text);
}

Result<Policy> setParameter(Policy policy, Parameter parameter)
{
    const Preset preset = originOf(policy);
    if (const Option option = optionNamed(preset, parameter.option);
        option.target != Target::Parameter && !parameter.isMissing()) {
        policy.parameters.removeIf([&](const Parameter& p) { return p.option == option.name; });
        return withLimit(policy, option, parameter.value);
    }

    const Result<std::optional<int>> before = impliedRetries(policy, preset);
    const bool limitFollows =
        before ? *before == policy.retries : before.error().kind == Error::Kind::NoValue;
    parameter.follows.clear();
    if (!parameter.isMissing())
        parameter.placeholder.clear();
    if (Parameter* old = policy.parameter(parameter.name))
        *old = parameter;
    else
        policy.parameters << parameter;

    for (Parameter& follower : policy.parameters) {
        if (follower.follows.isEmpty())
            continue;
        const Result<double> value = evaluateConstant(follower.follows, policy);
        follower.value = value ? *value : follower.value;
    }
    if (limitFollows) {
        const Result<std::optional<int>> after = impliedRetries(policy, preset);
        policy.retries = after ? *after : policy.retries;
    }
    if (const Status status = validate(policy); !status)
        return status.error();
    return policy;
}

Status checkSupported(const Policy& policy)
{
    const Preset preset = originOf(policy);
    for (const Option& option : preset.options) {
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
    if (policy.formula != preset.policy.formula)
        return done;
    for (const Refusal& refusal : preset.refusals) {
        if (const Result<double> holds = evaluateConstant(refusal.when, policy);
            holds && *holds != 0)
            return Error{refusal.reason};
    }
    return done;
}

QList<LibrarySetting> librarySettings(const Policy& policy)
{
    const Preset preset = originOf(policy);
    if (policy.formula != preset.policy.formula || preset.options.isEmpty())
        return {};
    QList<LibrarySetting> settings;
    QStringList written;
    for (const Option& option : preset.options) {
        const std::optional<Parameter> target = targetOf(policy, option);
        if (!target || target->option != option.name || written.contains(target->name))
            continue;
        written << target->name;
        const QString value = writeOption(*target, option);
        if (!value.isEmpty() && !isOpen(policy, option))
            settings << LibrarySetting{option.name, value};
    }
    for (const Parameter& original : preset.policy.parameters) {
        const Parameter* tuned = policy.parameter(original.name);
        if (original.option.isEmpty() && tuned && tuned->value != original.value)
            settings << LibrarySetting{
                tuned->name, Tr::tr("%1 (the library has no such setting)").arg(valueText(*tuned))};
    }
    return settings;
}

} // namespace retryscope
