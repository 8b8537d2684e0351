#include "config.h"

#include "core/base/tr.h"
#include "core/import/config/formats/formats.h"
#include "core/import/config/ini.h"
#include "core/import/config/terraform.h"
#include "core/import/config/yaml_reader.h"

#include <QFileInfo>
#include <QHash>
#include <QRegularExpression>

#include <algorithm>
#include <utility>

namespace retryscope {
namespace {

using namespace config;

constexpr int longestName = 100;

QString withPlainLines(QString text)
{
    static const QRegularExpression fence(R"((?m)^```\w*+[ \t]*+$)");
    if (text.startsWith(QChar::ByteOrderMark))
        text.remove(0, 1);
    text.replace("\r\n", "\n").replace(u'\r', u'\n');
    // Text copied from a web page or a chat brings no-break spaces and Markdown fences.
    return text.replace(QChar::Nbsp, u' ').remove(fence);
}

QString suffixOf(const QString& fileName)
{
    return QFileInfo(fileName).suffix().toLower();
}

/// Why `text` is no YAML, if it is a template of Helm or Jinja with control flow.
std::optional<Error> templateFault(const QString& text)
{
    static const QRegularExpression directive(
        R"((?m)^[ \t]*+(?:\{\{-|\{\{ ?(?:if|range|with|include|template|toYaml)\b|\{%))");
    const qsizetype start = text.indexOf(directive);
    if (start < 0)
        return {};
    return Error{Tr::tr("Line %1 is a directive of a template, which must be rendered first.")
                     .arg(QStringView(text).first(start).count(u'\n') + 1)};
}

Result<Tree> readTree(const QString& text, const QString& suffix)
{
    if (suffix == u"tf" || suffix == u"tofu" || looksLikeTerraform(text))
        return readTerraform(text);
    Tree tree;
    if (looksLikeIni(text)) {
        const Result<const Value*> root = readIni(text, tree, [](int index) { return index + 1; });
        RETURN_IF_ERROR(root);
        tree.root = *root;
        return tree;
    }
    Result<Tree> yaml = readYaml(text);
    if (yaml)
        return yaml;
    // Many programs have a syntax of their own under these names, and none claims to be YAML.
    if (suffix == u"conf" || suffix == u"service" || suffix == u"properties") {
        tree.root = &tree.keep({});
        return tree;
    }
    return templateFault(text).value_or(yaml.error());
}

struct FoundSite {
    Site site;
    const Value* block;
    const Value* outer;
};

/// By line, but each outer site before the first that is within it.
QList<Site> inOrder(QList<FoundSite> found)
{
    std::ranges::stable_sort(found, {}, [](const FoundSite& one) { return one.site.source.line; });
    QHash<const Value*, qsizetype> byBlock;
    for (qsizetype i = 0; i < found.size(); ++i)
        byBlock[found[i].block] = i;
    byBlock.remove(nullptr);

    QList<Site> sites;
    sites.reserve(found.size());
    QList<qsizetype> listedAt(found.size(), -1);
    const auto list = [&](const auto& self, qsizetype i) -> qsizetype {
        if (listedAt[i] < 0) {
            // With aliases two places can share a block, so each link is followed only once.
            if (const Value* outer = std::exchange(found[i].outer, nullptr);
                byBlock.contains(outer))
                found[i].site.outer = self(self, byBlock[outer]);
            listedAt[i] = sites.size();
            sites << std::move(found[i].site);
        }
        return listedAt[i];
    };
    for (qsizetype i = 0; i < found.size(); ++i)
        list(list, i);
    return sites;
}

} // namespace

bool isConfigName(const QString& fileName)
{
    static const QStringList suffixes{"yaml",    "yml",  "json", "properties",
                                      "service", "conf", "tf",   "tofu"};
    return suffixes.contains(suffixOf(fileName));
}

Result<QList<Site>> findConfigSites(const QString& text, const QString& fileName)
{
    if (text.size() > limits::fileSize)
        return Error{Tr::tr("The text is larger than the limit of 16 MiB.")};
    const Result<Tree> tree = readTree(withPlainLines(text), suffixOf(fileName));
    RETURN_IF_ERROR(tree);
    QList<Place> places;
    for (const auto find : finders)
        find(*tree, places);
    if (isFull(places))
        return Error{Tr::tr("By line %1, the file is past the limit of 10,000 policies.")
                         .arg(places[mostPlaces].line)};
    for (const Fault& fault : tree->unread)
        places << Place{.name = {}, .preset = {}, .problem = fault};

    QList<FoundSite> found;
    found.reserve(places.size());
    for (Place& place : places) {
        place.name = (place.name.isEmpty() ? QFileInfo(fileName).fileName() : place.name)
                         .left(longestName)
                         .simplified();
        FoundSite next{{}, place.block, place.outer};
        next.site = siteAt(std::move(place));
        // Each of Spring's profiles can come upon the same fault.
        if (next.site.policy || found.isEmpty() || next.site.source != found.last().site.source ||
            next.site.reason != found.last().site.reason)
            found << std::move(next);
    }
    return inOrder(std::move(found));
}

bool looksLikeConfig(const QString& text)
{
    static const QRegularExpression startsWithKey(
        R"(\A(?:[-\s{\[]++|#.*+|//.*+|/\*(?s:.*?)\*/)*+"?[\w.@]++[\w.@-]*+"?[ \t]*+:(?!:))");
    // One key alone could be a property in code, as in `delay: 2 ** n`.
    static const QRegularExpression structure(R"("[ \t]*+:|\n[ \t-]*+[\w.@-]++:\s)");
    const QString lines = withPlainLines(text);
    if (looksLikeIni(lines) || looksLikeTerraform(lines))
        return true;
    if (!lines.contains(startsWithKey))
        return false;
    if (lines.contains(structure))
        return true;
    const Result<QList<Site>> sites = findConfigSites(lines);
    return sites && !sites->isEmpty();
}

} // namespace retryscope
