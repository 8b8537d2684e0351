#pragma once

#include "core/policy/goal.h"
#include "core/policy/policy.h"
#include "core/policy/scenario.h"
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
    int id = 0; ///< From 1. No other entry of the workspace has it, or has ever had it.
    QList<Goal> goals = {};

    bool operator==(const Entry&) const = default;
};

enum class Scale { Auto, Linear, Log };

struct ChartOptions {
    QString view = "cumulative"; ///< The id of one of `views()`.
    Scale scale = Scale::Auto;
    /// Whether the cumulative view has its panel of spreads. Nothing leaves the choice to the view.
    std::optional<bool> spread = {};
    QString title = {}; ///< For exports. Empty: the view's own.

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

/// All that a `.retryscope` file holds.
struct Workspace {
    QList<Entry> entries;
    int unlimitedRows = defaultRows;
    ChartOptions chart = {};
    TableOptions table = {};
    Scenario scenario = {};
    int nextId = 1;
    QString note = {}; ///< A sentence on what to look at.

    bool operator==(const Workspace&) const = default;
};

/// Both give -1 if no entry has it.
[[nodiscard]] int indexOfId(const QList<Entry>& entries, int id);
[[nodiscard]] int indexOfStyle(const QList<Entry>& entries, int style);

/// The lowest that no entry has.
[[nodiscard]] int freeStyle(const QList<Entry>& entries);

/// Refuses more than `limits::policies`.
Status checkPolicyCount(qsizetype count);

/// `workspace` with `policies` at its end, each under a name, an id and a style of its own,
/// and with the goals that all the others have. Refuses
/// to pass `limits::policies`.
Result<Workspace> withPolicies(Workspace workspace, const QList<Policy>& policies);

/// `workspace` with the chart and table options of `viewed`.
[[nodiscard]] Workspace withViewOf(Workspace workspace, const Workspace& viewed);

/// Each goal that any of `entries` has, once, in the order of their kinds.
[[nodiscard]] QList<Goal> goalsOf(const QList<Entry>& entries);

/// `workspace` with `goal` in place of any of its kind, for every entry. A goal whose value is
/// infinite only removes those. An `Outlast` goal also sets the scenario's outage, since the user
/// sees the two as one value.
[[nodiscard]] Workspace withGoal(Workspace workspace, const Goal& goal);

[[nodiscard]] QList<Policy> policiesOf(const Workspace& workspace);

/// An entry beside its schedule: what tables and charts are made from.
struct Scheduled {
    Entry entry;
    std::shared_ptr<const Schedule> schedule;
};

[[nodiscard]] QList<Policy> policiesOf(const QList<Scheduled>& scheduled);

} // namespace retryscope
