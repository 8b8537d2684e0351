#include "simulation.h"

#include "core/base/tr.h"
#include "core/fleet/estimate.h"
#include "core/fleet/kernel.h"
#include "core/fleet/run.h"
#include "core/fleet/runner.h"
#include "core/formula/compiler.h"
#include "core/policy/timing.h"
#include "core/text/format.h"

#include <algorithm>
#include <mutex>

namespace retryscope {
namespace {

using fleet::Fleet;
using Server = Simulation::Server;

Status validate(const Simulation& simulation)
{
    const auto isCount = [](qint64 count, int limit) { return count >= 1 && count <= limit; };
    const auto isFleet = [&](int clients) { return isCount(clients, limits::clients); };

    const auto past = [](const QString& message, int limit) {
        return Error{message.arg(formatCount(limit))};
    };

    if (!isCount(std::ssize(simulation.clients), limits::fleets))
        return past(Tr::tr("Give from 1 to the limit of %1 client counts."), limits::fleets);
    if (!std::ranges::all_of(simulation.clients, isFleet))
        return past(Tr::tr("Clients must be from 1 to the limit of %1."), limits::clients);
    return checkFields(scenarioFields(), simulation.scenario);
}

Status checkFeasible(const Fleet& fleet)
{
    const bool neverServes =
        fleet.simulation.server == Server::Capacity && fleet.simulation.scenario.capacity == 0;
    if (neverServes && Timing(fleet.policy).isEndless() && !Timing(fleet.policy).hangs) {
        return Error{Tr::tr("The run cannot end: the server has no capacity, and the clients never "
                            "give up. Set a capacity, a retry limit or a deadline.")};
    }
    RETURN_IF_ERROR(
        fleet::checkGuardMemory(fleet.clients, fleet::Retrier::bytesPerClient(fleet.policy)));
    if (fleet.clients * std::ssize(fleet.formula.program.states) > limits::prevValues) {
        return Error{Tr::tr("A fleet of %1 would pass the limit of %2 values kept for prev. Use "
                            "fewer clients, or read fewer bindings through prev.")
                         .arg(formatCount(fleet.clients), formatCount(limits::prevValues))};
    }
    return done;
}

FleetResult summarize(const Fleet& fleet, const std::vector<fleet::FleetProgress>& tallies,
                      Traffic traffic)
{
    const auto summary = [&](const std::vector<double>& values) {
        return fleet.isLockstep() ? Estimate{.runs = fleet.runs,
                                             .avg = values[0],
                                             .min = values[0],
                                             .max = values[0]}
                                  : fleet::estimate(values);
    };
    std::vector<double> times;
    std::vector<double> calls;
    std::vector<double> gaveUp;
    for (const fleet::FleetProgress& tally : tallies) {
        if (tally.served > 0)
            times.push_back(tally.lastServed);
        calls.push_back(static_cast<double>(tally.calls));
        gaveUp.push_back(static_cast<double>(tally.gaveUp) / fleet.clients);
    }
    return {
        .clients = fleet.clients,
        .runs = fleet.runs,
        .completionTime = times.empty() ? std::nullopt : std::optional(summary(times)),
        .calls = summary(calls),
        .gaveUp = summary(gaveUp),
        .traffic = std::move(traffic),
    };
}

/// One fleet's share of the runs of a simulation.
struct FleetBatch {
    const Fleet* fleet;
    double foreseenCalls; ///< In one run. They only pace the progress.
    int firstRun;
    double workBefore; ///< The calls foreseen in the batches before it.
    int runsMade = 0;
    std::vector<fleet::FleetProgress> tallies = {};
    fleet::TrafficSum traffic = {};

    [[nodiscard]] Result<fleet::FleetRun> make(int run, const fleet::RunProgress& report) const
    {
        return simulateRun(*fleet, run, [&](const fleet::FleetProgress& tally) {
            // No client finishes during an outage, and the calls can outrun their forecast, so
            // it takes both measures to keep moving.
            const double called = std::min(1.0, static_cast<double>(tally.calls) / foreseenCalls);
            const double ended = static_cast<double>(tally.served + tally.gaveUp) / fleet->clients;
            return report((called + ended) / 2);
        });
    }

    /// Returns whether that was the last of its runs.
    bool add(int run, fleet::FleetRun made)
    {
        tallies.resize(fleet->distinctRuns());
        tallies[run] = made.tally;
        traffic.add(std::move(made.traffic));
        return ++runsMade == fleet->distinctRuns();
    }
};

/// Every fleet is forecast before any is run, so that a refusal comes at once. Their runs then
/// form one queue, so that no core waits for the last run of a fleet.
Result<std::vector<FleetResult>> simulateFleets(const std::vector<Fleet>& fleets,
                                                const std::stop_token& stop,
                                                const std::function<void(double)>& progress)
{
    std::vector<FleetBatch> batches;
    int runs = 0;
    double work = 0;
    for (const Fleet& fleet : fleets) {
        RETURN_IF_ERROR(checkFeasible(fleet));
        const Result<double> calls = foreseeCalls(
            fleet, [&](const fleet::FleetProgress&) { return !stop.stop_requested(); });
        RETURN_IF_ERROR(calls);
        batches.push_back({&fleet, *calls, runs, work});
        runs += fleet.distinctRuns();
        work += *calls * fleet.distinctRuns();
    }
    const auto batchAt = [&](double run) {
        return std::ranges::upper_bound(batches, run, {}, &FleetBatch::firstRun) - 1;
    };
    const auto advance = [&](double share) {
        const auto batch = batchAt(share * runs);
        const double made = (share * runs - batch->firstRun) * batch->foreseenCalls;
        progress(std::min(1.0, (batch->workBefore + made) / work));
    };

    std::vector<FleetResult> results(fleets.size());
    std::mutex mutex;
    const auto make = [&](int index, const fleet::RunProgress& report) -> Status {
        const auto batch = batchAt(index);
        Result<fleet::FleetRun> run = batch->make(index - batch->firstRun, report);
        RETURN_IF_ERROR(run);
        std::unique_lock lock(mutex);
        if (batch->add(index - batch->firstRun, std::move(*run))) {
            lock.unlock();
            results[batch - batches.begin()] =
                summarize(*batch->fleet, std::exchange(batch->tallies, {}),
                          std::exchange(batch->traffic, {}).mean());
        }
        return done;
    };
    // For all the runs under way. It keeps a million clients within 200 MB on any number of cores.
    constexpr qint64 memoryBudget = 170'000'000;
    const qint64 threads =
        memoryBudget / std::ranges::max_element(fleets, {}, &Fleet::bytes)->bytes();
    RETURN_IF_ERROR(fleet::makeRuns(runs, threads, stop, advance, make));
    progress(1);
    return results;
}

} // namespace

int defaultRuns(Server server, int clients)
{
    // Under contention every client gets in the way of every other.
    const double size = std::max(clients, 1);
    const double affordable = server == Server::Capacity ? 1e6 / size : 1e8 / (size * size);
    return static_cast<int>(std::clamp(affordable, 2.0, 100.0));
}

Result<std::vector<FleetResult>> simulate(const Policy& policy, const Simulation& simulation,
                                          const std::stop_token& stop,
                                          const std::function<void(double)>& progress)
{
    for (const Status& status : {validate(policy), validate(simulation)}) {
        RETURN_IF_ERROR(status);
    }
    Result<Program> program = compile(policy);
    RETURN_IF_ERROR(program);
    const fleet::FleetProgram formula(std::move(*program));

    std::vector<Fleet> fleets;
    for (const int clients : simulation.clients) {
        const int runs = simulation.scenario.runs.value_or(defaultRuns(simulation.server, clients));
        fleets.push_back({policy, formula, simulation, clients, runs});
    }
    return simulateFleets(
        fleets, stop, progress ? progress : [](double) {});
}

} // namespace retryscope
