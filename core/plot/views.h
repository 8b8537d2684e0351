#pragma once

#include "core/analysis/run.h"
#include "core/plot/plot.h"
#include "core/workspace/workspace.h"

#include <functional>
#include <stop_token>

namespace retryscope {

/// What a view asks of every policy alike. It holds only what the traces depend on, so a trace
/// stays good for as long as its policy and its question do.
struct Question {
    Scenario scenario = {};
    Range lengths = {}; ///< Of the outages to try.

    bool operator==(const Question&) const = default;
};

/// How hard to work on a plot.
struct Effort {
    std::stop_token stop = {};
    std::optional<int> maxRuns = {};           ///< Of a simulation, for a rough result.
    std::function<void(double)> progress = {}; ///< Gets a share from 0 to 1, on any thread.
};

/// One way of looking at policies.
struct View {
    enum class Input { Outage, Clients, Bin, Capacity, Contenders, NetworkDelay, Runs };
    using Policies = QList<Scheduled>;

    QString id;
    QString title;
    QString purpose;          ///< The question that it answers.
    QList<Input> inputs = {}; ///< The parts of the scenario that it shows.
    bool isByRetry = false;   ///< Whether x is the retry's number.

    /// Null where the traces depend on their policies alone.
    Result<Question> (*ask)(const Policies&, const Scenario&) = nullptr;
    /// The curves of one policy. This is where the time goes.
    Result<Trace> (*trace)(const Scheduled&, const Question&, const Effort&) = nullptr;
    /// A note that depends on more of the scenario than the curves do. May be null.
    QString (*note)(const Policy&, const Scenario&, const Effort&) = nullptr;
    /// The plot without its traces, and with its axes yet to be fitted.
    Plot (*frame)(const Policies&, const Question&, const Workspace&) = nullptr;
    /// The curves of a single run. Null where a run has no place.
    QList<Curve> (*run)(const Run&, const Schedule&) = nullptr;
};

/// Every view, in the order of the window's tabs, with its texts in the current language.
[[nodiscard]] QList<View> views();

/// Fails, listing the views, if none has that id.
Result<View> findView(const QString& id);

/// The view that `workspace.chart` names, of `policies` in `workspace.scenario`. The workspace's
/// own entries are not read. Fails if any one of the policies does.
Result<Plot> makePlot(const QList<Scheduled>& policies, const Workspace& workspace,
                      const Effort& effort = {});

} // namespace retryscope
