#include "core/base/tr.h"
#include "core/fleet/simulation.h"
#include "core/plot/view.h"
#include "core/report/fleet_report.h"

#include <set>

/// The views that simulate a fleet of clients against a server.
namespace retryscope {
namespace {

using Server = Simulation::Server;

Result<std::vector<FleetResult>> simulateFleets(const Scheduled& policy, Server server,
                                                const std::vector<int>& clients,
                                                const Scenario& scenario, const Effort& effort)
{
    Simulation simulation{server, clients, scenario};
    if (effort.maxRuns) {
        const int runs = scenario.runs.value_or(defaultRuns(server, clients.back()));
        simulation.scenario.runs = std::min(*effort.maxRuns, runs);
    }
    return simulate(policy.entry.policy, simulation, effort.stop, effort.progress);
}

QString formatEstimate(const Estimate& estimate, Quantity quantity)
{
    return markSampled(formatQuantity(estimate.avg, quantity), estimate.ci95 > 0);
}

/// A long recovery has wide bins, whose means would hide the spikes of clients in lockstep.
Curve busiestSeconds(const Traffic& traffic, double Traffic::Bin::*calls)
{
    std::vector<Point> points;
    const auto add = [&](double rate) {
        points.push_back({static_cast<double>(points.size()) * traffic.bin, rate});
    };
    for (const Traffic::Bin& bin : traffic.bins)
        add(bin.*calls);
    add(0);
    return Curve(std::move(points), Curve::Shape::Steps);
}

/// `trace` with the table of `fleets`, and the figures of the largest. Clients who give up make a
/// policy look quick and cheap, so those always stand beside the others.
Trace withResults(Trace trace, const Scheduled& policy, const std::vector<FleetResult>& fleets)
{
    const FleetResult& fleet = fleets.back();
    trace.figures = {
        {Tr::tr("Last served"), fleet.completionTime
                                    ? formatEstimate(*fleet.completionTime, Quantity::Duration)
                                    : Tr::tr("never")},
        {Tr::tr("Calls"), formatEstimate(fleet.calls, Quantity::Count)},
        {Tr::tr("Gave up"), formatEstimate(fleet.gaveUp, Quantity::Chance)}};
    const PolicyAnswer answer = fleetAnswer(policy, fleets);
    trace.reading = answer.reading;
    trace.records = answer.records;
    return trace;
}

Result<Trace> traceRecovery(const Scheduled& policy, const Question& question, const Effort& effort)
{
    const Scenario& scenario = question.scenario;
    const auto fleets =
        simulateFleets(policy, Server::Capacity, {scenario.clients}, scenario, effort);
    RETURN_IF_ERROR(fleets);
    const FleetResult& fleet = fleets->front();
    const Trace trace{.curves = {busiestSeconds(fleet.traffic, &Traffic::Bin::offeredPeak),
                                 busiestSeconds(fleet.traffic, &Traffic::Bin::servedPeak)},
                      .isSampled = fleet.calls.ci95 > 0 ||
                                   (fleet.completionTime && fleet.completionTime->ci95 > 0)};
    return withResults(trace, policy, *fleets);
}

Plot frameRecovery(const View::Policies&, const Question&, const Scenario& scenario,
                   const ChartOptions&)
{
    const auto capacity = static_cast<double>(scenario.capacity);
    Plot plot{
        scenario.clients == 1
            ? Tr::tr("Serving one client after an outage")
            : Tr::tr("Serving %1 clients after an outage").arg(formatCount(scenario.clients)),
        {Tr::tr("Time since the first call"), Quantity::Duration},
        {{.y = {Tr::tr("Calls offered a second"), Quantity::Count},
          .line = Tr::tr("busiest second of each step"),
          .negligible = 1},
         {.y = {Tr::tr("Calls served a second"), Quantity::Count}, .weight = 0.6, .negligible = 1}},
        {{Rule::Kind::Limit, capacity, Tr::tr("Capacity of %1").arg(formatCount(capacity))}}};
    if (scenario.outage)
        plot.rules.append(outageRule(*scenario.outage));
    return plot;
}

Point pointOf(int clients, const Estimate& estimate)
{
    const double margin = std::isfinite(estimate.ci95) ? estimate.ci95 : 0;
    return {static_cast<double>(clients),
            estimate.avg,
            {std::max(estimate.avg - margin, 0.0), estimate.avg + margin}};
}

Result<Trace> traceContention(const Scheduled& policy, const Question& question,
                              const Effort& effort)
{
    const Scenario& scenario = question.scenario;
    if (scenario.contenders.isEmpty())
        return Error{Tr::tr("Give at least one number of clients.")};
    const std::set<int> counts(scenario.contenders.begin(), scenario.contenders.end());
    const auto fleets = simulateFleets(policy, Server::Contention, {counts.begin(), counts.end()},
                                       scenario, effort);
    RETURN_IF_ERROR(fleets);
    std::vector<Point> times;
    std::vector<Point> calls;
    for (const FleetResult& fleet : *fleets) {
        if (fleet.completionTime)
            times.push_back(pointOf(fleet.clients, *fleet.completionTime));
        calls.push_back(pointOf(fleet.clients, fleet.calls));
    }
    return withResults({.curves = {Curve(times), Curve(calls)}, .isSampled = true}, policy,
                       *fleets);
}

Plot frameContention(const View::Policies&, const Question&, const Scenario&, const ChartOptions&)
{
    return {Tr::tr("Clients competing to write one record"),
            {Tr::tr("Clients"), Quantity::Whole},
            {{.y = {Tr::tr("Completion time"), Quantity::Duration},
              .line = Tr::tr("avg"),
              .inner = Tr::tr("95% confidence interval")},
             {.y = {Tr::tr("Calls"), Quantity::Count}}}};
}

} // namespace

View recoveryView()
{
    return {.id = "recovery",
            .tab = Tab::Server,
            .title = Tr::tr("Recovery"),
            .purpose = Tr::tr("How soon is everyone served once the server is back?"),
            .inputs = {"clients", "outage", "capacity", "runs", "seed"},
            .x = View::Meaning::OutageEnd,
            .trace = traceRecovery,
            .frame = frameRecovery};
}

View contentionView()
{
    return {.id = "contention",
            .tab = Tab::Server,
            .title = Tr::tr("Contention"),
            .purpose = Tr::tr("How much time and work do clients need to share one record?"),
            .inputs = {"contenders", "network_delay", "runs", "seed"},
            .trace = traceContention,
            .frame = frameContention};
}

} // namespace retryscope
