#pragma once

#include "core/fleet/simulation.h"
#include "core/policy/policy.h"
#include "core/schedule/schedule.h"
#include "core/text/format.h"

#include <QDateTime>
#include <QStringList>

#include <memory>

namespace retryscope {

/// A policy in a workspace.
struct Entry {
    Policy policy;
    bool visible = true;
    /// Picks its colour, line pattern and marker. No two entries share one, and it stays with the
    /// entry through edits and moves.
    int style = 0;

    bool operator==(const Entry&) const = default;
};

enum class Scale { Auto, Linear, Log };

struct ChartOptions {
    QString view = "cumulative"; ///< The id of one of `views()`.
    Scale scale = Scale::Auto;

    bool operator==(const ChartOptions&) const = default;
};

struct TableOptions {
    QStringList columns = {"cumulative_min", "cumulative_avg", "cumulative_max"};
    bool difference = false; ///< Whether each later policy shows its difference from the first.
    DurationStyle durations = DurationStyle::Human;
    /// When the first failure happened, in the time zone to show. Invalid: no clock times.
    QDateTime firstFailure = {};

    bool operator==(const TableOptions& other) const;
};

/// What the policies are up against. Where a field holds nothing, a view picks a value that suits.
struct Scenario {
    std::optional<double> outage = {};
    int clients = 10'000;
    std::optional<double> bin = {};
    qint64 capacity = 500;
    QList<int> contenders = {10, 30, 50, 70, 90, 110, 130, 150, 170, 190};
    double networkDelay = 0.010;
    std::optional<int> runs = {};
    quint32 seed = 1;

    bool operator==(const Scenario&) const = default;
};

/// All that a `.retryscope` file holds.
struct Workspace {
    QList<Entry> entries;
    int unlimitedRows = defaultRows;
    ChartOptions chart = {};
    TableOptions table = {};
    Scenario scenario = {};

    bool operator==(const Workspace&) const = default;
};

/// -1 if no entry has it.
[[nodiscard]] int indexOfStyle(const QList<Entry>& entries, int style);

/// The lowest that no entry has.
[[nodiscard]] int freeStyle(const QList<Entry>& entries);

/// Refuses more than `limits::policies`.
Status checkPolicyCount(qsizetype count);

/// `workspace` with `policies` at its end, each under a name and a style of its own. Refuses to
/// pass `limits::policies`.
Result<Workspace> withPolicies(Workspace workspace, const QList<Policy>& policies);

/// `workspace` with the chart and table options of `viewed`.
[[nodiscard]] Workspace withViewOf(Workspace workspace, const Workspace& viewed);

[[nodiscard]] QList<Policy> policiesOf(const Workspace& workspace);

/// `scenario` against `server`, for each of `clients`.
[[nodiscard]] Simulation simulationOf(const Scenario& scenario, Simulation::Server server,
                                      std::vector<int> clients);

/// An entry beside its schedule: what tables and charts are made from.
struct Scheduled {
    Entry entry;
    std::shared_ptr<const Schedule> schedule;
};

} // namespace retryscope
