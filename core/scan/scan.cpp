#include "scan.h"

#include "core/base/files.h"
#include "core/base/workers.h"
#include "core/import/file_walk.h"
#include "core/import/import.h"
#include "core/import/project_trees.h"
#include "core/presets/settings.h"

#include <QFileInfo>

#include <atomic>

namespace retryscope {
namespace {

QList<ScannedSite> skipped(const QString& path, const QString& reason)
{
    return {{{.source = {path, QFileInfo(path).fileName()}, .reason = reason}}};
}

/// Nothing if the file proves to be generated.
std::optional<QList<ScannedSite>> scanFile(const WalkedFile& file, const ScanOptions& options,
                                           ProjectTrees& trees)
{
    if (!file.problem.isEmpty())
        return skipped(file.path, file.problem);
    const Result<QByteArray> bytes = readFile(file.path);
    if (!bytes)
        return skipped(file.path, bytes.error().message);
    // A zero byte means a binary file or UTF-16, in neither of which the test would see words.
    if (!file.isNamed && !bytes->contains('\0') && !mayHoldSite(*bytes, file.path))
        return QList<ScannedSite>();
    if (!file.isNamed && !options.everything && looksGenerated(*bytes, file.path))
        return {};
    const Result<QList<Site>> sites = findSites(decodeText(*bytes), file.path, {}, &trees);
    if (!sites)
        return skipped(file.path, sites.error().message);
    QList<ScannedSite> scanned;
    for (const Site& site : *sites)
        scanned << withSchedule(site, options.stop);
    return scanned;
}

} // namespace

double ScannedSite::rank(Figure figure) const
{
    if (!schedule)
        return -1;
    if (figure == Figure::Attempts)
        return schedule->attemptsIfAllFail.value_or(infinity);
    return schedule->givesUpAfter ? schedule->givesUpAfter->avg
                                  : schedule->spinsUntil.value_or(infinity);
}

ScannedSite withSchedule(Site site, const std::stop_token& stop)
{
    if (!site.isRead())
        return {site};
    const Status supported = checkSupported(*site.policy);
    Result<Schedule> schedule =
        supported ? computeSchedule(*site.policy, defaultRows, stop) : supported.error();
    if (schedule)
        return {site, std::make_shared<const Schedule>(std::move(*schedule))};
    site.reason = schedule.error().message;
    site.nearestPreset = site.policy->preset;
    site.policy.reset();
    return {site};
}

Result<Scan> scanText(const QString& text, const QString& language)
{
    const Result<QList<Site>> sites = findSites(text, {}, language);
    RETURN_IF_ERROR(sites);
    Scan result;
    for (const Site& site : *sites)
        result.sites << withSchedule(site);
    return result;
}

Result<Scan> scan(const QStringList& paths, const ScanOptions& options)
{
    const Result<WalkedFiles> walked = walkFiles(paths, options.everything, options.stop);
    RETURN_IF_ERROR(walked);
    const QList<WalkedFile>& files = walked->files;
    std::vector<std::optional<QList<ScannedSite>>> found(files.size());
    ProjectTrees trees;
    std::atomic<qsizetype> next = 0;
    onAllCores(
        [&](bool isCaller) {
            for (qsizetype i = next++; i < files.size() && !options.stop.stop_requested();
                 i = next++) {
                found[i] = scanFile(files[i], options, trees);
                if (isCaller && options.progress)
                    options.progress(static_cast<double>(i + 1) /
                                     static_cast<double>(files.size()));
            }
        },
        files.size());
    if (options.stop.stop_requested())
        return Error::cancelled();

    Scan result{.passedOver = walked->passedOver};
    for (const std::optional<QList<ScannedSite>>& sites : found) {
        ++(sites ? result.files : result.passedOver);
        result.sites << sites.value_or(QList<ScannedSite>());
    }
    return result;
}

} // namespace retryscope
