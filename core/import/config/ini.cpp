#include "ini.h"

#include "core/base/tr.h"

#include <QRegularExpression>

#include <algorithm>
#include <optional>

// QSettings reads only files, keeps no line numbers and splits values at commas.
namespace retryscope::config {
namespace {

bool looksLikeUnit(const QString& text)
{
    static const QRegularExpression sign(
        R"((?m)\A(?:\s++|[#;].*+)*+(?:\[[A-Z][\w-]*+\][ \t]*+$|(?:Restart|StartLimit)\w*+[ \t]*+=)|)"
        R"(^(?:\[Service\]|Restart(?:Sec)?=))");
    return text.contains(sign);
}

bool looksLikeProperties(const QString& text)
{
    static const QRegularExpression firstIndent(R"(\A(?:[ \t]*+(?:[#!].*+)?\n)*+([ \t]{0,99}))");
    static const QRegularExpression nesting(R"((?m):[ \t]*+$|^---)");
    if (!text.contains(u"resilience4j.") && !text.contains(u"instances."))
        return false;
    // Lines that are indented further can be in a YAML string.
    const QString start = "(?m)^(?:" + firstIndent.match(text).captured(1) + ")?";
    const QRegularExpression setting(
        start + R"((?:resilience4j|(?:retry\.)?instances)\.[^\s:=]++[ \t:=]++\S)");
    const QRegularExpression notYaml(start +
                                     R"((?:!|\w[\w.\[\]-]*+(?:[ \t]*+=|:\S|[ \t]++[^\s:#])))");
    return text.contains(setting) &&
           (text.contains(notYaml) || (text.contains(u"\n#---\n") && !text.contains(nesting)));
}

struct Line {
    QString text; ///< Trimmed, and joined with the lines that continue it.
    int number;
};

/// Calls `read` on each line, until it fails. A backslash at the end joins the next with `joint`.
Status forEachLine(const QString& text, QStringView commentMarks, QStringView joint,
                   const LineNumbers& lineOf, const std::function<Status(const Line&)>& read)
{
    std::optional<Line> open;
    int index = 0;
    for (const QStringView untrimmed : text.tokenize(u'\n')) {
        const int number = lineOf(index++);
        const QStringView line = untrimmed.trimmed();
        const bool isComment = !line.isEmpty() && commentMarks.contains(line.front());
        if (isComment && open)
            continue;
        if (!open)
            open = Line{{}, number};
        open->text += line;
        const auto backslashes =
            std::find_if(line.rbegin(), line.rend(), [](QChar c) { return c != u'\\'; }) -
            line.rbegin();
        if (!isComment && backslashes % 2 == 1) {
            open->text.chop(1);
            open->text += joint;
        } else if (const Status status = read(*std::exchange(open, {})); !status) {
            return status;
        }
    }
    return open ? read(*open) : done;
}

void addSetting(Tree& tree, Value& map, const QString& key, const QString& text, int line)
{
    map.entries.push_back({key, &tree.keep({Value::Kind::Scalar, line, text}), line, 0});
}

Value* addMap(Tree& tree, Value& parent, const QString& key, int line)
{
    Value* map = &tree.keep({Value::Kind::Map, line});
    parent.entries.push_back({key, map, line});
    return map;
}

Result<Value> readUnits(const QString& text, Tree& tree, const LineNumbers& lineOf)
{
    // `systemctl cat` puts each file under its path.
    static const QRegularExpression path(
        R"(^# (/\S+\.(?:service|socket|timer|target|mount|path|d/[^/\s]+\.conf))$)");
    Value root{Value::Kind::UnitFiles, lineOf(0)};
    Value* file = addMap(tree, root, {}, root.line);
    Value* section = nullptr;
    const Status status = forEachLine(text, u"#;", u" ", lineOf, [&](const Line& line) -> Status {
        const QString& words = line.text;
        if (words.startsWith(u'#') || words.startsWith(u';')) {
            if (const QRegularExpressionMatch match = path.match(words); match.hasMatch()) {
                file = addMap(tree, root, match.captured(1), line.number);
                section = nullptr;
            }
        } else if (words.startsWith(u'[')) {
            if (!words.endsWith(u']'))
                return Error{
                    Tr::tr("Line %1 opens a section, but does not end with “]”.").arg(line.number)};
            section = addMap(tree, *file, words.sliced(1).chopped(1), line.number);
        } else if (const qsizetype equals = words.indexOf(u'='); equals > 0) {
            if (!section)
                section = addMap(tree, *file, {}, line.number);
            addSetting(tree, *section, words.first(equals).trimmed(),
                       words.sliced(equals + 1).trimmed(), line.number);
        } else if (words.startsWith(u"Restart") || words.startsWith(u"StartLimit")) {
            return Error{Tr::tr("Line %1 has no “=”.").arg(line.number)};
        }
        return done;
    });
    return status ? Result(std::move(root)) : status.error();
}

Result<Value> readProperties(const QString& text, Tree& tree, const LineNumbers& lineOf)
{
    static const QRegularExpression property(R"(^((?:[^\s:=\\]++|\\.)++)\s*+[:=]?\s*+)");
    Value root{Value::Kind::Documents, lineOf(0)};
    Value* document = addMap(tree, root, {}, root.line);
    const Status status = forEachLine(text, u"#!", u"", lineOf, [&](const Line& line) -> Status {
        if (line.text == u"#---" || line.text == u"!---")
            document = addMap(tree, root, {}, line.number + 1);
        if (line.text.startsWith(u'#') || line.text.startsWith(u'!'))
            return done;
        if (const QRegularExpressionMatch match = property.match(line.text); match.hasMatch())
            addSetting(tree, *document, match.captured(1).remove(u'\\'),
                       line.text.sliced(match.capturedEnd()).remove(u'\\'), line.number);
        return done;
    });
    return status ? Result(std::move(root)) : status.error();
}

} // namespace

bool looksLikeIni(const QString& text)
{
    return looksLikeUnit(text) || looksLikeProperties(text);
}

Result<const Value*> readIni(const QString& text, Tree& tree, const LineNumbers& lineOf)
{
    Result<Value> root =
        (looksLikeProperties(text) ? readProperties : readUnits)(text, tree, lineOf);
    RETURN_IF_ERROR(root);
    return &tree.keep(std::move(*root));
}

} // namespace retryscope::config
