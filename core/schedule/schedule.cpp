#include "schedule.h"

#include "core/base/tr.h"
#include "core/schedule/ending.h"
#include "core/schedule/warnings.h"

namespace retryscope {
namespace {

/// Code that retries for ever overflows sooner or later, whether or not that row is listed.
std::optional<Cut> overflowAhead(const Engine& engine)
{
    constexpr int horizon = 1'100; // Past it even a double cannot hold 2**n.
    const QString& formula = engine.policy().formula;
    if (!formula.contains("int32") && !formula.contains("int64"))
        return {};
    const std::unique_ptr<Walk> walk = engine.walk({});
    while (walk->retry() < horizon && isMade(walk->advance())) {
    }
    return walk->cut() && walk->cut()->cause == Step::Overflow ? walk->cut() : std::nullopt;
}

Result<Schedule> scheduleOf(const Engine& engine, int rows)
{
    Schedule schedule;
    schedule.rows.reserve(rows);
    const std::unique_ptr<Walk> walk = engine.walk({Detail::Level::Quantiles});

    while (walk->retry() < rows && !walk->cut()) {
        const Result<Step> step = walk->advance();
        if (!step)
            return step.error();
        if (*step == Step::Made) {
            schedule.rows.push_back({walk->delay(), walk->cumulative()});
            schedule.rows.back().cumulative.setPercentiles(walk->percentiles());
        }
    }
    schedule.paths = walk->paths();
    schedule.cut = walk->cut();
    if (!schedule.cut && !engine.policy().retries && !engine.policy().deadline)
        schedule.cut = overflowAhead(engine);
    if (const Status status = computeEnding(engine, schedule); !status)
        return status.error();
    schedule.warnings = findWarnings(engine, schedule);
    return schedule;
}

} // namespace

Result<Schedule> computeSchedule(const Policy& policy, int unlimitedRows,
                                 const std::stop_token& stop)
{
    if (unlimitedRows < 0 || unlimitedRows > limits::retries)
        return Error{Tr::tr("Rows must be from 0 to the limit of 100,000.")};
    return Engine::ask(policy, stop, [&](const Engine& engine) {
        return scheduleOf(engine, policy.retries.value_or(unlimitedRows));
    });
}

} // namespace retryscope
