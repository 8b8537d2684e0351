#include "ending.h"

#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/engine/passage.h"
#include "core/engine/tally.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

/// How runs end when every attempt fails.
struct Ending {
    std::vector<double> inTime; ///< The chance that each retry starts by the deadline.
    std::optional<Stats> givesUpAfter = {};
    std::optional<Cut> cut = {}; ///< Only if it comes while runs are still going.
};

Ending withoutDeadline(const Policy& policy, const Schedule& schedule)
{
    // Unlimited retries never end, however many of them are listed.
    Ending ending{.inTime = std::vector<double>(schedule.rows.size(), 1),
                  .cut = policy.retries ? schedule.cut : std::nullopt};
    if (policy.retries && !schedule.cut)
        ending.givesUpAfter = schedule.rows.empty()
                                  ? Stats{}.shifted(policy.attemptTime)
                                  : schedule.rows.back().cumulative.shifted(2 * policy.attemptTime);
    return ending;
}

Result<Ending> withDeadline(const Engine& engine)
{
    const Policy& policy = engine.policy();
    const double late = pastDeadline(policy);
    const std::unique_ptr<Walk> walk = engine.walk({Detail::Level::Chances, late});
    Ending ending;
    Tally lastStarts;
    const auto addStart = [&](Piece piece, double mass) {
        const double deadline = *policy.deadline - policy.attemptTime;
        lastStarts.add(
            {std::min(piece.low, deadline), std::min(piece.high, deadline), mass, piece.count});
    };
    const Result<Arrival> arrival = walkTo(engine, *walk, late, [&] {
        ending.inTime.push_back(walk->chanceBelow(late));
        walk->crossings(
            late, [&](const Piece& before, const Piece& after) { addStart(before, after.mass); });
        return true;
    });
    if (!arrival)
        return arrival.error();
    if (*arrival == Arrival::PastLimit)
        return unanswerable(*arrival)->in(Tr::tr("deadline"));
    if (*arrival == Arrival::OutOfRetries)
        walk->piecesBelow(late, [&](const Piece& piece) { addStart(piece, piece.mass); });
    if (*arrival == Arrival::CutShort)
        ending.cut = walk->cut();
    if (const std::optional<Stats> stats = lastStarts.stats();
        stats && !ending.cut && *arrival != Arrival::Never)
        ending.givesUpAfter = stats->shifted(2 * policy.attemptTime);
    return ending;
}

} // namespace

Status computeEnding(const Engine& engine, Schedule& schedule)
{
    const Policy& policy = engine.policy();
    const double late = pastDeadline(policy);
    const bool allInTime =
        !policy.deadline ||
        (policy.retries && (schedule.rows.empty() || schedule.rows.back().cumulative.max < late));
    const Result<Ending> ending =
        allInTime ? withoutDeadline(policy, schedule) : withDeadline(engine);
    if (!ending)
        return ending.error();

    const double failure = 1 - policy.success;
    double allFail = failure; // Of the attempts before the retry in hand.
    double inTime = 1;
    Sum attempts;
    Sum givesUp;
    attempts.add(1);
    for (std::size_t i = 0; i < std::max(ending->inTime.size(), schedule.rows.size()); ++i) {
        const bool listed = i < schedule.rows.size();
        const bool possible = listed && schedule.rows[i].cumulative.min < late;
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
    if (ending->givesUpAfter) {
        schedule.giveUpProbability = policy.success == 0 ? 1 : givesUp.value();
        schedule.expectedAttempts = attempts.value();
    } else if (!ending->cut) {
        schedule.giveUpProbability = 0;
        if (policy.success > 0)
            schedule.expectedAttempts = 1 / policy.success;
    }
    return done;
}

} // namespace retryscope
