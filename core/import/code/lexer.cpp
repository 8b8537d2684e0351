#include "lexer.h"

#include "core/formula/tokens.h"

#include <cmath>

namespace retryscope::code {
namespace {

/// Its groups are in the order of Token::Kind, after one for what is skipped.
QRegularExpression tokenPattern(const Language& language)
{
    // Backticks and invisible characters come along from web pages.
    const QString skipped = language.comments + R"(|```\w*|[`\p{Cf}])";
    const QString number = R"(0[xXbBoO]\w+|(?:\d[\d_]*(?:\.(?![.\p{L}_])[\d_]*)?|\.\d[\d_]*))"
                           R"((?:[eE][-+]?\d+)?\w*)";
    const QString text = R"(["“”](?:\\.|[^"“”\n])*["“”]|['‘’](?:\\.|[^'‘’\n])*['‘’])";
    const QString symbol =
        R"(\.\.[.=]?|<<<|>>>|\^\^\^|[=!]==?|:=|::|\?[?:]|\?\.(?!\d)|->|=>|\|>|)"
        R"(&&|\|\|=?|\+\+|--|(?:\*\*|//|<<|>>|[-+*/%<>])=?|[\^&|!~?:=;,.()\[\]{}])";
    return QRegularExpression(QString("(%1)|(%2)|(%3)|(%4)|(%5)|(\\S)")
                                  .arg(skipped, number, language.names, text, symbol),
                              QRegularExpression::UseUnicodePropertiesOption);
}

/// Fills in the value and type, unless the language has no such number.
bool readNumber(Token& token, const Language& language)
{
    static const QRegularExpression parts(
        R"(^(?|0(x)([\da-f]+)|0([bo])(\d+)|()([\d.]+(?:e[-+]?\d+)?))(.*)$)");
    const QRegularExpressionMatch match = parts.match(token.text.toLower().remove(u'_'));
    const QString digits = match.captured(2);
    const QString suffix = match.captured(3);
    const bool isReal =
        match.capturedLength(1) == 0 && (digits.contains(u'.') || digits.contains(u'e'));
    const bool isOctal = language.leadingZeroIsOctal && !isReal && digits.startsWith(u'0');
    const int base = QHash<QString, int>{{"x", 16}, {"o", 8}, {"b", 2}}.value(match.captured(1),
                                                                              isOctal ? 8 : 10);
    bool ok = false;
    token.value =
        base == 10 ? digits.toDouble(&ok) : static_cast<double>(digits.toULongLong(&ok, base));

    const bool needs64 = language.integer == Type::Int32 && token.value >= 0x1p31;
    token.type = isReal ? Type::Real : needs64 ? Type::Int64 : language.integer;
    if (suffix.isEmpty())
        return ok;
    const auto& suffixes = language.suffixes.isEmpty() ? language.types : language.suffixes;
    token.type = suffixes.value(suffix);
    return ok && suffixes.contains(suffix);
}

} // namespace

Source tokenize(const QString& text, const Language& language)
{
    const QString plain = narrowed(text);
    Source source{plain, {}};
    int previousEnd = 0;
    int indent = 0;
    for (const QRegularExpressionMatch& match : tokenPattern(language).globalMatch(plain)) {
        const TextRange range{static_cast<int>(match.capturedStart()),
                              static_cast<int>(match.capturedLength())};
        const int group = match.lastCapturedIndex();
        if (group == 1) {
            source.text.replace(range.start, range.length, QString(range.length, u' '));
            // A backslash joins its line to the next.
            previousEnd = match.captured() == "\\" ? range.end() + 2 : previousEnd;
            continue;
        }
        Token token{static_cast<Token::Kind>(group - 2), range, match.captured()};
        if (token.kind == Token::Kind::Number && !readNumber(token, language))
            token.kind = Token::Kind::Invalid;
        const QStringView gap = QStringView(plain).first(range.start).mid(previousEnd);
        token.startsLine = source.tokens.empty() || gap.contains(u'\n');
        if (token.startsLine)
            indent = static_cast<int>(gap.size() - gap.lastIndexOf(u'\n') - 1);
        token.indent = indent;
        previousEnd = range.end();
        source.tokens.push_back(token);
    }
    source.tokens.push_back({.range = {static_cast<int>(text.size()), 0}, .startsLine = true});
    return source;
}

} // namespace retryscope::code
