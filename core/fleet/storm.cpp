#include "storm.h"

#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/fleet/estimate.h"
#include "core/fleet/kernel.h"
#include "core/fleet/queueing.h"
#include "core/fleet/storm_run.h"
#include "core/text/format.h"

namespace retryscope {
namespace {

using fleet::StormLayer;
using fleet::StormPlan;
using fleet::StormTally;
using StormProgress = std::function<void(double)>;

double expectedRequests(const Scenario& scenario)
{
    const double left = std::max(0.0, scenario.duration - scenario.incidentStart);
    const double spiked =
        scenario.incident == Incident::Spike ? std::min(left, scenario.incidentLength) : 0;
    return scenario.rate * (scenario.duration + spiked * (scenario.spike - 1));
}

qint64 guardBytes(const std::vector<StormLayer>& layers)
{
    qint64 bytes = 0;
    for (const StormLayer& layer : layers)
        bytes += fleet::Retrier::bytesPerClient(layer.policy);
    return bytes;
}

Result<std::vector<StormLayer>> compileLayers(const Storm& storm)
{
    if (storm.layers.isEmpty() || storm.layers.size() > limits::layers)
        return Error{Tr::tr("A chain has from 1 to the limit of %1 layers.").arg(limits::layers)};
    std::vector<StormLayer> layers;
    for (Policy policy : storm.layers) {
        const Status status = validate(policy);
        Result<Program> program = status ? compile(policy) : status.error();
        RETURN_IF_ERROR(program);
        policy.attemptTime = 0;
        if (policy.deadline)
            policy.deadline = fleet::secondsOf(fleet::ticksOf(*policy.deadline));
        layers.push_back({policy, fleet::FleetProgram(std::move(*program))});
    }
    const Status fits = fleet::checkGuardMemory(storm.scenario.stormClients, guardBytes(layers));
    return fits ? Result(std::move(layers)) : fits.error();
}

/// A plan with the lowest of the three limits on calls, and the error for passing it.
StormPlan planOf(const std::vector<StormLayer>& layers, const Scenario& scenario, int runs)
{
    const double amplified = std::max(limits::callsForRequest * expectedRequests(scenario),
                                      static_cast<double>(limits::callsInAnyStorm));
    const qint64 share = limits::callsInAll / runs;
    if (amplified < static_cast<double>(std::min(limits::callsInRun, share))) {
        return {layers,
                scenario,
                static_cast<qint64>(amplified),
                {Tr::tr("The calls do not end within the limit of %1 for each request. Allow fewer "
                        "retries, or set a shorter deadline or a budget.")
                     .arg(formatCount(limits::callsForRequest))}};
    }
    if (share < limits::callsInRun) {
        return {layers,
                scenario,
                share,
                {Tr::tr("%1 runs of this storm would pass the limit of %2 calls in all. Use fewer "
                        "runs, a lower rate, a shorter duration or fewer retries.")
                     .arg(formatCount(runs), formatCount(limits::callsInAll))}};
    }
    return {layers,
            scenario,
            limits::callsInRun,
            {Tr::tr("This storm would pass the limit of %1 calls in one run. Use a lower rate, a "
                    "shorter duration or fewer retries.")
                 .arg(formatCount(limits::callsInRun))}};
}

/// As many runs as fit in a gigabyte, even if each has all its requests under way at once.
qint64 threadsFor(const StormPlan& plan)
{
    constexpr double bytesPerRequest = 100;
    const double underWay =
        std::min<double>(expectedRequests(plan.scenario), limits::requestsUnderWay);
    const auto guards = static_cast<double>(guardBytes(plan.layers) * plan.scenario.stormClients);
    return static_cast<qint64>(1e9 / (1 + guards + underWay * bytesPerRequest));
}

StormResult summarize(const std::vector<StormTally>& tallies)
{
    const auto over = [&](const auto& valueOf) {
        std::vector<double> values;
        for (const StormTally& tally : tallies) {
            if (const double value = valueOf(tally); !std::isnan(value))
                values.push_back(value);
        }
        return values.empty() ? std::nullopt : std::optional(fleet::estimate(values));
    };
    const auto ratio = [&](auto part, qint64 StormTally::*whole) {
        return over([=](const StormTally& tally) {
            return tally.*whole == 0
                       ? undefined
                       : static_cast<double>(tally.*part) / static_cast<double>(tally.*whole);
        });
    };
    StormResult result{.runs = static_cast<int>(tallies.size()),
                       .amplification = ratio(&StormTally::calls, &StormTally::requests),
                       .successShare = ratio(&StormTally::successes, &StormTally::requests),
                       .meanWait = ratio(&StormTally::waited, &StormTally::accepted),
                       .recovery = over([](const StormTally& tally) {
                           return tally.recovery.value_or(undefined);
                       })};
    result.recovered =
        result.recovery ? static_cast<double>(result.recovery->runs) / result.runs : 0;
    return result;
}

/// `count` runs, from that numbered `first`.
auto gatherStorms(const StormPlan& plan, int first, int count, const std::stop_token& stop,
                  const StormProgress& progress)
{
    return fleet::gatherRuns<StormTally>(count, threadsFor(plan), stop, progress,
                                         [&](int index, const fleet::RunProgress& report) {
                                             return runStorm(plan, first + index, report);
                                         });
}

Result<StormResult> runStorms(const StormPlan& plan, int runs, const std::stop_token& stop,
                              const StormProgress& progress)
{
    const auto made = gatherStorms(plan, 0, runs, stop, progress);
    RETURN_IF_ERROR(made);
    StormResult result = summarize(made->tallies);
    result.traffic = made->traffic;
    result.endsTooSoon = endsTooSoon(plan.scenario);
    if (auto& bins = result.traffic.bins; !bins.empty()) {
        // The duration can end within the last bin.
        const double filled =
            plan.scenario.duration / result.traffic.bin - static_cast<double>(bins.size() - 1);
        bins.back().offered /= filled;
        bins.back().served /= filled;
    }
    return result;
}

/// Whether at least half of `runs` recover. It makes no more runs once that is decided.
Result<bool> mostRecover(const StormPlan& plan, int runs, const std::stop_token& stop,
                         const StormProgress& progress)
{
    const int needed = (runs + 1) / 2;
    int made = 0;
    int recovered = 0;
    while (recovered < needed && recovered + runs - made >= needed) {
        // In pairs at least, so that two cores both have work.
        const int count = std::min(runs - made, made == 0 ? runs / 2 + 1 : 2);
        const auto batch = gatherStorms(plan, made, count, stop, [&](double share) {
            progress((made + share * count) / runs);
        });
        RETURN_IF_ERROR(batch);
        for (const StormTally& tally : batch->tallies)
            recovered += tally.recovery ? 1 : 0;
        made += count;
    }
    return recovered >= needed;
}

/// Bisects, starting from the result at the scenario's own rate.
Result<double> findTippingRate(const std::vector<StormLayer>& layers, Scenario scenario,
                               const StormResult& known, const std::stop_token& stop,
                               const StormProgress& progress)
{
    constexpr int mostRuns = 10;
    constexpr double precision = 0.01;
    constexpr double usualSteps = 10;
    constexpr double mostRequests = limits::callsInRun / 10.0;
    if (endsTooSoon(scenario))
        return undefined;
    const int runs = std::min(known.runs, mostRuns);
    int steps = 0;
    const auto recoversAt = [&](double rate) -> Result<bool> {
        scenario.rate = rate;
        StormPlan plan = planOf(layers, scenario, runs);
        plan.isProbe = true;
        const int step = steps++;
        return mostRecover(plan, runs, stop, [&](double share) {
            progress(std::min(1.0, (step + share) / usualSteps));
        });
    };

    const double capacity = capacityOf(scenario);
    const bool recovers = known.recovered >= 0.5;
    const double negligible = std::min(capacity, scenario.rate) * precision;
    double low = recovers ? scenario.rate : 0;
    double high = recovers ? infinity : scenario.rate;
    while (high == infinity || (high - low > precision * high && high > negligible)) {
        if (high == infinity && (low >= 2 * capacity || capacity == infinity))
            return infinity;
        // Few servers recover above their capacity, and those rates cost the most to try.
        const double ceiling = low < capacity ? capacity : 2 * capacity;
        const double rate = high == infinity ? std::min(2 * low, ceiling) : (low + high) / 2;
        if (expectedRequests(scenario) * rate / scenario.rate > mostRequests)
            return undefined;
        const Result<bool> holds = recoversAt(rate);
        RETURN_IF_ERROR(holds);
        (*holds ? low : high) = rate;
    }
    return low;
}

} // namespace

QStringList stormInputs(const Scenario& scenario)
{
    QStringList keys{"rate",        "storm_clients", "duration",   "workers",     "service",
                     "service_law", "queue",         "fail_share", "retry_after", "incident"};
    if (scenario.incident != Incident::None)
        keys << "incident_start"
             << "incident_length";
    if (scenario.incident == Incident::Spike)
        keys << "spike";
    return keys + QStringList{"runs", "seed", "chain"};
}

double capacityOf(const Scenario& scenario)
{
    return scenario.workers / scenario.service;
}

bool endsTooSoon(const Scenario& scenario)
{
    return scenario.incident != Incident::None && scenario.incidentStart + scenario.incidentLength >
                                                      tieAbove(scenario.duration - calmSeconds);
}

int stormRuns(const Scenario& scenario)
{
    return scenario.runs.value_or(
        static_cast<int>(std::clamp(1e7 / expectedRequests(scenario), 2.0, 20.0)));
}

Result<StormResult> simulateStorm(const Storm& storm, const std::stop_token& stop,
                                  const StormProgress& progress)
{
    const Scenario& scenario = storm.scenario;
    const Status status = checkFields(scenarioFields(), scenario);
    const Result<std::vector<StormLayer>> layers = status ? compileLayers(storm) : status.error();
    RETURN_IF_ERROR(layers);
    const int runs = stormRuns(scenario);
    const StormPlan plan = planOf(*layers, scenario, runs);
    if (expectedRequests(scenario) > static_cast<double>(plan.callLimit))
        return plan.pastCallLimit;

    const auto between = [&](double from, double to) {
        return [=, &progress](double share) {
            if (progress)
                progress(std::lerp(from, to, share));
        };
    };
    const double split = storm.seeksTipping ? 0.25 : 1;
    Result<StormResult> result = runStorms(plan, runs, stop, between(0, split));
    if (!result || !storm.seeksTipping)
        return result;
    const Result<double> rate =
        findTippingRate(*layers, scenario, *result, stop, between(split, 1));
    RETURN_IF_ERROR(rate);
    result->tippingRate = *rate;
    return result;
}

} // namespace retryscope
