#include "core/analysis/goals.h"
#include "core/base/tr.h"
#include "core/plot/ticks.h"
#include "core/plot/view.h"

#include <algorithm>

namespace retryscope {
namespace {

/// When the run gives up, counted from the first failure as the marks are.
std::optional<double> endOf(const Scheduled& policy)
{
    const std::optional<Stats>& end = policy.schedule->givesUpAfter;
    return end ? std::optional(std::max(0.0, end->avg - policy.entry.policy.attemptLength()))
               : std::nullopt;
}

Result<Trace> traceTimeline(const Scheduled& policy, const Question&, const Effort&)
{
    std::vector<Mark> marks{{.number = 1}};
    for (const Row& row : policy.schedule->rows) {
        if (row.reach == 0)
            break;
        const Stats& time = row.cumulative;
        marks.push_back({time.avg,
                         {time.min, time.max},
                         {time.p05, time.p95},
                         std::ssize(marks) + 1,
                         row.reach < 0.5 ? Mark::Kind::Unlikely : Mark::Kind::Attempt});
    }
    return Trace{.curves = {Curve()},
                 .marks = std::make_shared<const std::vector<Mark>>(std::move(marks)),
                 .givesUp = endOf(policy),
                 .isSampled = !policy.schedule->isExact()};
}

Plot frameTimeline(const View::Policies& policies, const Question&, const Scenario& scenario,
                   const ChartOptions& chart)
{
    Plot plot{Tr::tr("When each attempt is made"),
              {Tr::tr("Time since the first failure"), Quantity::Duration},
              {{.y = {Tr::tr("One mark for each attempt")},
                .inner = Tr::tr("p05 to p95"),
                .outer = Tr::tr("min to max"),
                .hasLanes = true,
                .showsGivingUp = true}}};
    if (scenario.outage)
        plot.rules.append(outageRule(*scenario.outage));
    for (const Goal& goal : goalsIn(policies, Goal::Kind::Within))
        plot.rules.append({Rule::Kind::Upright, goal.value, describeGoal(goal), {}, true});

    Range times;
    double earliestTypical = infinity;
    for (const Scheduled& policy : policies) {
        const std::vector<Row>& rows = policy.schedule->rows;
        const auto first =
            std::ranges::find_if(rows, [](const Row& row) { return row.cumulative.avg > 0; });
        const auto end =
            std::ranges::partition_point(rows, [](const Row& row) { return row.reach > 0; });
        if (first >= end)
            continue;
        times.include(
            {first->cumulative.avg, std::max(end[-1].cumulative.max, endOf(policy).value_or(0))});
        earliestTypical = std::min(earliestTypical, first[(end - first) / 3].cumulative.avg);
    }
    for (const Rule& rule : std::as_const(plot.rules))
        times.high = std::max(times.high, rule.value);
    // Auto picks a log axis if a third of some policy's attempts would lie in the first 1% of a
    // linear one.
    const bool wantsLog =
        chart.scale == Scale::Auto ? earliestTypical < times.high / 100 : chart.scale == Scale::Log;
    if (wantsLog && !times.isEmpty()) {
        plot.x.knee = roundBelow(std::min(times.low, times.high / 10), Quantity::Duration);
        plot.x.range = {0, roundAbove(times.high, Quantity::Duration)};
    }
    return plot;
}

} // namespace

View timelineView()
{
    return {.id = "timeline",
            .title = Tr::tr("Timeline"),
            .purpose = Tr::tr("Where does each attempt fall on one time axis?"),
            .inputs = {"outage"},
            .x = View::Meaning::OutageEnd,
            .trace = traceTimeline,
            .frame = frameTimeline};
}

} // namespace retryscope
