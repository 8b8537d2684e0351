#include "plotter.h"

#include "core/base/tr.h"
#include "core/base/workers.h"
#include "core/plot/fit.h"
#include "core/plot/views.h"
#include "core/schedule/summary.h"
#include "core/text/plain_text.h"

namespace retryscope {
namespace {

/// `effort` for one of `count` equal parts of the work.
Effort partOf(Effort effort, qsizetype index, qsizetype count)
{
    if (effort.progress) {
        effort.progress = [whole = effort.progress, index, count](double share) {
            whole((static_cast<double>(index) + share) / static_cast<double>(count));
        };
    }
    return effort;
}

Trace labelled(Trace trace, const Scheduled& policy)
{
    const Entry& entry = policy.entry;
    if (trace.name.isEmpty())
        trace.name = printable(entry.policy.name);
    trace.style = entry.style;
    trace.entry = entry.id;
    if (trace.summary.isEmpty())
        trace.summary = describeEnding(entry.policy, *policy.schedule);
    trace.settings = printable(describeSettings(entry.policy));
    return trace;
}

void addFindings(Plot& plot, const Result<Findings>& findings, const QList<Scheduled>& policies)
{
    if (!findings) {
        plot.problems << findings.error();
        return;
    }
    for (qsizetype i = 0; i < findings->traces.size(); ++i)
        plot.traces << labelled(findings->traces[i], policies[i]);
    plot.headline = findings->headline;
    plot.advice << findings->advice;
}

/// Only the first, since the others would mostly repeat it.
void addDiagnosis(Plot& plot, const QList<Scheduled>& policies)
{
    for (const Trace& trace : std::as_const(plot.traces)) {
        for (const Scheduled& policy : policies) {
            if (!trace.diagnosis || policy.entry.id != trace.entry)
                continue;
            plot.advice.prepend({policy.entry, *trace.diagnosis});
            if (plot.traces.size() > 1)
                plot.advice.first().warning.message.prepend(trace.name + ": ");
            return;
        }
    }
}

void addRun(Plot& plot, const View& view, const PlotRequest& request)
{
    if (!request.run || !view.run)
        return;
    for (const auto& [entry, schedule] : request.policies) {
        if (entry.id == request.runEntry) {
            plot.traces.append({.name = Tr::tr("One run of %1").arg(printable(entry.policy.name)),
                                .style = entry.style,
                                .curves = view.run(*request.run, *schedule),
                                .isRun = true});
        }
    }
}

} // namespace

Result<Plot> Plotter::plot(const PlotRequest& request, const Effort& effort)
{
    const QList<Scheduled>& policies = request.policies;
    const Result<View> view = findView(request.chart.view);
    RETURN_IF_ERROR(view);
    forgetAllBut(policies);

    const Question question = view->ask ? view->ask(policies, request.scenario)
                                        : Question{onlyFields(request.scenario, view->inputs)};
    Plot plot = view->frame(policies, question, request.scenario, request.chart);
    if (!policies.isEmpty() &&
        (!view->trace || (view->isJoint && view->isJoint(request.scenario)))) {
        addFindings(plot, view->traceAll(policies, question, effort), policies);
    } else {
        for (qsizetype i = 0; i < policies.size() && !effort.stop.stop_requested(); ++i) {
            const Result<Trace> trace = traceOf(*view, policies[i], question, request.scenario,
                                                partOf(effort, i, policies.size()));
            if (trace)
                plot.traces << labelled(*trace, policies[i]);
            else
                plot.problems << trace.error().in(policies[i].entry.policy.name);
        }
    }
    if (effort.stop.stop_requested())
        return Error::cancelled();
    addDiagnosis(plot, policies);
    addRun(plot, *view, request);
    return fitted(std::move(plot), request.chart.scale);
}

Result<Trace> Plotter::traceOf(const View& view, const Scheduled& policy, const Question& question,
                               const Scenario& scenario, const Effort& effort)
{
    const std::pair key{policy.schedule, view.id};
    const int maxRuns = effort.maxRuns.value_or(std::numeric_limits<int>::max());
    Memory memory = m_memories[key];
    QList<std::function<void()>> jobs;
    if (memory.question != question || memory.maxRuns < maxRuns) {
        std::tie(memory.question, memory.maxRuns) = std::tuple(question, maxRuns);
        jobs << [&] { memory.trace = view.trace(policy, question, effort); };
    }
    if (view.annotate && memory.annotatedFor != scenario) {
        memory.annotatedFor = scenario;
        jobs << [&] { memory.annotation = view.annotate(policy, scenario, effort); };
    }
    forEachOnCores(jobs.size(), jobs.size(), [&](qsizetype job) { jobs.at(job)(); });
    if (effort.stop.stop_requested())
        return Error::cancelled();
    m_memories[key] = memory;
    RETURN_IF_ERROR(memory.trace);
    RETURN_IF_ERROR(memory.annotation);
    if (!memory.annotation->figures.isEmpty()) {
        memory.trace->figures = memory.annotation->figures;
        memory.trace->reading = memory.annotation->reading;
        memory.trace->records = memory.annotation->records;
    }
    return memory.trace;
}

void Plotter::forgetAllBut(const QList<Scheduled>& policies)
{
    std::erase_if(m_memories, [&](const auto& memory) {
        return std::ranges::find(policies, memory.first.first, &Scheduled::schedule) ==
               policies.end();
    });
}

} // namespace retryscope
