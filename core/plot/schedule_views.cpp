#include "core/analysis/goals.h"
#include "core/base/tr.h"
#include "core/plot/view.h"

/// The views that read a schedule's rows, retry by retry.
namespace retryscope {
namespace {

using Reading = Point (*)(const Row&);

Point cumulativeOf(const Row& row)
{
    const Stats& time = row.cumulative;
    return {.y = time.avg, .inner = {time.p05, time.p95}, .outer = {time.min, time.max}};
}

Point delayOf(const Row& row)
{
    return {.y = row.delay.avg, .outer = {row.delay.min, row.delay.max}};
}

Point spreadOf(const Row& row)
{
    const Stats& time = row.cumulative;
    if (time.min == time.max)
        return {};
    return {.inner = {time.p05 - time.avg, time.p95 - time.avg},
            .outer = {time.min - time.avg, time.max - time.avg}};
}

Curve curveOf(const std::shared_ptr<const Schedule>& schedule, Reading read)
{
    return {static_cast<int>(schedule->rows.size()), [schedule, read](int index) {
                Point point = read(schedule->rows[index]);
                point.x = index + 1;
                return point;
            }};
}

template <Reading... readings>
Result<Trace> traceRows(const Scheduled& policy, const Question&, const Effort&)
{
    const std::vector<Row>& rows = policy.schedule->rows;
    const auto unreached =
        std::ranges::partition_point(rows, [](const Row& row) { return row.reach > 0; });
    return Trace{.curves = {curveOf(policy.schedule, readings)...},
                 .isSampled = !policy.schedule->isExact(),
                 .reached = unreached == rows.end()
                                ? infinity
                                : static_cast<double>(unreached - rows.begin())};
}

using RunReading = double (*)(const Run::Retry&, const Row&);

double runCumulative(const Run::Retry& retry, const Row&)
{
    return retry.cumulative;
}

double runDelay(const Run::Retry& retry, const Row&)
{
    return retry.delay;
}

double runSpread(const Run::Retry& retry, const Row& row)
{
    return row.cumulative.min == row.cumulative.max ? 0 : retry.cumulative - row.cumulative.avg;
}

template <RunReading... readings>
QList<Curve> traceRun(const Run& run, const Schedule& schedule)
{
    QList<Curve> curves;
    for (const RunReading read : {readings...}) {
        std::vector<Point> points;
        for (std::size_t i = 0; i < std::min(run.retries.size(), schedule.rows.size()); ++i)
            points.push_back({static_cast<double>(i + 1), read(run.retries[i], schedule.rows[i])});
        curves.append(Curve(std::move(points)));
    }
    return curves;
}

Axis retryAxis()
{
    return {Tr::tr("Retry"), Quantity::Whole};
}

bool hasJitter(const View::Policies& policies)
{
    return std::ranges::any_of(policies, [](const Scheduled& policy) {
        const std::vector<Row>& rows = policy.schedule->rows;
        return !rows.empty() && rows.back().cumulative.min < rows.back().cumulative.max;
    });
}

/// Whether some policy's jitter is too small beside its total to be seen, such as hours on weeks.
/// With many policies there is no such panel, because their spreads would hide each other.
bool needsSpreadPanel(const View::Policies& policies)
{
    constexpr int mostSpreads = 4;
    return policies.size() <= mostSpreads &&
           std::ranges::any_of(policies, [](const Scheduled& policy) {
               const std::vector<Row>& rows = policy.schedule->rows;
               const Stats last = rows.empty() ? Stats{} : rows.back().cumulative;
               return last.min < last.max && last.max - last.min < 0.1 * last.avg;
           });
}

/// The lines of the goals of these `kinds`, and of any limit on calls.
QList<Rule> goalRules(const View::Policies& policies, const QList<Goal::Kind>& kinds)
{
    QList<Rule> rules;
    for (const Goal::Kind kind : kinds) {
        for (const Goal& goal : goalsIn(policies, kind))
            rules.append({Rule::Kind::Limit, goal.value, describeGoal(goal), {}, true});
    }
    for (const Goal& goal : goalsIn(policies, Goal::Kind::MaxCalls))
        rules.append({Rule::Kind::Upright, goal.value - 1, describeGoal(goal), {}, true});
    return rules;
}

/// Policies that share a deadline share its line.
QList<Rule> deadlinesOf(const View::Policies& policies)
{
    QList<Rule> rules;
    for (const auto& [entry, schedule] : policies) {
        const Policy& policy = entry.policy;
        if (!policy.deadline)
            continue;
        // A deadline counts from the first attempt's start, and cumulative time from its end.
        const double time = *policy.deadline - policy.attemptLength();
        if (const auto same = std::ranges::find(rules, time, &Rule::value); same != rules.end())
            same->style.reset();
        else if (time >= 0)
            rules.append({Rule::Kind::Limit, time,
                          Tr::tr("Deadline of %1").arg(formatDuration(*policy.deadline)),
                          entry.style});
    }
    return rules;
}

Plot frameCumulative(const View::Policies& policies, const Question&, const Scenario&,
                     const ChartOptions& chart)
{
    Plot plot{Tr::tr("When each retry starts"),
              retryAxis(),
              {{.y = {Tr::tr("Time since the first failure"), Quantity::Duration}}},
              goalRules(policies, {Goal::Kind::Outlast, Goal::Kind::Within}) +
                  deadlinesOf(policies)};
    if (!hasJitter(policies))
        return plot;
    Panel& time = plot.panels.first();
    time.line = Tr::tr("avg");
    time.inner = Tr::tr("p05 to p95");
    time.outer = Tr::tr("min to max");
    if (chart.spread.value_or(needsSpreadPanel(policies)))
        plot.panels.append({.y = {Tr::tr("Spread around avg"), Quantity::Offset},
                            .weight = 0.36,
                            .line = Tr::tr("min and max")});
    return plot;
}

Plot frameDelay(const View::Policies& policies, const Question&, const Scenario&,
                const ChartOptions&)
{
    Panel panel{.y = {Tr::tr("Delay"), Quantity::Duration}};
    if (hasJitter(policies)) {
        panel.line = Tr::tr("avg");
        panel.outer = Tr::tr("min to max");
    }
    return {Tr::tr("The wait before each retry"),
            retryAxis(),
            {panel},
            goalRules(policies, {Goal::Kind::MaxWait})};
}

Plot frameSpread(const View::Policies&, const Question&, const Scenario&, const ChartOptions&)
{
    return {Tr::tr("How early or late each retry can start"),
            retryAxis(),
            {{.y = {Tr::tr("Spread around avg"), Quantity::Offset},
              .inner = Tr::tr("p05 to p95"),
              .outer = Tr::tr("min to max")}},
            {},
            {},
            {},
            Tr::tr("No policy has jitter, so every retry starts at a fixed time.")};
}

} // namespace

View cumulativeView()
{
    return {.id = "cumulative",
            .title = Tr::tr("Cumulative"),
            .purpose = Tr::tr("When does each retry start?"),
            .x = View::Meaning::Retry,
            .trace = traceRows<cumulativeOf, spreadOf>,
            .frame = frameCumulative,
            .run = traceRun<runCumulative, runSpread>};
}

View delayView()
{
    return {.id = "delay",
            .title = Tr::tr("Delay"),
            .purpose = Tr::tr("How long is the wait before each retry?"),
            .x = View::Meaning::Retry,
            .trace = traceRows<delayOf>,
            .frame = frameDelay,
            .run = traceRun<runDelay>};
}

View spreadView()
{
    return {.id = "spread",
            .title = Tr::tr("Spread"),
            .purpose = Tr::tr("How far does jitter move each retry from its average?"),
            .x = View::Meaning::Retry,
            .trace = traceRows<spreadOf>,
            .frame = frameSpread,
            .run = traceRun<runSpread>};
}

} // namespace retryscope
