#include "yaml_text.h"

#include "core/import/config/placeholders.h"

#include <QRegularExpression>

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

namespace retryscope::config {
namespace {

/// Where the comment that starts at `start` ends; `start` if none does.
qsizetype endOfComment(QStringView text, qsizetype start)
{
    const QStringView rest = text.sliced(start);
    if (rest.startsWith(u"//")) {
        const qsizetype end = text.indexOf(u'\n', start);
        return end < 0 ? text.size() : end;
    }
    // In YAML's flow style, `/*` can be a path.
    if (!rest.startsWith(u"/*") || (rest.size() > 2 && QStringView(u",]}").contains(rest[2])))
        return start;
    const qsizetype end = text.indexOf(u"*/", start + 2);
    return end < 0 ? text.size() : end + 2;
}

/// Overwrites JSON's comments with spaces, so that each line keeps its number.
void blankComments(QString& text)
{
    if (!text.contains(u"//") && !text.contains(u"/*"))
        return;
    const std::span<QChar> letters(text.data(), text.size());
    QChar quote;
    qsizetype word = 0; // Where the current run of unquoted text starts.
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar letter = letters[i];
        if (!quote.isNull()) {
            i += letter == u'\\' && quote == u'"' ? 1 : 0;
            quote = letter == quote ? QChar() : quote;
            word = i + 1;
        } else if (letter == u'"' || (letter == u'\'' && word == i)) {
            quote = letter;
        } else if (letter.isSpace() || QStringView(u",[]{}").contains(letter) ||
                   (letter == u':' && word == i)) {
            word = i + 1;
        } else if (letter == u'/') {
            // Within a word that is no JSON value, such as a URL, it is no comment.
            const QStringView before = QStringView(text).sliced(word, i - word);
            if (!before.isEmpty() && !before.back().isDigit() && before != u"true" &&
                before != u"false" && before != u"null")
                continue;
            const qsizetype end = endOfComment(text, i);
            std::ranges::replace_if(
                letters.subspan(i, end - i), [](QChar c) { return c != u'\n'; }, QChar(u' '));
        }
    }
}

/// JSON is YAML, but for comments and escaped surrogates, which no setting needs.
QString jsonAsYaml(QString text)
{
    static const QRegularExpression start(R"(\A(?:\s++|//.*+)*+(?:[{\[]|/\*))");
    static const QRegularExpression surrogate(R"((?i)\\ud[89a-f][0-9a-f]{2})");
    if (!text.contains(start))
        return text;
    blankComments(text);
    // An object copied out of a list often brings its comma.
    if (QStringView(text).trimmed().endsWith(u','))
        text.truncate(text.lastIndexOf(u','));
    return text.replace(surrogate, "\\ufffd").replace(u'\t', u' ');
}

constexpr QStringView escapeMark = u"_-_x";

/// An anchor's name in the letters that libyaml allows there.
QString escapedName(const QString& name)
{
    QString escaped;
    for (const QChar letter : name) {
        if (letter.unicode() < 128 &&
            (letter.isLetterOrNumber() || letter == u'_' || letter == u'-'))
            escaped += letter;
        else
            escaped += escapeMark.toString() +
                       QString::number(letter.unicode(), 16).rightJustified(4, u'0');
    }
    return escaped;
}

struct YamlMend {
    QRegularExpression pattern;
    QString (*rewrite)(const QString& match);
};

const std::vector<YamlMend>& yamlMends()
{
    const auto at = [](const char* pattern) {
        return QRegularExpression(pattern, QRegularExpression::MultilineOption);
    };
    const auto hidden = [](const QString& match) { return QString(masked(match[0])); };
    const auto spaced = [](const QString& match) { return match + u' '; };
    static const std::vector<YamlMend> all{
        // A tab that begins the text of a block scalar.
        {at(R"([|>][+-]?[ \t]*+\n++ ++\K\t)"), hidden},
        // Tabs that indent nothing: in a blank line, before a comment or a bracket, or after a
        // dash.
        {at(R"(^ *+\K\t[ \t]*+(?=[#,\]}]|$)|^ *+(?:- ++)*+-\K\t++)"),
         [](const QString& match) { return QString(match.size(), u' '); }},
        // `&a.b` and `*a.b`
        {at(R"((?<![^\s\[{,])[&*]\K[\w-]*+(?:(?:[./@+$=]|:(?=\w)|[^\x00-\x7F])[\w-]*+)++)"),
         escapedName},
        // `{a:}` and `!Join[a]`
        {at(R"(:(?=[,\]}])|(?<![^\s\[{,])![\w:]++(?=["\[{]))"), spaced},
        // `[:a]`
        {at(R"((?:[\[{,]|:\s)\s*+\K:(?=[^\s,\]}]))"), hidden},
        // `[a,,b]`
        {at(R"([\[{,]\s*+\K(?=,))"), [](const QString&) { return QString("~"); }},
        // `"it\'s"`
        {at(R"((?<!\\)(?:\\\\)*+\K\\(?='))"), [](const QString&) { return QString(); }},
        // A directive that it does not know.
        {at("^%(?!TAG )"), [](const QString&) { return QString("#"); }},
        // The end of a document that has not begun.
        {at(R"(^\.\.\.(?!\S))"), [](const QString&) { return QString("---"); }},
        // A document's last line that is only a word, such as the `EOF` of a heredoc.
        {at(R"(^ *+[^\s:#][^:\n]*+\K(?=\s*+(?:\z|^---)))"),
         [](const QString&) { return QString(":"); }},
    };
    return all;
}

} // namespace

QString asYaml(QString text)
{
    text = jsonAsYaml(std::move(text));
    // libyaml refuses control characters even in a comment, and takes three more for line breaks.
    const auto isRefused = [](QChar letter) {
        const char16_t code = letter.unicode();
        return code < 0x7F ? code < 0x20 && code != u'\n' && code != u'\t'
                           : code < 0xA0 || code == QChar::LineSeparator ||
                                 code == QChar::ParagraphSeparator || code >= 0xFFFE;
    };
    if (std::ranges::none_of(std::as_const(text), isRefused))
        return text; // Writing to it would copy it.
    for (QChar& letter : text) {
        if (isRefused(letter))
            letter = letter.unicode() < 0xA0 ? masked(letter) : QChar(u' ');
    }
    return text;
}

bool YamlMender::mend(QString& text, std::initializer_list<qsizetype> lines)
{
    // Where the lines start and end in the text.
    QList<std::pair<qsizetype, qsizetype>> spans;
    qsizetype number = 0;
    for (const QStringView line : QStringView(text).tokenize(u'\n')) {
        if (const qsizetype start = line.data() - text.constData();
            std::ranges::count(lines, number++) > 0)
            spans.emplace_back(start, start + line.size());
    }
    for (std::size_t kind = 0; kind < yamlMends().size(); ++kind) {
        const auto& [pattern, rewrite] = yamlMends()[kind];
        if ((m_tried >> kind & 1U) != 0)
            continue;
        QString mended;
        qsizetype copied = 0;
        bool isAtFault = false;
        for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
            isAtFault |= std::ranges::any_of(spans, [&](const auto& span) {
                return match.capturedStart() >= span.first && match.capturedStart() <= span.second;
            });
            mended += QStringView(text).sliced(copied, match.capturedStart() - copied);
            mended += rewrite(match.captured());
            copied = match.capturedEnd();
        }
        if (isAtFault) {
            m_tried |= 1U << kind;
            text = mended.append(QStringView(text).sliced(copied));
            return true;
        }
    }
    return false;
}

void YamlMender::restore(QString& scalar) const
{
    static const QRegularExpression escape(escapeMark.toString() + "([0-9a-f]{4})");
    if (m_tried == 0 || !scalar.contains(escapeMark))
        return;
    QString whole;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& match : escape.globalMatch(scalar)) {
        whole += QStringView(scalar).sliced(copied, match.capturedStart() - copied);
        whole += QChar(match.capturedView(1).toUShort(nullptr, 16));
        copied = match.capturedEnd();
    }
    scalar = whole.append(QStringView(scalar).sliced(copied));
}

} // namespace retryscope::config
