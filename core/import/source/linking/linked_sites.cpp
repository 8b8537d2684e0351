#include "linked_sites.h"

#include "core/base/tr.h"
#include "core/import/source/attempt_timeout.h"
#include "core/import/source/linking/linker.h"
#include "core/import/source/loops/reader.h"
#include "core/import/source/swallowed_failures.h"

#include <algorithm>

namespace retryscope {
namespace {

using code::Kind;
using code::Tree;
using Reader = std::function<QList<Site>(const SourceFile&)>;

/// Each is read on its own, in time that grows with the file.
constexpr int mostHelperCalls = 100;

/// The call of a linked function that `site` was listed for, or null.
const Tree* helperCallAt(const SourceFile& file, const Site& site)
{
    const auto nodes = file.searched();
    const auto found = std::ranges::find_if(nodes, [&](const Tree* node) {
        return file.isLinked(loops::calleeOf(*node)) && file.lineOf(*node) == site.source.line &&
               file.sourceOf(*node).endLine == site.source.endLine &&
               site.reason.contains(loops::calleeOf(*node).text + u'”');
    });
    return found == nodes.end() ? nullptr : *found;
}

/// The function that `call` decorates, or null.
const Tree* decoratedBy(const SourceFile& file, const Tree& call)
{
    const Tree* function = file.enclosing(call, Kind::Function);
    return function && file.parentOf(call) == &function->children[2] ? function : nullptr;
}

/// The one policy that the helper has when `call` runs it.
std::optional<Site> readHelper(const SourceFile& file, const Tree& call, const Reader& read)
{
    const auto isWrapped = [](const Tree* helper) {
        return std::ranges::any_of(helper->children[2].children, [](const Tree& decorator) {
            return !loops::calleeOf(decorator).text.endsWith("method");
        });
    };
    const auto isByPosition = [](const Tree& argument) { return argument.kind != Kind::Keyword; };
    // A decorator of the helper's own may shift its arguments.
    if (file.language().id == u"python" &&
        std::ranges::any_of(file.functionsCalled(loops::calleeOf(call)), isWrapped) &&
        std::ranges::any_of(loops::argumentsOf(call), isByPosition))
        return {};
    if (std::ranges::any_of(loops::argumentsOf(call), [](const Tree& argument) {
            return argument.kind == Kind::Spread && argument.text != u"&";
        }))
        return {};
    QList<Site> found = read(file.enteredBy(call));
    const auto isAsFirst = [&](const Site& site) {
        return site.policy && site.missing.isEmpty() &&
               site.policy->formula == found[0].policy->formula &&
               site.policy->parameters == found[0].policy->parameters &&
               site.policy->retries == found[0].policy->retries &&
               site.policy->deadline == found[0].policy->deadline &&
               site.policy->waitsAfterLast == found[0].policy->waitsAfterLast;
    };
    // A default is no answer for a call that may be giving the real value.
    if (found.isEmpty() || !std::ranges::all_of(found, isAsFirst) ||
        std::ranges::any_of(found[0].policy->remarks, loops::isAboutDefault))
        return {};
    Site& site = found[0];
    // The version of a Go library goes by the imports of the file that is read.
    if (file.language().id == u"go" && !site.policy->preset.isEmpty())
        return {};
    if (const Tree* function = decoratedBy(file, call)) {
        loops::CodeSurvey survey(file);
        const Tree* body = &function->children[1];
        if (!site.policy->timeout)
            site.evidence += addAttemptTimeout(*site.policy, survey, {function, {body}, {}, body});
        if (const std::optional<Remark> remark = swallowedBy(survey, *function))
            site.policy->remarks << *remark;
    }
    return site;
}

/// Each of `files`, with those of the `lines` that lie in it: `retry.js:12,20`.
QStringList withLines(QStringList files, const QList<int>& lines, const linking::Linker& linker)
{
    for (QString& file : files) {
        QStringList own;
        for (const int line : lines) {
            if (const QString place = linker.placeOf(line); place.section(u':', 0, -2) == file)
                own << place.section(u':', -1);
        }
        file += own.isEmpty() ? QString() : u':' + own.join(u',');
    }
    return files;
}

/// `site` in the place of `listed`, and with no line of another file.
Site settled(Site site, const Site& listed, const QStringList& files, const linking::Linker& linker)
{
    site.source = listed.source;
    site.evidence << listed.source.line;
    std::ranges::sort(site.evidence);
    site.evidence.erase(std::ranges::unique(site.evidence).begin(), site.evidence.end());
    const QStringList places = withLines(files, site.evidence, linker);
    site.evidence.removeIf([&](int line) { return !linker.placeOf(line).isEmpty(); });
    for (Remark& remark : site.policy->remarks) {
        if (const QString place = linker.placeOf(remark.line); !place.isEmpty())
            remark = {remark.code, Error{remark.message}.in(place).message, listed.source.line};
    }
    site.policy->remarks << Remark{fromProject,
                                   Tr::tr("A part of it was read in %1.").arg(places.join(", ")),
                                   listed.source.line};
    return site;
}

} // namespace

void readAcrossFiles(QList<Site>& sites, const SourceFile& file, ProjectFiles& project,
                     const Reader& read)
{
    linking::Linker linker(file, project);
    QList<std::pair<Site*, QStringList>> linked;
    for (Site& site : sites) {
        if (site.isOnlyNamed || !site.missing.isEmpty()) {
            if (const QStringList files = linker.link(site); !files.isEmpty())
                linked << std::pair(&site, files);
        }
    }
    if (linked.isEmpty())
        return;
    const SourceFile joined = linker.joined();
    std::optional<QList<Site>> again;
    int helperCalls = 0;
    for (const auto& [site, files] : linked) {
        std::optional<Site> better;
        if (site->isOnlyNamed) {
            const Tree* call =
                ++helperCalls <= mostHelperCalls ? helperCallAt(joined, *site) : nullptr;
            better = call ? readHelper(joined, *call, read) : std::nullopt;
        } else {
            again = again ? again : read(joined);
            const auto isIt = [&, &source = site->source](const Site& each) {
                return each.source.line == source.line;
            };
            if (std::ranges::count_if(*again, isIt) == 1 && std::ranges::count_if(sites, isIt) == 1)
                better = *std::ranges::find_if(*again, isIt);
        }
        if (better && (better->isRead() || (better->policy && !site->policy)))
            *site = settled(*better, *site, files, linker);
        // What it still lacks is more to the point, unless that names a line of the joined text.
        else if (better && !better->policy && !site->policy && !better->missing.isEmpty() &&
                 std::ranges::none_of(better->reason, [](QChar each) { return each.isDigit(); }))
            std::tie(site->reason, site->missing) = std::tie(better->reason, better->missing);
    }
}

} // namespace retryscope
