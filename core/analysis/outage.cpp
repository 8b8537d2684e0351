#include "outage.h"

#include "core/analysis/outlasting.h"
#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/engine/tally.h"

#include <algorithm>

namespace retryscope {
namespace {

/// One length's share of a walk.
struct Watch {
    double length;
    Outlasting outlasting;
    Tally lag = {};

    void follow(const Walk& walk)
    {
        outlasting.follow(walk, [this](const Piece& start) {
            const auto lagOf = [this](double time) {
                return time > tieAbove(length) ? time - length : 0;
            };
            lag.add({lagOf(start.low), lagOf(start.high), start.mass, start.count});
        });
    }
};

struct Outages {
    std::vector<Outage> answered;
    std::optional<Error> rest; ///< Why the other lengths have no answer.
};

Result<Outages> outagesOf(const Engine& engine, std::span<const double> lengths,
                          Detail::Level level)
{
    if (lengths.front() < 0 || lengths.back() > limits::seconds)
        return Error{Tr::tr("The length of an outage must be from 0 to 1e15 s.")};
    const Policy& policy = engine.policy();
    std::vector<Watch> watches;
    for (const double length : lengths)
        watches.push_back({length, {policy, tieBelow(length)}});
    const double end = std::min(tieBelow(lengths.back()), pastDeadline(policy));
    const std::unique_ptr<Walk> walk = engine.walk({level, end});
    const Result<Arrival> arrival = walkTo(engine, *walk, end, [&] {
        for (Watch& watch : watches)
            watch.follow(*walk);
        return true;
    });
    if (!arrival)
        return arrival.error();

    Outages outages{.rest = unanswerable(*arrival)};
    for (const Watch& watch : watches) {
        if (outages.rest && watch.outlasting.pending() > 1e-9)
            break;
        // With neither limit nor deadline, the few runs that were left behind get there too.
        const bool sure = !policy.retries && !policy.deadline && *arrival != Arrival::CutShort;
        const double chance = sure ? 1 : watch.outlasting.chance();
        outages.answered.push_back({chance, chance > 0 ? watch.lag.stats() : std::nullopt,
                                    watch.outlasting.failedRetries(), walk->paths()});
    }
    return outages;
}

} // namespace

Result<Outage> computeOutage(const Policy& policy, double length, const std::stop_token& stop)
{
    return Engine::ask(policy, stop, [&](const Engine& engine) -> Result<Outage> {
        const Result<Outages> outages = outagesOf(engine, {&length, 1}, Detail::Level::Chances);
        if (!outages || outages->answered.empty())
            return outages ? *outages->rest : outages.error();
        return outages->answered.front();
    });
}

Result<std::vector<Outage>> computeOutages(const Policy& policy, std::span<const double> lengths,
                                           const std::stop_token& stop)
{
    return Engine::ask(policy, stop, [&](const Engine& engine) -> Result<std::vector<Outage>> {
        if (lengths.empty())
            return std::vector<Outage>();
        Result<Outages> outages = outagesOf(engine, lengths, Detail::Level::Sketch);
        if (!outages || outages->answered.empty())
            return outages ? *outages->rest : outages.error();
        return std::move(outages->answered);
    });
}

} // namespace retryscope
