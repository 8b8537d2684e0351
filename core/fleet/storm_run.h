#pragma once

#include "core/fleet/delays.h"
#include "core/fleet/runner.h"

namespace retryscope::fleet {

struct StormLayer {
    Policy policy;
    FleetProgram formula;
};

/// What all the runs of a storm have in common.
struct StormPlan {
    const std::vector<StormLayer>& layers;
    Scenario scenario;
    qint64 callLimit = 0;
    Error pastCallLimit = {};
    /// Only `recovery` is wanted. A run then stops once that is known, and one that passes a limit
    /// of calls or of memory has not recovered.
    bool isProbe = false;
};

struct StormTally {
    qint64 requests = 0;
    qint64 calls = 0;
    qint64 successes = 0;
    qint64 accepted = 0; ///< The calls that got a worker.
    double waited = 0;   ///< By all of those.
    std::optional<double> recovery = {};
};

using StormRun = RunRecord<StormTally>;

/// The run numbered `index`, from 0.
Result<StormRun> runStorm(const StormPlan& plan, int index, const RunProgress& progress);

} // namespace retryscope::fleet
