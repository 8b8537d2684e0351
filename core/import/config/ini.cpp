#include "ini.h"

#include "core/base/limits.h"
#include "core/base/tr.h"
#include "core/import/config/packed.h"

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
        if (index > limits::settingLines)
            return Error{Tr::tr("The file is longer than the limit of 1,000,000 lines.")};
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

Result<const Value*> readUnits(const QString& text, Tree& tree, const LineNumbers& lineOf)
{
    // `systemctl cat` puts each file under its path.
    static const QRegularExpression path(
        R"(^# (/\S+\.(?:service|socket|timer|target|mount|path|d/[^/\s]+\.conf))$)");
    PackedValues& values = tree.addPacked(/*isYaml=*/false);
    // The root, the file and, if there is one, the section.
    std::vector<PackedValues::Id> open{values.open(Value::Kind::UnitFiles, lineOf(0))};
    constexpr std::size_t inRoot = 1;
    constexpr std::size_t inFile = 2;
    const auto closeTo = [&](std::size_t depth) {
        for (; open.size() > depth; open.pop_back())
            values.close(open.back());
    };
    const auto openMap = [&](std::size_t depth, QStringView key, int line) {
        closeTo(depth);
        values.addScalar(key, line);
        open.push_back(values.open(Value::Kind::Map, line));
    };
    openMap(inRoot, {}, lineOf(0));
    const Status status = forEachLine(text, u"#;", u" ", lineOf, [&](const Line& line) -> Status {
        const QString& words = line.text;
        if (words.startsWith(u'#') || words.startsWith(u';')) {
            if (const QRegularExpressionMatch match = path.match(words); match.hasMatch())
                openMap(inRoot, match.capturedView(1), line.number);
        } else if (words.startsWith(u'[')) {
            if (!words.endsWith(u']'))
                return Error{
                    Tr::tr("Line %1 opens a section, but does not end with “]”.").arg(line.number)};
            openMap(inFile, words.sliced(1).chopped(1), line.number);
        } else if (const qsizetype equals = words.indexOf(u'='); equals > 0) {
            if (open.size() == inFile)
                openMap(inFile, {}, line.number);
            values.addScalar(QStringView(words).first(equals).trimmed(), line.number);
            values.addScalar(QStringView(words).sliced(equals + 1).trimmed(), line.number);
        } else if (words.startsWith(u"Restart") || words.startsWith(u"StartLimit")) {
            return Error{Tr::tr("Line %1 has no “=”.").arg(line.number)};
        }
        return done;
    });
    RETURN_IF_ERROR(status);
    const PackedValues::Id root = open.front();
    closeTo(0);
    return &values.value(root);
}

Result<const Value*> readProperties(const QString& text, Tree& tree, const LineNumbers& lineOf)
{
    static const QRegularExpression property(R"(^((?:[^\s:=\\]++|\\.)++)\s*+[:=]?\s*+)");
    PackedValues& values = tree.addPacked(/*isYaml=*/false);
    const PackedValues::Id root = values.open(Value::Kind::Documents, lineOf(0));
    PackedValues::Id document = values.open(Value::Kind::Map, lineOf(0));
    const Status status = forEachLine(text, u"#!", u"", lineOf, [&](const Line& line) -> Status {
        if (line.text == u"#---" || line.text == u"!---") {
            values.close(document);
            document = values.open(Value::Kind::Map, line.number + 1);
        }
        if (line.text.startsWith(u'#') || line.text.startsWith(u'!'))
            return done;
        if (const QRegularExpressionMatch match = property.match(line.text); match.hasMatch()) {
            values.addScalar(match.captured(1).remove(u'\\'), line.number);
            values.addScalar(line.text.sliced(match.capturedEnd()).remove(u'\\'), line.number);
        }
        return done;
    });
    RETURN_IF_ERROR(status);
    values.close(document);
    values.close(root);
    return &values.value(root);
}

} // namespace

bool looksLikeIni(const QString& text)
{
    return looksLikeUnit(text) || looksLikeProperties(text);
}

Result<const Value*> readIni(const QString& text, Tree& tree, const LineNumbers& lineOf)
{
    return (looksLikeProperties(text) ? readProperties : readUnits)(text, tree, lineOf);
}

} // namespace retryscope::config
