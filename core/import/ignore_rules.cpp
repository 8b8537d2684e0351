#include "ignore_rules.h"

#include "core/base/files.h"

#include <QDir>
#include <QFileInfo>

#include <ranges>

namespace retryscope {
namespace {

/// Qt's own wildcards know neither `**` nor escapes.
QRegularExpression patternOf(const QString& glob)
{
    static const QRegularExpression token(
        R"((?<![^/])\*\*/|(?<=/)\*\*$|\*+|\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]|\\?.)");
    QString pattern;
    for (const QRegularExpressionMatch& match : token.globalMatch(glob)) {
        const QString text = match.captured();
        if (text == "**/")
            pattern += "(?:.*/)?";
        else if (text == "**" && match.capturedEnd() == glob.size() && glob.endsWith("/**"))
            pattern += ".+";
        else if (text.startsWith(u'*'))
            pattern += "[^/]*";
        else if (text == "?")
            pattern += "[^/]";
        else if (text.startsWith(u'[') && text.size() > 1)
            pattern += text.startsWith("[!") ? "[^" + text.sliced(2) : text;
        else
            pattern += QRegularExpression::escape(text.right(1));
    }
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern));
}

} // namespace

IgnoreRules IgnoreRules::above(const QString& folder)
{
    QStringList parents;
    QDir top(folder);
    while (!top.exists(".git")) {
        if (!top.cdUp())
            return {};
        parents.prepend(top.path());
    }
    IgnoreRules rules;
    rules.read(top.path(), ".git/info/exclude");
    for (const QString& parent : std::as_const(parents))
        rules.read(parent);
    return rules;
}

void IgnoreRules::read(const QString& folder, const QString& name)
{
    static const QRegularExpression trailingSpace(R"((?<!\\)\s+$)");
    static const QRegularExpression special(R"(\[.*\]|\\.|[*?/])");
    const QFileInfo file(folder + u'/' + name);
    const Result<QString> text =
        file.isFile() && !file.isSymLink() ? readTextFile(file.filePath()) : Error{};
    if (!text)
        return;
    for (QString line : text->split(u'\n')) {
        line.remove(trailingSpace);
        if (line.isEmpty() || line.startsWith(u'#'))
            continue;
        const bool keeps = line.startsWith(u'!');
        const bool needsFolder = line.endsWith(u'/');
        line = line.sliced(keeps ? 1 : 0).chopped(needsFolder ? 1 : 0);
        const bool matchesName = !line.contains(u'/');
        if (line.startsWith(u'/'))
            line.remove(0, 1);
        const QString clue = std::ranges::max(line.split(special), {}, &QString::size);
        m_rules << Rule{patternOf(line), folder.size() + (folder.endsWith(u'/') ? 0 : 1),
                        keeps,           needsFolder,
                        matchesName,     clue};
    }
}

bool IgnoreRules::ignores(const QString& path, bool isFolder) const
{
    const QStringView name = QStringView(path).sliced(path.lastIndexOf(u'/') + 1);
    for (const auto& rule : std::views::reverse(m_rules)) {
        const QStringView subject =
            rule.matchesName ? name : QStringView(path).sliced(rule.baseLength);
        if ((isFolder || !rule.needsFolder) && subject.contains(rule.clue) &&
            rule.pattern.isValid() && subject.contains(rule.pattern))
            return !rule.keeps;
    }
    return false;
}

} // namespace retryscope
