#include "tokens.h"

#include "core/text/parse.h"

#include <QRegularExpression>

namespace retryscope {
namespace {

QRegularExpressionMatch matchAt(const QRegularExpression& pattern, const QString& text, int at)
{
    return pattern.match(text, at, QRegularExpression::NormalMatch,
                         QRegularExpression::AnchorAtOffsetMatchOption);
}

/// A number, with any unit and any further parts: `15`, `250ms`, `2h 30min`. In `5s 5min`
/// it ends at the space.
std::optional<Token> numberAt(const QString& text, int start)
{
    static const QRegularExpression part(
        R"( *((?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?)(?: *(\p{L}+))?)");
    std::optional<Token> token;
    QString unitBefore;
    for (int at = start;; at = token->range.end()) {
        const QRegularExpressionMatch match = matchAt(part, text, at);
        if (!match.hasMatch())
            return token;
        const double amount = match.captured(1).remove(u'_').toDouble();
        const std::optional<double> seconds = inSeconds(amount, match.captured(2));
        const bool isJoined = match.capturedStart(1) == at;
        if (token &&
            !(seconds && (isJoined || continuesDuration(unitBefore, amount, match.captured(2)))))
            return token;
        unitBefore = match.captured(2);
        const TextRange range{start, static_cast<int>(match.capturedEnd(seconds ? 2 : 1)) - start};
        token = Token{Token::Kind::Number, range, text.mid(start, range.length),
                      (token ? token->value : 0) + seconds.value_or(amount)};
        if (!seconds)
            return token;
    }
}

Token tokenAt(const QString& text, int start)
{
    static const QRegularExpression other(
        R"(([\p{L}_][\p{L}\p{N}_]*)|(\*\*|//|<<|[<>=!]=|&&|\|\||[-+*/%^<>!?:=;,()\[\]])|(#.*)|(?s:.))");
    if (std::optional<Token> number = numberAt(text, start))
        return *number;
    const QRegularExpressionMatch match = matchAt(other, text, start);
    constexpr Token::Kind kinds[] = {Token::Kind::Invalid, Token::Kind::Name, Token::Kind::Symbol,
                                     Token::Kind::Comment};
    const int length = std::max(1, static_cast<int>(match.capturedLength()));
    return {
        kinds[std::max(0, match.lastCapturedIndex())], {start, length}, text.mid(start, length)};
}

} // namespace

QString narrowed(QString text)
{
    static const QString typeset = "×·÷−–　 ";
    for (QChar& c : text) {
        if (c.unicode() >= 0xFF01 && c.unicode() <= 0xFF5E)
            c = QChar(c.unicode() - 0xFEE0);
        else if (const qsizetype i = typeset.indexOf(c); i >= 0)
            c = QLatin1Char("**/--  "[i]);
    }
    return text;
}

std::vector<Token> tokenize(const QString& formula)
{
    const QString text = narrowed(formula);
    std::vector<Token> tokens;
    int at = 0;
    while (at < text.size()) {
        if (text[at].isSpace())
            ++at;
        else
            at = tokens.emplace_back(tokenAt(text, at)).range.end();
    }
    tokens.push_back({Token::Kind::End, {at, 0}, {}});
    return tokens;
}

FormulaNames namesOf(const std::vector<Token>& tokens)
{
    FormulaNames names;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (tokens[i].kind != Token::Kind::Name)
            continue;
        const QString& next = tokens[i + 1].text;
        (next == "(" ? names.called : next == "=" ? names.bound : names.read) << tokens[i].text;
        if (next == "[")
            names.indexed << tokens[i].text;
    }
    return names;
}

QSet<QString> namesIn(const QString& formula)
{
    const FormulaNames names = namesOf(tokenize(formula));
    const QStringList all = names.read + names.bound;
    return {all.begin(), all.end()};
}

bool isName(const QString& text)
{
    const std::vector<Token> tokens = tokenize(text);
    return tokens[0].kind == Token::Kind::Name && tokens[0].text == text;
}

} // namespace retryscope
