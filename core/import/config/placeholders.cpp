#include "placeholders.h"

#include <QRegularExpression>

namespace retryscope::config {
namespace {

constexpr char16_t maskOffset = 0xE000; // Unicode's private use area
constexpr QStringView punctuation = u"{}[]:,?#@%\"'";

} // namespace

QChar masked(QChar letter)
{
    return QChar(letter.unicode() + maskOffset);
}

QString maskPlaceholders(QString text)
{
    static const QRegularExpression placeholder(
        R"(\$\{[^{}\n]{1,200}+\}|\{\{[^{}\n]{1,200}+\}\}|@[\w.-]{1,200}+@|%[\w.():-]{1,200}+%)");
    for (const QRegularExpressionMatch& match : placeholder.globalMatch(QString(text))) {
        for (qsizetype i = match.capturedStart(); i < match.capturedEnd(); ++i) {
            if (punctuation.contains(text.at(i)))
                text[i] = masked(text.at(i));
        }
    }
    return text;
}

QString unmaskPlaceholders(QString text)
{
    for (QChar& letter : text) {
        if (letter.unicode() >= maskOffset && letter.unicode() < maskOffset + 0xA0)
            letter = QChar(letter.unicode() - maskOffset);
    }
    return text;
}

QString resolved(const QString& value, const Definitions& definitions)
{
    static const QRegularExpression placeholder(
        R"(\$(?<braces>\{(?<name>[\w.\[\]-]++)(?::[-=]?+(?<fallback>(?:[^{}?]|(?&braces))++))?\})|)"
        R"(%(?<parameter>[\w.():-]++)%)");
    if (!value.contains(u'$') && !value.contains(u'%'))
        return value;
    constexpr int mostSteps = 32;
    constexpr int longest = 4'096;
    QString text = value;
    qsizetype from = 0;
    for (int step = 0; step < mostSteps && text.size() < longest; ++step) {
        const QRegularExpressionMatch match = placeholder.match(text, from);
        if (!match.hasMatch())
            return text;
        const QString name = match.captured("name") + match.captured("parameter");
        const QString meaning =
            (definitions ? definitions(name) : std::nullopt).value_or(match.captured("fallback"));
        from = meaning.isEmpty() ? match.capturedEnd() : match.capturedStart();
        if (!meaning.isEmpty())
            text.replace(from, match.capturedLength(), meaning);
    }
    return value;
}

QString placeholderName(const QString& value)
{
    static const QRegularExpression named(
        R"((?:\$[{(]?|\{[{%]|#\{|<%=?|%env\((?:[\w.]*+:)*+|^%|^@)[\s.$-]{0,9}+([A-Za-z_][\w.-]*+))");
    return named.match(value).captured(1);
}

} // namespace retryscope::config
