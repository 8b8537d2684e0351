#include "options.h"

#include "core/base/tr.h"
#include "core/text/format.h"
#include "core/text/parse.h"

#include <QLocale>

#include <algorithm>

namespace retryscope {
namespace {

using Kind = Parameter::Kind;
using Target = Option::Target;

Parameter standIn(const Option& option, Kind kind, double value)
{
    Parameter parameter = makeParameter(option.parameter, kind, value);
    parameter.option = option.name;
    parameter.canBeOff = true;
    return parameter;
}

bool sameWord(const QString& text, const QString& word)
{
    return text.trimmed().compare(word, Qt::CaseInsensitive) == 0;
}

bool meansOff(const QString& text, const Option& option)
{
    if (!option.off.isEmpty() && sameWord(text, option.off))
        return true;
    // Some libraries write no limit as a number too large ever to be met.
    const Result<double> number = parseNumber(text.endsWith(u's') ? text.chopped(1) : text);
    if (number && *number > limits::seconds)
        return true;
    const Result<double> given = parseDuration(text);
    const Result<double> off = parseDuration(option.off);
    return given && off && *given == *off;
}

QString writeDuration(double seconds, const Option& option)
{
    if (option.unit.isEmpty())
        return QString::number(seconds, 'f', QLocale::FloatingPointShortest) + u's';
    return formatNumber(seconds / inSeconds(1, option.unit).value_or(1));
}

} // namespace

Preset originOf(const Policy& policy)
{
    return builtInPreset(policy.preset).value_or(Preset{});
}

Option optionNamed(const Preset& preset, const QString& name)
{
    const auto found = std::ranges::find(preset.options, name, &Option::name);
    return found == preset.options.end() ? Option{} : *found;
}

int leastOf(const Option& option)
{
    return option.target == Target::Attempts ? 1 : 0;
}

std::optional<Parameter> targetOf(const Policy& policy, const Option& option)
{
    const double retries = policy.retries ? *policy.retries : infinity;
    switch (option.target) {
    case Target::Retries:
        return standIn(option, Kind::Whole, retries);
    case Target::Attempts:
        return standIn(option, Kind::Whole, retries + 1);
    case Target::Deadline:
        return standIn(option, Kind::Duration, policy.deadline.value_or(infinity));

    default:
        const Parameter* parameter = policy.parameter(option.parameter);
        return parameter ? std::optional(*parameter) : std::nullopt;
    }
}

Result<Policy> withLimit(Policy policy, const Option& option, double value)
{

    if (option.target == Target::Deadline) {
        policy.deadline = std::isinf(value) ? std::nullopt : std::optional(value);
        return policy;
    }
    const int least = leastOf(option);
    const double retries = std::min(value, option.most) - least;
    if (retries < 0)
        return Error{Tr::tr("It must be at least %1.").arg(least)};
    if (std::isfinite(retries) && retries > limits::retries)
        return Error{Tr::tr("%1 is past the limit of 100,000 retries.").arg(formatNumber(value))};
    policy.retries = std::isinf(retries) ? std::nullopt : std::optional(static_cast<int>(retries));
    return policy;
}

Result<Parameter> readOption(Parameter parameter, const Option& option, const QString& text)
{
    for (const auto& [word, value] : option.words.asKeyValueRange()) {
        if (sameWord(text, word)) {
            parameter.value = value;
            return parameter;
        }
    }
    return parseValue(parameter, parameter.canBeOff && meansOff(text, option) ? "none" : text);
}

QString writeOption(const Parameter& parameter, const Option& option)
{
    if (parameter.isOff())
        return option.off;
    switch (parameter.kind) {
    case Kind::Duration:
        return writeDuration(parameter.value, option);
    case Kind::Switch:
        return option.words.key(parameter.value, parameter.value == 0 ? "false" : "true");
    case Kind::List: {
        QStringList items;
        for (const double item : parameter.items)
            items << writeDuration(item, option);
        return u'[' + items.join(", ") + u']';
    }
    default:
        return formatNumber(parameter.value);
    }
}

Policy leaveOpen(Policy policy, const Option& option, const QString& placeholder)
{
    if (option.target != Target::Parameter) {
        // A limit always has a value, so it is set to nought and a parameter asks for the real one.
        policy.parameters << *targetOf(policy, option);
        policy = *withLimit(policy, option, leastOf(option));
    }
    Parameter& parameter = *policy.parameter(option.parameter);
    parameter.value = undefined;
    parameter.follows.clear();
    parameter.placeholder = placeholder;
    return policy;
}

} // namespace retryscope
