#pragma once

#include "core/fleet/delays.h"
#include "core/fleet/runner.h"

namespace retryscope::fleet {

/// One client count of a simulation.
struct Fleet {
    const Policy& policy;
    const FleetProgram& formula;
    const Simulation& simulation;
    int clients;
    int runs;

    /// Whether nothing is left to chance, so that every run is the same.
    [[nodiscard]] bool isLockstep() const
    {
        return formula.draws == 0 && simulation.server == Simulation::Server::Capacity;
    }
    [[nodiscard]] int distinctRuns() const { return isLockstep() ? 1 : runs; }
    /// The memory that one run needs.
    [[nodiscard]] qint64 bytes() const;
};

/// How far a run has come.
struct FleetProgress {
    qint64 calls = 0;
    int served = 0;
    int gaveUp = 0;
    double lastServed = 0;
};

using FleetRun = RunRecord<FleetProgress>;

/// Called every thousand events or so. The run is cancelled if it returns false.
using Pulse = std::function<bool(const FleetProgress&)>;

/// The run numbered `index`, from 0.
Result<FleetRun> simulateRun(const Fleet& fleet, int index, const Pulse& pulse);

/// A low estimate of the calls in one run, from a small sample of clients against a `ScaleModel`.
/// It is quick whatever the fleet's size, and fails as a run would if the sample passes a limit.
Result<double> foreseeCalls(const Fleet& fleet, const Pulse& pulse);

} // namespace retryscope::fleet
