#include "read_source.h"

#include "core/base/tr.h"
#include "core/import/code/language.h"
#include "core/import/source/backoff_loops.h"
#include "core/import/source/calls/calls.h"
#include "core/import/source/job_timeout.h"
#include "core/import/source/linking/linked_sites.h"
#include "core/import/source/loops.h"
#include "core/import/source/outside_changes.h"
#include "core/import/source/outside_helpers.h"
#include "core/import/source/outside_limits.h"
#include "core/import/source/source_file.h"

#include <QFileInfo>
#include <QHash>

#include <algorithm>

namespace retryscope {
namespace {

/// Whether `loop` is unread only because it drives the library that `call` sets up.
bool isLoopOf(const Site& loop, const Site& call)
{
    const auto isNamed = [&](const QString& name) {
        return name.contains(u'.') && call.reason.contains(name.section(u'.', -1));
    };
    return !loop.policy &&
           (loop.source.line == call.source.line || std::ranges::any_of(loop.missing, isNamed));
}

/// The parts that do not parse, look as if they retry, and lie in none of `sites`.
QList<Site> brokenParts(const SourceFile& file, const QList<Site>& sites)
{
    QList<Site> broken;
    for (const code::Tree* node : file.nodes()) {
        if (node->kind != code::Kind::Unknown || node->text != "ERROR")
            continue;
        const Source source = file.sourceOf(*node);
        const auto overlaps = [&](const Site& site) {
            return site.source.line <= source.endLine && source.line <= site.source.endLine;
        };
        if (std::ranges::none_of(sites, overlaps) && std::ranges::none_of(broken, overlaps) &&
            mayHoldSourceSite(file.textOf(*node).toUtf8(), file.language()))
            broken << Site{.source = source,
                           .reason = Tr::tr(
                               "This part has a syntax error, so a policy in it cannot be read.")};
    }
    return broken;
}

QList<Site> readSites(const SourceFile& file, ProjectFiles* project)
{
    QList<Site> sites = findLoops(file);
    QList<Site> calls = findCalls(file, project);
    joinBackoffLoops(sites, calls);
    QMultiHash<QString, const Site*> callsByPlace;
    for (const Site& call : std::as_const(calls))
        callsByPlace.insert(call.source.place, &call);
    sites.removeIf([&](const Site& loop) {
        const auto [first, last] = std::as_const(callsByPlace).equal_range(loop.source.place);
        return std::any_of(first, last, [&](const Site* call) { return isLoopOf(loop, *call); });
    });
    sites = calls + sites + findOutsideHelpers(file, calls);
    noteJobTimeouts(file, sites);
    noteOutsideChanges(file, sites);
    noteOutsideLimits(file, sites);
    return sites;
}

} // namespace

const code::Language* languageOfFile(const QString& fileName)
{
    const QString suffix = QFileInfo(fileName).suffix().toLower();
    for (const code::Language& language : code::languages()) {
        if (language.fileSuffixes.contains(suffix))
            return &language;
    }
    return nullptr;
}

bool mayHoldSourceSite(QByteArrayView bytes, const code::Language& language)
{
    return mayHoldCall(bytes, language) || mayHoldLoop(bytes, language) ||
           mayHoldOutsideHelper(bytes);
}

Result<QList<Site>> findSourceSites(const QString& text, const code::Language& language,
                                    ProjectFiles* project)
{
    const Result<SourceFile> file = SourceFile::parse(text, language);
    RETURN_IF_ERROR(file);
    const auto read = [project](const SourceFile& each) { return readSites(each, project); };
    QList<Site> sites = read(*file);
    if (project)
        readAcrossFiles(sites, *file, *project, read);
    sites << brokenParts(*file, sites);
    std::ranges::stable_sort(sites, {}, [](const Site& site) { return site.source.line; });
    return sites;
}

} // namespace retryscope
