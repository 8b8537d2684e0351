#include "names.h"

#include "core/formula/tokens.h"
#include "core/text/name_words.h"

#include <QRegularExpression>

namespace retryscope {
namespace {

using Kind = Parameter::Kind;

/// A value to start from, which shows what a parameter of that name and kind does.
double usualValue(const QString& name, Kind kind)
{
    static const QRegularExpression ceiling(R"(\b(cap|max|maximum|ceiling)\b)");
    static const QRegularExpression share(R"(\b(share|ratio|fraction|spread)$)");
    static const QRegularExpression power(R"(\b(exp|exponent|power)$)");
    const QString words = wordsOf(name);
    if (kind == Kind::Duration)
        return words.contains(ceiling) ? 60 : 1;
    if (kind == Kind::Whole)
        return 5;
    return words.contains(share) ? 0.2 : soundsLikeFactor(name) || words.contains(power) ? 2 : 1;
}

} // namespace

QSet<QString> usedNames(const Policy& policy)
{
    QSet<QString> names = namesIn(policy.formula);
    for (qsizetype known = 0; std::exchange(known, names.size()) != names.size();) {
        for (const Parameter& parameter : policy.parameters) {
            if (names.contains(parameter.name))
                names += namesIn(parameter.follows);
        }
    }
    return names;
}

Kind likelyKind(const QString& formula, const QString& name)
{
    if (namesOf(tokenize(formula)).indexed.contains(name))
        return Kind::List;
    if (soundsLikeCount(name))
        return Kind::Whole;
    const bool isTime =
        soundsLikeTime(name) || soundsLikeJitter(name) || name == "step" || name == "limit";
    return isTime ? Kind::Duration : Kind::Number;
}

Policy withNewParameter(Policy policy, const QString& name)
{
    policy.counters.remove(name);
    const Kind kind = likelyKind(policy.formula, name);
    policy.parameters << (kind == Kind::List ? Parameter{name, kind, 0, {5, 60, 300, 1'800}}
                                             : makeParameter(name, kind, usualValue(name, kind)));
    return policy;
}

QStringList missingValues(const Policy& policy)
{
    QStringList names;
    for (const Parameter& parameter : policy.parameters) {
        if (parameter.isMissing())
            names << (!parameter.placeholder.isEmpty() ? parameter.placeholder
                      : !parameter.option.isEmpty()    ? parameter.option
                                                       : parameter.name);
    }
    names.removeDuplicates();
    return names;
}

Policy withoutParameter(Policy policy, const QString& name)
{
    policy.parameters.removeIf([&](const Parameter& parameter) { return parameter.name == name; });
    return policy;
}

Policy withCounter(Policy policy, const QString& name, int first)
{
    policy.counters[name] = first;
    return withoutParameter(std::move(policy), name);
}

} // namespace retryscope
