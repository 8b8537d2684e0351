#include "core/base/tr.h"
#include "core/plot/view.h"
#include "core/report/chain_report.h"

namespace retryscope {
namespace {

/// Adds the attempts of `layer` as marks. Each run stays in one row: the first that is free, or
/// else the one that becomes free soonest.
void addLane(Trace& trace, const Chain& chain, qsizetype layer, double horizon)
{
    constexpr std::size_t mostRows = 12;
    using enum Mark::Kind;
    std::vector<double> runEnds(chain.example.size() + 1);
    for (const chain::Attempt& attempt : chain.example) {
        runEnds.resize(std::max<std::size_t>(runEnds.size(), attempt.run + 1));
        runEnds[attempt.run] = attempt.end;
    }
    std::vector<int> runRows(runEnds.size(), -1);
    std::vector<double> rowEnds;
    std::vector<Mark> marks;
    for (const chain::Attempt& attempt : chain.example) {
        if (attempt.layer != layer)
            continue;
        int& row = runRows[attempt.run];
        if (row < 0) {
            auto free =
                std::ranges::find_if(rowEnds, [&](double end) { return end <= attempt.start; });
            if (free == rowEnds.end())
                free = rowEnds.size() < mostRows ? rowEnds.insert(free, 0)
                                                 : std::ranges::min_element(rowEnds);
            *free = runEnds[attempt.run];
            row = static_cast<int>(free - rowEnds.begin());
        }
        const Range span{attempt.start, std::min(attempt.end, horizon)};
        const bool timedOut = attempt.state == chain::Attempt::State::Abandoned;
        marks.push_back({attempt.start, span, span, std::ssize(marks) + 1,
                         attempt.isOrphan ? Orphan
                         : timedOut       ? TimedOut
                                          : Attempt,
                         row});
    }
    trace.marks = std::make_shared<const std::vector<Mark>>(std::move(marks));
    trace.markRows = std::max(1, static_cast<int>(rowEnds.size()));
}

/// Where to stop drawing an attempt that never ends.
double horizonOf(const Chain& chain)
{
    double last = 0;
    for (const chain::Attempt& attempt : chain.example)
        last = std::max(last, attempt.end < infinity ? attempt.end : attempt.start);
    return last > 0 ? 1.1 * last : 1;
}

Result<Findings> traceChain(const View::Policies& policies, const Question& question,
                            const Effort& effort)
{
    const QList<Policy> layers = policiesOf(policies);
    const double attempts = effort.maxRuns ? 5e3 * *effort.maxRuns : ChainEffort().attempts;
    const Result<ChainStudy> study = studyChain(layers, {attempts, true, effort.stop});
    RETURN_IF_ERROR(study);
    const auto hanging = std::ranges::find(study->cases, infinity, &Chain::callTime);
    const Chain& shown =
        question.scenario.hangs && hanging != study->cases.end() ? *hanging : study->cases.first();
    const double horizon = horizonOf(shown);

    Findings findings{.headline = describeChain(shown)};
    for (qsizetype layer = 0; layer < layers.size(); ++layer) {
        Trace trace{
            .curves = {Curve()},
            .figures = {{Tr::tr("Attempts in all"), countText(shown.layers[layer].attempts)},
                        {Tr::tr("After the caller left"), countText(shown.layers[layer].orphans)}},
            .reading = layerReading(*study, layer),
            .records = layerRecords(*study, layer),
            .isSampled = shown.paths > 0};
        addLane(trace, shown, layer, horizon);
        if (layer == 0 && shown.exampleEnd < infinity)
            trace.givesUp = shown.exampleEnd;
        findings.traces << trace;
    }
    for (const auto& [layer, warning] : study->misfits)
        findings.advice << Advice{policies[layer].entry, warning};
    return findings;
}

Plot frameChain(const View::Policies& policies, const Question&, const Scenario& scenario,
                const ChartOptions&)
{
    const double callTime = scenario.hangs       ? infinity
                            : policies.isEmpty() ? 0
                                                 : policies.last().entry.policy.attemptTime;
    return {Tr::tr("One request, if the dependency %1").arg(describeDependency(callTime)),
            {Tr::tr("Time since the request"), Quantity::Duration},
            {{.y = {Tr::tr("Attempts of each layer")},
              .hasLanes = true,
              .showsGivingUp = true,
              .key = Tr::tr("◂ timed out · ▨ caller has left")}}};
}

} // namespace

View chainView()
{
    return {.id = "chain",
            .tab = Tab::Chain,
            .title = Tr::tr("Chain"),
            .purpose = Tr::tr("What does one request do when each policy calls the one below it?"),
            .inputs = {"hangs"},
            .traceAll = traceChain,
            .frame = frameChain,
            .isSampled = true};
}

} // namespace retryscope
