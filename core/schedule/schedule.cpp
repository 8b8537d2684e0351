#include "schedule.h"

#include "core/base/tr.h"
#include "core/presets/settings.h"
#include "core/schedule/code_warnings.h"
#include "core/schedule/ending.h"
#include "core/schedule/warnings.h"

namespace retryscope {
namespace {

Result<Schedule> scheduleOf(const Engine& engine, int unlimitedRows)
{
    const Timing& timing = engine.timing();
    const int rows = timing.hangs ? 0 : timing.retries.value_or(unlimitedRows);
    const bool hasLastWait = timing.waitsAfterLast && timing.retries && !timing.hangs;
    Schedule schedule;
    schedule.rows.reserve(rows);
    const int steps = rows + (hasLastWait ? 1 : 0);
    const std::unique_ptr<Walk> walk =
        engine.walk({.level = Detail::Level::Quantiles, .retries = steps});

    while (walk->retry() < steps && !walk->cut()) {
        const Result<Step> step = walk->advance();
        RETURN_IF_ERROR(step);
        if (*step == Step::Made) {
            Row& row =
                walk->retry() > rows ? schedule.lastWait.emplace() : schedule.rows.emplace_back();
            row = {walk->delay(), walk->cumulative()};
            row.cumulative.setPercentiles(walk->percentiles());
        }
    }
    schedule.paths = walk->paths();
    schedule.isStopCertain = !timing.stop || timing.stop->isCertain;
    schedule.cut = walk->cut();
    if (!schedule.cut && timing.isEndless() && !timing.hangs)
        schedule.cut = cutAhead(engine);
    RETURN_IF_ERROR(computeEnding(engine, schedule));
    schedule.warnings = findWarnings(engine, schedule);
    return schedule;
}

} // namespace

Result<Schedule> computeSchedule(const Policy& policy, int unlimitedRows,
                                 const std::stop_token& stop)
{
    if (unlimitedRows < 0 || unlimitedRows > limits::retries)
        return Error{Tr::tr("Rows must be from 0 to the limit of 100,000.")};
    Result<Schedule> schedule = Engine::ask(
        policy, stop, [&](const Engine& engine) { return scheduleOf(engine, unlimitedRows); });
    if (schedule && schedule->givesUpAfter && policy.timeout && policy.attemptTime == 0) {
        // A library's limit can depend on how long attempts take, or be refused for it.
        const Result<Policy> timingOut = setField(policy, "attempt_time", "hang");
        if (!timingOut || !checkSupported(*timingOut))
            return schedule;
        const Result<Schedule> slowest = computeSchedule(*timingOut, 0, stop);
        RETURN_IF_ERROR(slowest);
        schedule->givesUpAfterTimeouts = slowest->givesUpAfter;
        schedule->isStopCertain &= slowest->isStopCertain;
    }
    return schedule;
}

} // namespace retryscope
