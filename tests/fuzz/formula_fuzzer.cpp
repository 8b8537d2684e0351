#include "core/analysis/outage.h"
#include "core/analysis/run.h"
#include "core/base/ties.h"
#include "core/policy/recipe.h"
#include "core/schedule/schedule.h"
#include "fuzz.h"

using namespace retryscope;

void fuzz(const QString& text)
{
    Policy policy{.formula = text, .retries = 3};
    policy.parameters << makeParameter("cap", Parameter::Kind::Duration, 60);
    if (const Result<Policy> jittered = withJitter(policy, Jitter::Full); !jittered)
        requireUseful(jittered.error(), text);
    const Result<Schedule> schedule = computeSchedule(policy);
    if (!schedule)
        return requireUseful(schedule.error(), text);

    const Result<Run> run = rollRun(policy, 1, defaultRows);
    for (std::size_t i = 0; i < schedule->rows.size(); ++i) {
        const Stats time = schedule->rows[i].cumulative;
        const double slack = 1e-6 * time.max + 1e-9;
        require(0 <= time.min && time.min <= time.avg + slack && time.avg <= time.max + slack,
                "avg lies from min to max");
        require(time.min <= time.p05 && time.p99 <= time.max, "percentiles lie from min to max");
        if (run && i < run->retries.size() && schedule->isExact()) {
            const double rolled = run->retries[i].cumulative;
            require(time.min - slack <= rolled && rolled <= time.max + slack,
                    "a run lies from min to max");
        }
    }
    constexpr double length = 5;
    const Result<Outage> outage = computeOutage(policy, length);
    if (!outage)
        return;
    require(outage->outlasts >= 0 && outage->outlasts <= 1, "a chance is from 0 to 1");
    if (!run || outage->paths > 0 || schedule->cut)
        return;
    const auto first = std::ranges::find_if(
        run->retries, [](const auto& retry) { return retry.cumulative >= tieBelow(length); });
    if (first != run->retries.end()) {
        const double lag = first->cumulative - length;
        const double slack = 1e-3 * schedule->rows.back().cumulative.max;
        require(outage->lag && outage->lag->min - slack <= lag && lag <= outage->lag->max + slack,
                "a run's lag lies from min to max");
    }
}
