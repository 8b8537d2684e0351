#include "scan_report.h"

#include "core/base/files.h"
#include "core/base/tr.h"
#include "core/import/import.h"
#include "core/report/policy_report.h"
#include "core/report/table_report.h"
#include "core/schedule/summary.h"
#include "core/text/format.h"

namespace retryscope {
namespace {

using ScannedSites = QList<ScannedSite>;

Sheet::Column siteColumn(const ScannedSites& sites, const QString& title,
                         const std::function<SheetCell(const ScannedSite&)>& cell,
                         bool isProse = true)
{
    return {{}, title, [sites, cell](int row) { return cell(sites[row]); }, isProse};
}

Sheet readSheet(const ScannedSites& sites)
{
    using Found = const ScannedSite&;
    return {
        static_cast<int>(sites.size()),
        {siteColumn(sites, Tr::tr("Place"), [](Found f) { return placeText(f.site.source); }),
         siteColumn(sites, Tr::tr("Library"), [](Found f) { return libraryText(*f.site.policy); }),
         siteColumn(
             sites, Tr::tr("Attempts"),
             [](Found f) { return attemptsText(*f.site.policy, *f.schedule); }, false),
         siteColumn(
             sites, Tr::tr("Gives up after"), [](Found f) { return givesUpText(*f.schedule); },
             false),
         siteColumn(sites, Tr::tr("Warnings"),
                    [](Found f) { return f.schedule ? warningCodes(*f.schedule) : QString(); })}};
}

Sheet siteRecords(const ScannedSites& sites)
{
    using Found = const ScannedSite&;
    Sheet sheet{
        static_cast<int>(sites.size()),
        {siteColumn(sites, "path", [](Found f) { return shortPath(f.site.source.path); }),
         siteColumn(sites, "line", [](Found f) { return static_cast<double>(f.site.source.line); }),
         siteColumn(sites, "end_line",
                    [](Found f) { return static_cast<double>(f.site.source.endLine); }),
         siteColumn(sites, "name", [](Found f) { return f.site.source.place; }),
         siteColumn(sites, "preset",
                    [](Found f) { return f.site.policy ? f.site.policy->preset : QString(); }),
         siteColumn(sites, "attempts", [](Found f) {
             return f.schedule ? f.schedule->attemptsIfAllFail.value_or(undefined) : undefined;
         })}};
    for (const auto& figure : {std::pair("min", &Stats::min), std::pair("avg", &Stats::avg),
                               std::pair("max", &Stats::max)}) {
        sheet.columns << siteColumn(
            sites, QString("gives_up_after_") + figure.first, [member = figure.second](Found f) {
                return f.schedule && f.schedule->givesUpAfter ? *f.schedule->givesUpAfter.*member
                                                              : undefined;
            });
    }
    sheet.columns << siteColumn(sites, "warnings", [](Found f) {
        return f.schedule ? warningCodes(*f.schedule) : QString();
    }) << siteColumn(sites, "unread", [](Found f) {
        return f.schedule ? QString() : describeUnread(f.site);
    });
    return sheet;
}

QList<Finding> findingsOf(const ScannedSites& sites)
{
    QList<Finding> findings;
    for (const auto& [site, schedule] : sites) {
        if (!schedule) {
            findings << Finding{"unread",
                                site.isRejected ? Finding::Level::Error : Finding::Level::Note,
                                describeUnread(site), site.source};
            continue;
        }
        for (const Warning& warning : schedule->warnings)
            findings << findingOf(warning, site.source);
    }
    return findings;
}

void writeUnread(JsonWriter& json, const Site& site)
{
    writeSource(json, site.source);
    json.value("reason", describeUnread(site));
    json.values("missing", static_cast<int>(site.missing.size()),
                [&](int i) { return site.missing[i]; });
    const QString preset = site.policy ? site.policy->preset : site.nearestPreset;
    json.value("preset", preset.isEmpty() ? SheetCell() : preset);
}

} // namespace

QString warningCodes(const Schedule& schedule)
{
    QStringList codes;
    for (const Warning& warning : schedule.warnings)
        codes << warning.code;
    codes.removeDuplicates();
    return codes.join(u' ');
}

QString libraryText(const Policy& policy)
{
    return policy.preset.isEmpty() ? Tr::tr("own loop") : policy.preset;
}

QString describeTotals(const Scan& scan)
{
    const auto read = std::ranges::count_if(
        scan.sites, [](const ScannedSite& found) { return found.schedule != nullptr; });
    QString totals = Tr::tr("Files: %1. Policies: %2. Not read: %3.")
                         .arg(formatCount(scan.files))
                         .arg(read)
                         .arg(scan.sites.size() - read);
    if (scan.passedOver > 0)
        totals += u' ' + Tr::tr("Passed over as vendored, generated or tests: %1.")
                             .arg(formatCount(scan.passedOver));
    return totals;
}

Report scanReport(const Scan& scan)
{
    ScannedSites read;
    ScannedSites unread;
    QList<PolicyAnswer> answers;
    for (const ScannedSite& found : scan.sites) {
        (found.schedule ? read : unread) << found;
        if (!found.schedule)
            continue;
        const Scheduled policy{{*found.site.policy}, found.schedule};
        answers << PolicyAnswer{
            .policy = policy, .json = [policy](JsonWriter& json) { writeScheduled(json, policy); }};
    }

    Report report{.sections = {{.sheet = readSheet(read)}},
                  .records = {siteRecords(scan.sites)},
                  .findings = findingsOf(scan.sites)};
    if (!unread.isEmpty()) {
        report.sections << Report::Section{Tr::tr("Not read")};
        for (const ScannedSite& found : std::as_const(unread))
            report.sections.last().lines
                << Error{describeUnread(found.site)}.in(placeText(found.site.source)).message;
    }
    report.sections << Report::Section{.lines = {describeTotals(scan)}};
    const auto warned = std::ranges::find_if(
        read, [](const ScannedSite& found) { return !found.schedule->warnings.isEmpty(); });
    if (warned != read.end() && !warned->site.source.path.isEmpty())
        report.sections.last().lines
            << Tr::tr("For a place's delays and warnings in full: %1")
                   .arg("retryscope table --file " + placeText(warned->site.source));
    report.json = [policies = policyReport(answers).json, unread](JsonWriter& json) {
        policies(json);
        json.array("unread", [&] {
            for (const ScannedSite& found : unread)
                json.object({}, [&] { writeUnread(json, found.site); });
        });
    };
    return report;
}

} // namespace retryscope
