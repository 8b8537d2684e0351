#include "dossier.h"

#include "core/base/files.h"
#include "core/base/tr.h"
#include "core/import/import.h"
#include "core/plot/plot_table.h"
#include "core/plot/views.h"
#include "core/report/check_report.h"
#include "core/report/policy_report.h"
#include "core/report/table_report.h"
#include "core/schedule/summary.h"
#include "core/text/format.h"
#include "core/workspace/workspace_json.h"

#include <QJsonDocument>

#include <numeric>

namespace retryscope {
namespace {

constexpr int reportedRetries = 100;

QString goalCell(const CheckedPolicy& checked, const Goal& goal)
{
    const auto own = std::ranges::find(checked.goals, goal, &CheckedGoal::goal);
    if (own == checked.goals.end())
        return {};
    return own->judgement ? describeVerdict(*own->judgement) : Tr::tr("unknown");
}

Sheet scorecardSheet(const QList<CheckedPolicy>& all, const QList<Goal>& goals)
{
    const auto column = [all](const QString& title,
                              const std::function<QString(const CheckedPolicy&)>& text) {
        return Sheet::Column{{}, title, [all, text](int row) { return text(all[row]); }};
    };
    Sheet sheet{static_cast<int>(all.size()),
                {column(Tr::tr("Policy"),
                        [](const CheckedPolicy& c) { return c.policy.entry.policy.name; }),
                 column(Tr::tr("Attempts"),
                        [](const CheckedPolicy& c) {
                            return attemptsText(c.policy.entry.policy, *c.policy.schedule);
                        }),
                 column(Tr::tr("Gives up after"),
                        [](const CheckedPolicy& c) { return endingText(*c.policy.schedule); }),
                 column(Tr::tr("Longest wait"), [](const CheckedPolicy& c) {
                     const Result<Judgement> wait =
                         judge(c.policy.entry.policy, {Goal::Kind::MaxWait});
                     return wait ? describeValue(*wait) : Tr::tr("unknown");
                 })}};
    sheet.columns.first().isProse = true;
    for (const Goal& goal : goals)
        sheet.columns << column(describeGoal(goal),
                                [goal](const CheckedPolicy& c) { return goalCell(c, goal); });
    return sheet;
}

PagePart policyPart(const Scheduled& scheduled, TableOptions options)
{
    const Policy& policy = scheduled.entry.policy;
    if (options.columns == TableOptions().columns)
        options.columns << "delay_min"
                        << "delay_avg"
                        << "delay_max";
    Report::Section section =
        tableReport({scheduled}, options, TableLayout::Stacked).sections.first();
    if (isLinked(policy))
        section.lines << Tr::tr("Read from %1.").arg(placeText(*policy.source));
    for (const Warning& warning : scheduled.schedule->warnings)
        section.lines << Tr::tr("warning (%1): %2").arg(warning.code, warning.message);
    if (section.sheet.rows > reportedRetries) {
        section.lines << Tr::tr("The table has the first %1 of %2 retries, and the last.")
                             .arg(formatCount(reportedRetries - 1),
                                  formatCount(section.sheet.rows));
        QList<int> rows(reportedRetries);
        std::iota(rows.begin(), rows.end(), 0);
        rows.last() = section.sheet.rows - 1;
        section.sheet = section.sheet.pickRows(rows);
    }
    return {section, 3};
}

QString commandHolding(Workspace workspace)
{
    for (Entry& entry : workspace.entries) {
        if (isLinked(entry.policy))
            entry.policy.source->path = shortPath(entry.policy.source->path);
    }
    return "retryscope report --file - -o report.html <<'END'\n" +
           QString::fromUtf8(QJsonDocument(toJson(workspace)).toJson(QJsonDocument::Compact)) +
           "\nEND";
}

} // namespace

Result<Dossier> makeDossier(const QList<Scheduled>& policies, const Workspace& workspace,
                            const QString& command)
{
    Workspace shown = workspace;
    shown.entries.clear();
    for (const Scheduled& policy : policies)
        shown.entries << policy.entry;
    const QString title = workspace.chart.title.trimmed();
    Dossier dossier{title.isEmpty() ? Tr::tr("Retry policies") : title};
    const QList<CheckedPolicy> checked =
        checkPolicies(policies, {.asChain = workspace.scenario.chain});
    dossier.parts << PagePart{
        {{},
         workspace.note.isEmpty() ? QStringList() : QStringList{workspace.note},
         scorecardSheet(checked, goalsOf(shown.entries))}};
    QStringList verdicts;
    for (const CheckedPolicy& policy : checked) {
        for (const CheckedGoal& goal : policy.goals)
            verdicts << policy.policy.entry.policy.name + ": " +
                            describeChecked(goal, policy, workspace.scenario.chain);
    }
    if (!verdicts.isEmpty())
        dossier.parts << PagePart{{Tr::tr("Goals"), verdicts}};

    QStringList ids{workspace.chart.view, "cumulative", "timeline"};
    if (workspace.scenario.outage)
        ids << "outage";
    ids.removeDuplicates();
    for (const QString& id : std::as_const(ids)) {
        Workspace viewed = shown;
        viewed.chart = {id, workspace.chart.scale, workspace.chart.spread};
        const Result<Plot> plot = makePlot(policies, viewed);
        RETURN_IF_ERROR(plot);
        const View view = *findView(id);
        QStringList lines{view.purpose};
        if (view.tab >= Tab::Server)
            lines << describeScenario(workspace.scenario, view.inputs);
        for (const Advice& advice : plot->advice)
            lines << advice.warning.message;
        const Sheet table = tableOf(*plot);
        dossier.plots.insert(dossier.parts.size(), *plot);
        dossier.parts << PagePart{
            {view.title, lines, table.rows <= reportedRetries ? table : Sheet()}};
    }

    dossier.parts << PagePart{{Tr::tr("Policies")}};
    for (const Scheduled& policy : policies)
        dossier.parts << policyPart(policy, workspace.table);
    dossier.parts << PagePart{{Tr::tr("To make this report again")},
                              2,
                              command.isEmpty() ? commandHolding(shown) : command};
    return dossier;
}

} // namespace retryscope
