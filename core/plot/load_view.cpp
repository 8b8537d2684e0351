#include "core/analysis/load.h"
#include "core/base/tr.h"
#include "core/plot/view.h"

namespace retryscope {
namespace {

LoadQuestion loadQuestionOf(const Scenario& scenario)
{
    return {scenario.clients, scenario.outage, scenario.bin};
}

/// A policy whose load has no answer is left out here, and fails on its own in `trace`.
Question askLoad(const View::Policies& scheduled, const Scenario& scenario)
{
    LoadQuestion load = loadQuestionOf(scenario);
    QList<Policy> policies;
    for (const Scheduled& policy : scheduled)
        policies.append(policy.entry.policy);
    Result<LoadQuestion> settled = settleLoadQuestion(policies, load);
    if (!settled) {
        policies.removeIf(
            [&](const Policy& policy) { return !settleLoadQuestion({policy}, load); });
        settled = settleLoadQuestion(policies, load);
    }
    if (settled)
        load = *settled;
    return {{.outage = load.length, .clients = load.clients, .bin = load.bin}};
}

Result<Trace> traceLoad(const Scheduled& policy, const Question& question, const Effort& effort)
{
    Result<Load> load =
        computeLoad(policy.entry.policy, loadQuestionOf(question.scenario), effort.stop);
    if (!load)
        return load.error();
    const bool isSampled = load->paths > 0;
    const QString note =
        Tr::tr("peak of %1 a second, from %2 to %3")
            .arg(markSampled(formatCount(load->peakRate), isSampled), exactDuration(load->peakTime),
                 exactDuration(load->peakTime + load->bin));
    // One more point ends the last bin.
    std::vector<double> rate = std::move(load->rate);
    rate.push_back(0);
    const auto size = static_cast<int>(rate.size());
    const auto pointAt = [rate = std::move(rate), bin = load->bin](int index) {
        return Point{index * bin, rate[index]};
    };
    return Trace{.curves = {Curve(size, pointAt, Curve::Shape::Steps)},
                 .note = note,
                 .isSampled = isSampled,
                 .peak = Point{load->peakTime + load->bin / 2, load->peakRate}};
}

Plot frameLoad(const View::Policies&, const Question& question, const Scenario& scenario, Scale)
{
    Panel panel{.y = {Tr::tr("Retries a second"), Quantity::Count}};
    if (const std::optional<double> bin = question.scenario.bin) {
        panel.line = Tr::tr("expected, in bins of %1").arg(formatDuration(*bin));
        panel.negligible = 1 / *bin;
    }
    return {
        scenario.clients == 1
            ? Tr::tr("Load from one client")
            : Tr::tr("Load from %1 clients that fail together").arg(formatCount(scenario.clients)),
        {Tr::tr("Time since the first failure"), Quantity::Duration},
        {panel}};
}

} // namespace

View loadView()
{
    return {.id = "load",
            .title = Tr::tr("Load"),
            .purpose = Tr::tr("How hard do clients that fail together hit a server that is down?"),
            .inputs = {View::Input::Clients, View::Input::Outage, View::Input::Bin},
            .ask = askLoad,
            .trace = traceLoad,
            .frame = frameLoad};
}

} // namespace retryscope
