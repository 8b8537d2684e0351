#include "workspace.h"

#include "core/base/tr.h"

#include <QRegularExpression>
#include <QTimeZone>

#include <algorithm>

namespace retryscope {
namespace {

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

int indexOfStyle(const QList<Entry>& entries, int style)
{
    const auto found = std::ranges::find(entries, style, &Entry::style);
    return found == entries.end() ? -1 : static_cast<int>(found - entries.begin());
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
    if (const Status status = checkPolicyCount(entries.size() + policies.size()); !status)
        return status.error();
    for (Policy policy : policies) {
        policy.name = freeName(entries, policy.name);
        entries << Entry{.policy = policy, .style = freeStyle(entries)};
    }
    return workspace;
}

Workspace withViewOf(Workspace workspace, const Workspace& viewed)
{
    workspace.chart = viewed.chart;
    workspace.table = viewed.table;
    return workspace;
}

Simulation simulationOf(const Scenario& scenario, Simulation::Server server,
                        std::vector<int> clients)
{
    return {.server = server,
            .clients = std::move(clients),
            .runs = scenario.runs,
            .seed = scenario.seed,
            .capacity = scenario.capacity,
            .outage = scenario.outage.value_or(0),
            .networkDelay = scenario.networkDelay};
}

QList<Policy> policiesOf(const Workspace& workspace)
{
    QList<Policy> policies;
    for (const Entry& entry : workspace.entries)
        policies << entry.policy;
    return policies;
}

} // namespace retryscope
