#include "linked_sites.h"

#include "core/base/tr.h"
#include "core/formula/compiler.h"
#include "core/import/source/attempt_timeout.h"
#include "core/import/source/linking/helper_call.h"
#include "core/import/source/linking/linker.h"
#include "core/import/source/loops/reader.h"

#include <algorithm>

namespace retryscope {
namespace {

using code::Tree;

/// Each is read on its own, in time that grows with the file.
constexpr int mostHelperCalls = 100;

/// The call of a linked function that `site` was listed for, or null.
const Tree* helperCallAt(const SourceFile& file, const Site& site)
{
    const auto nodes = file.searched();
    const auto found = std::ranges::find_if(nodes, [&](const Tree* node) {
        return file.isLinked(loops::calleeOf(*node)) && file.lineOf(*node) == site.source.line &&
               file.sourceOf(*node).endLine == site.source.endLine &&
               loops::calleeOf(*node).text == site.helper;
    });
    return found == nodes.end() ? nullptr : *found;
}

bool lacksTimeout(const Site& site)
{
    return site.policy && std::ranges::any_of(site.policy->remarks, [](const Remark& remark) {
               return remark == unclearTimeout(remark.line);
           });
}

/// Whether the two differ in their timeouts, their draws or their first waits.
bool differ(const Policy& a, const Policy& b)
{
    constexpr int compared = 3;
    const auto isSame = [](double x, double y) { return qFuzzyCompare(1 + x, 1 + y); };
    const auto drawsOf = [](const Policy& policy) {
        const Result<Program> program = compile(policy);
        return program ? program->draws : 0;
    };
    return a.timeout != b.timeout || drawsOf(a) != drawsOf(b) ||
           !std::ranges::equal(loops::middleDelays(a, compared, infinity),
                               loops::middleDelays(b, compared, infinity), isSame);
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
                     const SiteReader& read)
{
    linking::Linker linker(file, project);
    QList<std::pair<Site*, QStringList>> linked;
    for (Site& site : sites) {
        const bool lacks = site.isOnlyNamed() || !site.missing.isEmpty() || lacksTimeout(site);
        const bool isLoop = site.policy && site.policy->preset.isEmpty();
        if (const QStringList files = lacks    ? linker.link(site)
                                      : isLoop ? linker.linkSleeps(site)
                                               : QStringList();
            !files.isEmpty())
            linked << std::pair(&site, files);
    }
    if (linked.isEmpty())
        return;
    const SourceFile joined = linker.joined();
    std::optional<QList<Site>> again;
    int helperCalls = 0;
    for (const auto& [site, files] : linked) {
        std::optional<Site> better;
        if (site->isOnlyNamed()) {
            const Tree* call =
                ++helperCalls <= mostHelperCalls ? helperCallAt(joined, *site) : nullptr;
            better = call ? linking::readHelper(joined, *call, read) : std::nullopt;
            if (call && !better)
                site->reason =
                    Tr::tr(
                        "It retries through “%1”, whose policy for this call is not clear from %2.")
                        .arg(code::pathOf(loops::calleeOf(*call)), files.join(", "));
        } else {
            if (!again)
                again = read(joined);
            const auto isIt = [&, &source = site->source](const Site& each) {
                return each.source.line == source.line;
            };
            if (std::ranges::count_if(*again, isIt) == 1 && std::ranges::count_if(sites, isIt) == 1)
                better = *std::ranges::find_if(*again, isIt);
        }
        if (site->isRead() &&
            !(better && better->isRead() && differ(*site->policy, *better->policy)))
            continue;
        if (better && (better->isRead() || (better->policy && !site->policy)))
            *site = settled(*better, *site, files, linker);
        // What it still lacks is more to the point, unless that names a line of the joined text.
        else if (better && !better->policy && !site->policy && !better->missing.isEmpty() &&
                 std::ranges::none_of(better->reason, [](QChar each) { return each.isDigit(); }))
            std::tie(site->reason, site->missing) = std::tie(better->reason, better->missing);
    }
}

} // namespace retryscope
