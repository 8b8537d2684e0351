#include "names.h"

#include "core/formula/tokens.h"

#include <QRegularExpression>

namespace retryscope {
namespace {

using Kind = Parameter::Kind;

Parameter guessParameter(const QString& name)
{
    struct Guess {
        const char* pattern;
        Kind kind;
        double value;
    };
    static constexpr Guess guesses[] = {
        {"exp|factor|mult|power|growth|rate|coeff", Kind::Number, 2},
        {"share|ratio|fraction|spread", Kind::Number, 0.2},
        {"retries|attempts|count|steps", Kind::Whole, 5},
        {"cap|max|ceiling|limit", Kind::Duration, 60},
        {"base|delay|interval|initial|wait|time|backoff|jitter|min|step", Kind::Duration, 1},
    };
    for (const Guess& guess : guesses) {
        if (name.toLower().contains(QRegularExpression(guess.pattern)))
            return makeParameter(name, guess.kind, guess.value);
    }
    return makeParameter(name, Kind::Number, 1);
}

} // namespace

QSet<QString> namesIn(const QString& formula)
{
    const std::vector<Token> tokens = tokenize(formula);
    QSet<QString> names;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (tokens[i].kind == Token::Kind::Name && tokens[i + 1].text != "(")
            names << tokens[i].text;
    }
    return names;
}

bool isIndexed(const QString& formula, const QString& name)
{
    const std::vector<Token> tokens = tokenize(formula);
    return std::ranges::adjacent_find(tokens, [&](const Token& token, const Token& next) {
               return token.text == name && next.text == "[";
           }) != tokens.end();
}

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

Policy withNewParameter(Policy policy, const QString& name)
{
    policy.counters.remove(name);
    if (isIndexed(policy.formula, name))
        policy.parameters << Parameter{name, Kind::List, 0, {5, 60, 300, 1'800}};
    else
        policy.parameters << guessParameter(name);
    return policy;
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
