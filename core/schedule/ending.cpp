#include "ending.h"

#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/engine/endings.h"
#include "core/engine/passage.h"
#include "core/engine/tally.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace retryscope {
namespace {

struct Ending {
    std::vector<double> inTime; ///< The chance that each retry is made, if all attempts fail.
    std::optional<Stats> givesUpAfter = {};
    std::optional<Cut> cut = {}; ///< Only if it comes while runs are still going.
};

/// The ending that the rows alone give, if no deadline interferes.
Ending fromRows(const Timing& timing, const Schedule& schedule)
{
    // Unlimited retries never end, however many of them are listed.
    Ending ending{.inTime = std::vector<double>(schedule.rows.size(), 1),
                  .cut = timing.retries ? schedule.cut : std::nullopt};
    if (!timing.retries || timing.hangs || schedule.cut)
        return ending;
    ending.givesUpAfter = schedule.lastWait ? schedule.lastWait->cumulative.shifted(timing.attempt)
                          : schedule.rows.empty()
                              ? Stats{}.shifted(timing.attempt)
                              : schedule.rows.back().cumulative.shifted(2 * timing.attempt);
    return ending;
}

Result<Ending> endingOf(const Engine& engine, const Schedule& schedule)
{
    const Timing& timing = engine.timing();
    const Ending plain = fromRows(timing, schedule);
    const bool isCutOff =
        timing.cuts && plain.givesUpAfter && plain.givesUpAfter->max > timing.deadline;
    if (timing.hangs || timing.deadline == infinity ||
        (plain.givesUpAfter && !isCutOff && makesEveryRetry(timing, schedule)))
        return plain;

    Tally times;
    Result<Endings> endings = visitEndings(engine, [&](const Piece& time) { times.add(time); });
    RETURN_IF_ERROR(endings);
    if (endings->arrival == Arrival::PastLimit)
        return unanswerable(endings->arrival)->in(Tr::tr("deadline"));
    const bool ends = !endings->cut && endings->arrival != Arrival::Never;
    return Ending{std::move(endings->inTime), ends ? times.stats() : std::nullopt, endings->cut};
}

} // namespace

Stats decidingTime(const Timing& timing, const std::vector<Row>& rows, std::size_t index)
{
    if (!timing.looksBack)
        return rows[index].cumulative;
    return index == 0 ? Stats{}.shifted(-timing.attempt) : rows[index - 1].cumulative;
}

bool makesEveryRetry(const Timing& timing, const Schedule& schedule)
{
    const std::vector<Row>& rows = schedule.rows;
    return timing.retries == std::ssize(rows) &&
           (rows.empty() || decidingTime(timing, rows, rows.size() - 1).max < timing.late());
}

Status computeEnding(const Engine& engine, Schedule& schedule)
{
    const Policy& policy = engine.policy();
    const Timing& timing = engine.timing();
    const Result<Ending> ending = endingOf(engine, schedule);
    RETURN_IF_ERROR(ending);

    const double failure = 1 - policy.success;
    double allFail = failure; // Of the attempts before the retry in hand.
    double inTime = 1;
    Sum attempts;
    Sum givesUp;
    attempts.add(1);
    for (std::size_t i = 0; i < std::max(ending->inTime.size(), schedule.rows.size()); ++i) {
        const bool listed = i < schedule.rows.size();
        const bool possible = listed && decidingTime(timing, schedule.rows, i).min < timing.late();
        const double chance = std::min(inTime, i < ending->inTime.size() ? ending->inTime[i]
                                               : possible                ? inTime
                                                                         : 0);
        givesUp.add(allFail * (inTime - chance));
        if (listed)
            schedule.rows[i].reach = allFail * chance;
        attempts.add(i < ending->inTime.size() ? allFail * chance : 0);
        inTime = chance;
        allFail *= failure;
    }
    givesUp.add(allFail * inTime);

    if (!schedule.cut)
        schedule.cut = ending->cut;
    schedule.givesUpAfter = ending->givesUpAfter;
    if (!ending->givesUpAfter && !ending->cut && !timing.hangs)
        schedule.spinsUntil = policy.deadline;
    if (ending->givesUpAfter || timing.hangs)
        schedule.attemptsIfAllFail = 1 + std::reduce(ending->inTime.begin(), ending->inTime.end());
    if (ending->givesUpAfter) {
        schedule.giveUpProbability = policy.success == 0 ? 1 : givesUp.value();
        schedule.expectedAttempts = attempts.value();
    } else if (!ending->cut) {
        schedule.giveUpProbability = 0;
        if (policy.success > 0 || timing.hangs)
            schedule.expectedAttempts = timing.hangs ? 1 : 1 / policy.success;
    }
    return done;
}

} // namespace retryscope
