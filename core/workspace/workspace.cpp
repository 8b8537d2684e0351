#include "workspace.h"

#include "core/base/tr.h"

#include <QRegularExpression>
#include <QTimeZone>

#include <algorithm>

namespace retryscope {
namespace {

int indexWhere(const QList<Entry>& entries, int Entry::*member, int value)
{
    const auto found = std::ranges::find(entries, value, member);
    return found == entries.end() ? -1 : static_cast<int>(found - entries.begin());
}

QString freeName(const QList<Entry>& entries, const QString& wanted)
{
    const auto isTaken = [&](const QString& name) {
        return std::ranges::any_of(entries, [&](const Entry& e) { return e.policy.name == name; });
    };
    static const QRegularExpression copyNumber(R"( \(\d{1,2}\)$)");
    QString name = wanted.trimmed().isEmpty() ? Tr::tr("Policy") : wanted;
    const QString stem = QString(name).remove(copyNumber);
    for (int number = 2; isTaken(name); ++number)
        name = stem + QString(" (%1)").arg(number);
    return name;
}

} // namespace

bool TableOptions::operator==(const TableOptions& other) const
{
    // QDateTime compares instants only, but the zone changes what the table shows.
    return columns == other.columns && difference == other.difference &&
           durations == other.durations && firstFailure == other.firstFailure &&
           (!firstFailure.isValid() ||
            firstFailure.timeZone().id() == other.firstFailure.timeZone().id());
}

int indexOfId(const QList<Entry>& entries, int id)
{
    return indexWhere(entries, &Entry::id, id);
}

int indexOfStyle(const QList<Entry>& entries, int style)
{
    return indexWhere(entries, &Entry::style, style);
}

int freeStyle(const QList<Entry>& entries)
{
    int style = 0;
    while (indexOfStyle(entries, style) >= 0)
        ++style;
    return style;
}

Status checkPolicyCount(qsizetype count)
{
    if (count <= limits::policies)
        return done;
    return Error{
        Tr::tr("%L1 policies would pass the limit of %2.").arg(count).arg(limits::policies)};
}

Result<Workspace> withPolicies(Workspace workspace, const QList<Policy>& policies)
{
    QList<Entry>& entries = workspace.entries;
    RETURN_IF_ERROR(checkPolicyCount(entries.size() + policies.size()));
    QList<Goal> shared = goalsOf(entries);
    shared.removeIf([&](const Goal& goal) {
        return !std::ranges::all_of(entries,
                                    [&](const Entry& entry) { return entry.goals.contains(goal); });
    });
    for (Policy policy : policies) {
        policy.name = freeName(entries, policy.name);
        entries << Entry{.policy = policy,
                         .style = freeStyle(entries),
                         .id = workspace.nextId++,
                         .goals = shared};
    }
    return workspace;
}

Workspace withViewOf(Workspace workspace, const Workspace& viewed)
{
    workspace.chart = viewed.chart;
    workspace.table = viewed.table;
    return workspace;
}

QList<Goal> goalsOf(const QList<Entry>& entries)
{
    QList<Goal> goals;
    for (const Entry& entry : entries) {
        for (const Goal& goal : entry.goals) {
            if (!goals.contains(goal))
                goals << goal;
        }
    }
    std::ranges::stable_sort(goals, {}, &Goal::kind);
    return goals;
}

Workspace withGoal(Workspace workspace, const Goal& goal)
{
    for (Entry& entry : workspace.entries) {
        entry.goals.removeIf([&](const Goal& other) { return other.kind == goal.kind; });
        if (std::isfinite(goal.value))
            entry.goals << goal;
        std::ranges::stable_sort(entry.goals, {}, &Goal::kind);
    }
    if (goal.kind == Goal::Kind::Outlast)
        scenarioField("outage").set(workspace.scenario, goal.value);
    return workspace;
}

QList<Policy> policiesOf(const Workspace& workspace)
{
    QList<Policy> policies;
    for (const Entry& entry : workspace.entries)
        policies << entry.policy;
    return policies;
}

QList<Policy> policiesOf(const QList<Scheduled>& scheduled)
{
    QList<Policy> policies;
    for (const Scheduled& each : scheduled)
        policies << each.entry.policy;
    return policies;
}

} // namespace retryscope
