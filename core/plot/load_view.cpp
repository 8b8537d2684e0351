#include "core/analysis/load.h"
#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/plot/view.h"
#include "core/report/analysis_reports.h"

namespace retryscope {
namespace {

/// The clients of every policy are followed for the same time, to the end of a whole bin.
Question askLoad(const View::Policies& scheduled, const Scenario& scenario)
{
    const double span = loadSpan(policiesOf(scheduled), scenario);
    const double bin = scenario.bin > 0 ? *scenario.bin : loadBin(span);
    const double whole = std::min((std::floor(tieAbove(span) / bin) + 1) * bin, limits::seconds);
    return {{.outage = scenario.outage.value_or(whole),
             .clients = scenario.clients,
             .bin = scenario.bin}};
}

Result<Trace> traceLoad(const Scheduled& policy, const Question& question, const Effort& effort)
{
    Result<Load> load = computeLoad(policy.entry.policy, question.scenario, {}, effort.stop);
    RETURN_IF_ERROR(load);
    const bool isSampled = load->paths > 0;
    const PolicyAnswer answer = loadAnswer(policy, *load, question.scenario.clients);
    // One more point ends the last bin.
    std::vector<double> rate = std::move(load->busiest);
    rate.push_back(0);
    const auto size = static_cast<int>(rate.size());
    const auto pointAt = [rate = std::move(rate), bin = load->bin](int index) {
        return Point{index * bin, rate[index]};
    };
    return Trace{.curves = {Curve(size, pointAt, Curve::Shape::Steps)},
                 .figures = {{Tr::tr("Peak retries a second"),
                              markSampled(formatCount(load->peakRate), isSampled)},
                             {Tr::tr("Peak at"), exactDuration(load->peakTime)}},
                 .reading = answer.reading,
                 .records = answer.records,
                 .isSampled = isSampled,
                 .peak = Point{load->peakTime + load->peakWidth / 2, load->peakRate}};
}

Plot frameLoad(const View::Policies&, const Question&, const Scenario& scenario,
               const ChartOptions&)
{
    Panel panel{.y = {Tr::tr("Retries a second"), Quantity::Count},
                .line = Tr::tr("expected, in the busiest second of each step"),
                .negligible = 1};
    if (scenario.bin > 0) {
        panel.line = Tr::tr("expected, in bins of %1").arg(formatDuration(*scenario.bin));
        panel.negligible = 1 / *scenario.bin;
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
            .tab = Tab::Server,
            .title = Tr::tr("Load"),
            .purpose = Tr::tr("How hard do clients that fail together hit a server that is down?"),
            .inputs = {"clients", "outage", "bin"},
            .ask = askLoad,
            .trace = traceLoad,
            .frame = frameLoad};
}

} // namespace retryscope
