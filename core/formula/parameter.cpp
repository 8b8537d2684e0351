#include "parameter.h"

#include "core/base/tr.h"
#include "core/text/choices.h"
#include "core/text/format.h"
#include "core/text/parse.h"

#include <QRegularExpression>

#include <algorithm>

namespace retryscope {
namespace {

using Kind = Parameter::Kind;

Result<double> parseScalar(Kind kind, const QString& text)
{
    if (kind == Kind::Duration)
        return parseDuration(text);
    if (kind == Kind::Switch)
        return parseSwitch(text);
    if (kind == Kind::Number)
        return parseNumber(text);
    constexpr auto largest = static_cast<qint64>(limits::seconds);
    const Result<qint64> whole = parseWhole(text, -largest, largest);
    return whole ? Result(static_cast<double>(*whole)) : whole.error();
}

/// `2000` for `2s` counted in `ms`. Any other text stays as it is.
QString countedIn(const QString& unit, const QString& text)
{
    const std::optional<double> one = inSeconds(1, unit);
    if (!one || parseNumber(text))
        return text;
    const Result<double> seconds = parseDuration(text);
    return seconds ? formatNumber(*seconds / *one) : text;
}

bool isTime(double seconds)
{
    return seconds >= 0 && seconds <= limits::seconds;
}

} // namespace

bool Parameter::operator==(const Parameter& other) const
{
    const auto rest = [](const Parameter& p) {
        return std::tie(p.name, p.kind, p.items, p.low, p.high, p.canBeOff, p.option, p.follows,
                        p.placeholder, p.unit, p.choices);
    };
    return (value == other.value || (isMissing() && other.isMissing())) &&
           rest(*this) == rest(other);
}

Parameter makeParameter(const QString& name, Parameter::Kind kind, double value)
{
    Parameter parameter{.name = name, .kind = kind, .value = value};
    parameter.canBeOff = name == "cap" || std::isinf(value);
    const double size = std::isfinite(value) && value != 0 ? std::abs(value) : 1;
    const double decade = std::pow(10, std::ceil(std::log10(size)));
    if (kind == Kind::Duration) {
        parameter.low = std::min(0.001, decade / 100);
        parameter.high = std::max(parameter.canBeOff ? 604'800 : 3'600.0, size * 10);
    } else if (kind == Kind::Switch) {
        parameter.high = 1;
    } else {
        parameter.high = size < 1 ? 1 : std::max(10.0, size * 2 > decade ? decade * 2 : decade);
        parameter.low = value < 0 ? -parameter.high : 0;
    }
    return parameter;
}

Result<Parameter> parseValue(Parameter parameter, const QString& text)
{
    if (parameter.kind == Kind::List) {
        const Result<QList<double>> items = parseDurationList(text);
        RETURN_IF_ERROR(items);
        parameter.items = *items;
        parameter.value = 0;
    } else if (parameter.kind == Kind::Choice) {
        // Code qualifies the word with its type, as in `DelayBackoffType.Linear` or `:linear`.
        static const QRegularExpression qualifier("^.*[.:]");
        const Result<int> index = parseChoice(QString(text).remove(qualifier), parameter.choices);
        RETURN_IF_ERROR(index);
        parameter.value = *index;
    } else if (parameter.canBeOff && meansNone(text)) {
        parameter.value = infinity;
    } else {
        const bool isDuration = parameter.kind == Kind::Duration;
        if (const Result<double> bare = parseNumber(text);
            isDuration && parameter.unit == "ns" && bare && *bare > 0)
            return Error{Tr::tr("A bare number could be in seconds or, as in Go, in nanoseconds. "
                                "Add a unit, as in %1ms or %1s.")
                             .arg(formatNumber(*bare))};
        const Result<double> value =
            parseScalar(parameter.kind, isDuration ? text : countedIn(parameter.unit, text));
        RETURN_IF_ERROR(value);
        parameter.value = *value;
    }
    return parameter;
}

QString valueText(const Parameter& parameter)
{
    if (parameter.isMissing())
        return {};
    if (parameter.kind == Kind::List) {
        QStringList items;
        for (const double item : parameter.items)
            items << exactDuration(item);
        return u'[' + items.join(", ") + u']';
    }
    if (parameter.kind == Kind::Choice)
        return parameter.choices.value(static_cast<int>(parameter.value));
    if (parameter.isOff())
        return Tr::tr("none");
    return parameter.kind == Kind::Duration ? exactDuration(parameter.value)
                                            : formatNumber(parameter.value);
}

Status validate(const Parameter& parameter)
{
    if (parameter.kind == Kind::List && !parameter.isMissing()) {
        if (parameter.items.isEmpty() || parameter.items.size() > limits::formulaLength ||
            !std::ranges::all_of(parameter.items, isTime))
            return Error{Tr::tr("A list needs 1 to 8,192 durations, none of them negative.")};
    }
    if (parameter.kind == Kind::Duration && parameter.value < 0)
        return Error{Tr::tr("A duration cannot be negative.")};
    const bool isChosen = parameter.value >= 0 && parameter.value == std::floor(parameter.value) &&
                          parameter.value < static_cast<double>(parameter.choices.size());
    if (parameter.kind == Kind::Choice && !parameter.isMissing() && !isChosen)
        return Error{Tr::tr("It must be one of: %1.").arg(parameter.choices.join(", "))};
    return done;
}

} // namespace retryscope
