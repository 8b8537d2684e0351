#include "core/base/tr.h"
#include "core/plot/view.h"
#include "core/report/storm_report.h"
#include "core/text/plain_text.h"

namespace retryscope {
namespace {

Curve ratesOf(const Traffic& traffic, double Traffic::Bin::*rate, double duration)
{
    std::vector<Point> points;
    points.reserve(traffic.bins.size() + 1);
    for (const Traffic::Bin& bin : traffic.bins)
        points.push_back({static_cast<double>(points.size()) * traffic.bin, bin.*rate});
    points.push_back({duration, points.back().y});
    return Curve(std::move(points), Curve::Shape::Steps);
}

QList<Figure> stormFigures(const Storm& storm, const StormResult& result)
{
    const auto about = [](const std::optional<Estimate>& estimate, Quantity quantity) {
        return estimate ? markSampled(formatQuantity(estimate->avg, quantity), estimate->sd > 0)
                        : QString();
    };
    const QString recovery = recoveryText(result, false);
    return {{Tr::tr("Recovers"),
             waitsForEver(storm) ? Tr::tr("%1 (no timeout)").arg(recovery) : recovery},
            {Tr::tr("Amplification"), about(result.amplification, Quantity::Count)},
            {Tr::tr("Succeed in the end"), about(result.successShare, Quantity::Chance)},
            {Tr::tr("Recovers up to"), tippingText(result)}};
}

/// The one row of `sheet` as a column, which suits the narrow pane beside the chart.
Sheet upright(const Sheet& sheet)
{
    const QList<Sheet::Column> cells = sheet.columns;
    return {static_cast<int>(cells.size()),
            {{{}, Tr::tr("Result"), [cells](int row) { return cells[row].title; }, true},
             {{}, Tr::tr("Value"), [cells](int row) { return cells[row].cell(0); }}}};
}

Result<Trace> traceLayers(const View::Policies& layers, const Scenario& scenario,
                          const Effort& effort)
{
    // The search takes several times as long as the storm, so a rough result goes without.
    Storm storm = stormOf(layers, scenario, !effort.maxRuns && !effort.isPictureOnly);
    if (effort.maxRuns)
        storm.scenario.runs = std::min(*effort.maxRuns, stormRuns(scenario));
    const Result<StormResult> result = simulateStorm(storm, effort.stop, effort.progress);
    RETURN_IF_ERROR(result);
    const PolicyAnswer answer = stormAnswer(layers, storm, *result);
    QList<Figure> figures = stormFigures(storm, *result);
    if (effort.isPictureOnly) // The tipping rate is not sought, so it would stay a row of dots.
        figures.removeLast();
    return Trace{.name = printable(stormName(storm)),
                 .curves = {ratesOf(result->traffic, &Traffic::Bin::offered, scenario.duration),
                            ratesOf(result->traffic, &Traffic::Bin::served, scenario.duration)},
                 .figures = figures,
                 .reading = upright(answer.reading),
                 .records = answer.records,
                 .isSampled = true,
                 .diagnosis = stormDiagnosis(storm, *result)};
}

Result<Trace> traceStorm(const Scheduled& policy, const Question& question, const Effort& effort)
{
    return traceLayers({policy}, question.scenario, effort);
}

Result<Findings> traceChainedStorm(const View::Policies& layers, const Question& question,
                                   const Effort& effort)
{
    const Result<Trace> trace = traceLayers(layers, question.scenario, effort);
    return trace ? Result(Findings{{*trace}}) : trace.error();
}

QString incidentLabel(const Scenario& scenario)
{
    const QString length = formatDuration(scenario.incidentLength);
    if (scenario.incident == Incident::Spike)
        return Tr::tr("%1× requests for %2").arg(formatCount(scenario.spike), length);
    return (scenario.incident == Incident::Down ? Tr::tr("Down for %1") : Tr::tr("Stalled for %1"))
        .arg(length);
}

/// Each warning once, led by its policy's name unless it is the same for all.
QList<Advice> stormAdvice(const View::Policies& policies, const Scenario& scenario)
{
    QList<Advice> all;
    const qsizetype storms =
        scenario.chain ? std::min<qsizetype>(1, policies.size()) : policies.size();
    for (qsizetype i = 0; i < storms; ++i) {
        for (const Warning& warning : stormWarnings(
                 stormOf(scenario.chain ? policies : policies.sliced(i, 1), scenario, false)))
            all << Advice{policies[i].entry, warning};
    }
    QList<Advice> said;
    for (Advice advice : std::as_const(all)) {
        const auto isSame = [&](const Advice& other) {
            return other.warning.code == advice.warning.code;
        };
        if (std::ranges::count_if(all, isSame) < storms)
            advice.warning.message.prepend(printable(advice.entry.policy.name) + ": ");
        else if (std::ranges::any_of(said, isSame))
            continue;
        said << advice;
    }
    return said;
}

Plot frameStorm(const View::Policies& policies, const Question&, const Scenario& scenario,
                const ChartOptions&)
{
    Plot plot{Tr::tr("A server under %1 requests a second").arg(formatCount(scenario.rate)),
              {Tr::tr("Time"), Quantity::Duration},
              {{.y = {Tr::tr("Calls offered a second"), Quantity::Count},
                .line = Tr::tr("avg"),
                .isLinear = true},
               {.y = {Tr::tr("Goodput: requests that succeed a second"), Quantity::Count},
                .weight = 0.7,
                .isLinear = true}}};
    if (scenario.incident != Incident::None && scenario.incidentStart < scenario.duration) {
        plot.rules.append({.kind = Rule::Kind::Stretch,
                           .value = scenario.incidentStart,
                           .label = incidentLabel(scenario),
                           .until = std::min(scenario.duration,
                                             scenario.incidentStart + scenario.incidentLength)});
    }
    plot.advice = stormAdvice(policies, scenario);
    const double capacity = capacityOf(scenario);
    for (int panel = 0; panel < plot.panels.size() && capacity != infinity; ++panel) {
        plot.rules.append({.value = capacity,
                           .label = Tr::tr("Capacity of %1").arg(formatCount(capacity)),
                           .panel = panel});
    }
    return plot;
}

} // namespace

View stormView()
{
    return {.id = "storm",
            .tab = Tab::Server,
            .title = Tr::tr("Storm"),
            .purpose = Tr::tr("Do retries keep the server down once the incident is over?"),
            .inputs = stormInputs({.incident = Incident::Spike}),
            .trace = traceStorm,
            .traceAll = traceChainedStorm,
            .isJoint = [](const Scenario& scenario) { return scenario.chain; },
            .frame = frameStorm};
}

} // namespace retryscope
