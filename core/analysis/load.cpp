#include "load.h"

#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/engine/passage.h"
#include "core/schedule/schedule.h"
#include "core/text/format.h"
#include "core/text/round_values.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

/// The latest that a retry can start. For a policy that never gives up, nothing, unless `orTypical`
/// allows the usual start of the last row that a table would list.
Result<std::optional<double>> lastRetry(const Engine& engine, bool orTypical)
{
    const Policy& policy = engine.policy();
    const Timing& timing = engine.timing();
    if (timing.mostRetries() == 0)
        return std::optional(0.0);
    if (timing.looksBack) {
        const Result<Schedule> schedule = computeSchedule(policy, 0);
        if (schedule && schedule->givesUpAfter)
            return std::optional(schedule->givesUpAfter->max - 2 * timing.attempt);
    }
    const double latest = timing.deadline - timing.attempt;
    if (!timing.retries && (policy.deadline || !orTypical))
        return policy.deadline ? std::optional(std::max(0.0, latest)) : std::nullopt;
    const std::unique_ptr<Walk> walk = engine.walk({});
    double last = 0;
    while (walk->retry() < timing.retries.value_or(defaultRows) && last < latest) {
        const Result<Step> step = walk->advance();
        RETURN_IF_ERROR(step);
        if (*step != Step::Made)
            break;
        last = timing.retries ? walk->cumulative().max : walk->cumulative().avg;
    }
    return std::optional(std::max(0.0, std::min(last, latest)));
}

/// Adds every retry that is made before `end`. Gives the number of sampled paths.
Result<int> addRetries(const Engine& engine, Bins& bins, double end)
{
    const Timing& timing = engine.timing();
    const double inTime = std::min(end, timing.late());
    const std::unique_ptr<Walk> walk = engine.walk({Detail::Level::Chances, inTime, bins.width()});
    const Result<Arrival> arrival = walkTo(engine, *walk, inTime, [&] {
        walk->addTo(bins, inTime);
        if (timing.looksBack && inTime < end) {
            walk->crossings(inTime, [&](const Piece&, const Piece& late) {
                if (const std::optional<Piece> part = late.within(-infinity, end))
                    bins.add(*part);
            });
        }
        return true;
    });
    RETURN_IF_ERROR(arrival);
    if (const std::optional<Error> error = unanswerable(*arrival))
        return *error;
    return walk->paths();
}

/// Fills in the rates and the peak of `load` from `fine`, whose width divides its bin.
void summarizeBins(Load& load, const Bins& fine, int clients)
{
    const qint64 each = std::llround(load.bin / fine.width());
    const std::vector<Bins::Stretch> stretches = fine.stretches();
    double highest = 0;
    for (const auto& [first, end, chance] : stretches) {
        const double rate = chance * clients / fine.width();
        for (qint64 bin = first / each; bin * each < end; ++bin) {
            const qint64 overlap = std::min(end, (bin + 1) * each) - std::max(first, bin * each);
            load.rate[bin] += rate * static_cast<double>(overlap) / static_cast<double>(each);
            load.busiest[bin] = std::max(load.busiest[bin], rate);
        }
        highest = std::max(highest, chance);
        load.peakRate = std::max(load.peakRate, rate);
    }
    // Bins of a flat top differ by rounding alone, and the first of them is the peak.
    constexpr double flatness = 1e-9;
    const auto peak = std::ranges::find_if(stretches, [&](const Bins::Stretch& stretch) {
        return stretch.chance >= highest * (1 - flatness);
    });
    if (peak != stretches.end())
        load.peakTime = static_cast<double>(peak->first) * fine.width();
}

Result<Load> loadOf(const Engine& engine, const Scenario& scenario, std::optional<double> span)
{
    const Result<std::optional<double>> last =
        scenario.outage ? Result(scenario.outage) : lastRetry(engine, false);
    RETURN_IF_ERROR(last);
    if (!*last)
        return Error{Tr::tr(
            "The clients never give up, so the load has no end. Give the length of the outage.")};
    const double length = **last;
    const auto countOf = [&](double width) {
        return scenario.outage ? std::ceil(tieBelow(length) / width)
                               : std::floor(tieAbove(length) / width) + 1;
    };
    Load load{.bin = scenario.bin.value_or(loadBin(std::max(length, span.value_or(0)))),
              .peakWidth = scenario.bin.value_or(1)};
    if (countOf(load.bin) > limits::loadBins)
        return Error{Tr::tr("Bins of %1 over %2 would pass the limit of 1,000,000 bins.")
                         .arg(formatDuration(load.bin), formatDuration(length))};
    load.rate.resize(static_cast<std::size_t>(countOf(load.bin)));
    load.busiest = load.rate;
    if (load.rate.empty())
        return load;

    const double count = std::min(countOf(load.peakWidth),
                                  countOf(load.bin) * std::round(load.bin / load.peakWidth));
    Bins fine(0, load.peakWidth, static_cast<qint64>(count));
    const Result<int> paths = addRetries(
        engine, fine, scenario.outage ? tieBelow(length) : tieAbove(count * load.peakWidth));
    RETURN_IF_ERROR(paths);
    load.paths = *paths;
    summarizeBins(load, fine, scenario.clients);
    return load;
}

} // namespace

Result<Load> computeLoad(const Policy& policy, const Scenario& scenario, std::optional<double> span,
                         const std::stop_token& stop)
{
    RETURN_IF_ERROR(checkFields(scenarioFields(), scenario));
    if (scenario.bin == 0)
        return Error{Tr::tr("A bin must be longer than 0.")};
    return Engine::ask(policy, stop,
                       [&](const Engine& engine) { return loadOf(engine, scenario, span); });
}

double loadSpan(const QList<Policy>& policies, const Scenario& scenario)
{
    if (scenario.outage)
        return *scenario.outage;
    double longest = 0;
    for (const Policy& policy : policies) {
        if (const auto last = Engine::ask(
                policy, {}, [](const Engine& engine) { return lastRetry(engine, true); }))
            longest = std::max(longest, **last);
    }
    return longest;
}

double loadBin(double span)
{
    constexpr double fewestBins = 250;
    return span <= 10'000 ? 1 : roundDurationWithin(span / fewestBins);
}

} // namespace retryscope
