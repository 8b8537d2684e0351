#include "field.h"

#include "core/base/tr.h"
#include "core/text/choices.h"
#include "core/text/format.h"
#include "core/text/parse.h"

#include <QJsonArray>

namespace retryscope {
namespace {

QStringList wordsOf(const FieldSpec& field)
{
    QStringList words;
    for (const FieldSpec::Choice& choice : field.choices)
        words << choice.word;
    return words;
}

template <typename Number>
Result<FieldValue> asFieldValue(const Result<Number>& number)
{
    return number ? Result(FieldValue(static_cast<double>(*number))) : number.error();
}

Result<FieldValue> parseKind(const FieldSpec& field, const QString& text)
{
    switch (field.kind) {
    case FieldSpec::Kind::Duration:
        return asFieldValue(parseDuration(text));
    case FieldSpec::Kind::Whole:
        return asFieldValue(
            parseWhole(text, static_cast<qint64>(field.least), static_cast<qint64>(field.most)));
    case FieldSpec::Kind::Number:
        return asFieldValue(parseNumber(text));
    case FieldSpec::Kind::Share:
        return asFieldValue(parseProbability(text));
    case FieldSpec::Kind::Switch:
        return asFieldValue(parseSwitch(text));
    case FieldSpec::Kind::Choice:
        return asFieldValue(parseChoice(text, wordsOf(field)));
    case FieldSpec::Kind::Counts:
        break;
    }
    const Result<QList<int>> counts = parseClientCounts(text);
    return counts ? Result(FieldValue(*counts)) : counts.error();
}

} // namespace

Result<FieldValue> FieldSpec::parse(const QString& text) const
{
    // For the attempt time, "none" sounds like no time at all, which is the opposite of "hang".
    const bool takesSynonyms = none && qstrcmp(none, "hang") != 0;
    if ((none && parseChoice(text, {none, Tr::tr(none)})) || (takesSynonyms && meansNone(text)))
        return FieldValue(infinity);
    const Result<FieldValue> value = parseKind(*this, text);
    const Status status = value ? check(*value) : value.error();
    return status ? value : status.error();
}

QString FieldSpec::text(const FieldValue& value) const
{
    if (const auto* counts = std::get_if<QList<int>>(&value)) {
        QStringList items;
        for (const int count : *counts)
            items << QString::number(count);
        return items.join(", ");
    }
    const double number = std::get<double>(value);
    if (std::isinf(number))
        return Tr::tr(none);
    switch (kind) {
    case Kind::Duration:
        return exactDuration(number);
    case Kind::Whole:
        return formatCount(number);
    case Kind::Share:
        return formatNumber(number * 100) + u'%';
    case Kind::Switch:
        return number != 0 ? "yes" : "no";
    case Kind::Choice:
        return choices[static_cast<int>(number)].word;
    default:
        return formatNumber(number);
    }
}

QString FieldSpec::syntax() const
{
    const QStringList byKind{"D", "N", "X", "P", "yes|no", wordsOf(*this).join(u'|'), "N,N..."};
    const QString& value = byKind[static_cast<int>(kind)];
    // A field that is merely not set has no word on the command line.
    const bool hasWord = none && QStringList{"none", "unlimited", "hang"}.contains(none);
    return hasWord ? value + u'|' + none : value;
}

Status FieldSpec::check(const FieldValue& value) const
{
    const auto fits = [this](double number) { return number >= least && number <= most; };
    if (const auto* counts = std::get_if<QList<int>>(&value)) {
        if (counts->size() <= limits::fleets && std::ranges::all_of(*counts, fits))
            return done;
        return Error{Tr::tr("It must list up to 1,000 whole numbers from 1 to 1,000,000.")};
    }
    const double number = std::get<double>(value);
    if ((none && number == infinity) ||
        (fits(number) && (kind != Kind::Whole || number == std::floor(number))))
        return done;
    if (kind == Kind::Whole)
        return Error{Tr::tr("It must be a whole number from %1 to the limit of %2.")
                         .arg(formatCount(least), formatCount(most))};
    const QString message = kind == Kind::Duration ? Tr::tr("It must be from %1 to %2 seconds.")
                                                   : Tr::tr("It must be from %1 to %2.");
    return Error{message.arg(formatNumber(least), formatNumber(most).remove(u'+'))};
}

Result<FieldValue> FieldSpec::fromJson(const QJsonValue& json) const
{
    if (none && json == none)
        return FieldValue(infinity);
    FieldValue value = json.toDouble(undefined);
    if (kind == Kind::Choice)
        return parse(json.toString());
    if (kind == Kind::Switch) {
        if (!json.isBool())
            return Error{Tr::tr("It must be true or false.")};
        value = json.toBool() ? 1.0 : 0.0;
    } else if (kind == Kind::Counts) {
        if (!json.isArray())
            return Error{Tr::tr("It must be a list.")};
        QList<int> counts;
        for (const auto& item : json.toArray())
            counts << item.toInt();
        value = counts;
    } else if (!json.isDouble()) {
        return Error{Tr::tr("It must be a number.")};
    }
    const Status status = check(value);
    return status ? Result(value) : status.error();
}

QJsonValue FieldSpec::toJson(const FieldValue& value, const FieldValue& usual) const
{
    if (const auto* counts = std::get_if<QList<int>>(&value)) {
        QJsonArray items;
        for (const int count : *counts)
            items << count;
        return items;
    }
    const double number = std::get<double>(value);
    if (std::isinf(number))
        return value == usual ? QJsonValue() : QJsonValue(none);
    if (kind == Kind::Switch)
        return number != 0;
    return kind == Kind::Choice ? QJsonValue(text(value)) : QJsonValue(number);
}

} // namespace retryscope
