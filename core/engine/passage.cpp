#include "passage.h"

#include "core/base/ties.h"
#include "core/base/tr.h"

namespace retryscope {
namespace {

/// Runs this rare are left behind. The lattice trims its tails at the same mass.
constexpr double negligible = 1e-10;
/// A walk that gets this far checks cheaply whether it can ever arrive.
constexpr int longWalk = 512;

/// `Never` or `PastLimit` if the average run does not reach `time` within the limit of retries.
Result<Arrival> foresee(const Engine& engine, double time)
{
    const std::unique_ptr<Walk> walk = engine.walk({});
    while (walk->retry() < limits::retries) {
        const Result<Step> step = walk->advance();
        RETURN_IF_ERROR(step);
        if (*step != Step::Made || walk->cumulative().avg >= time)
            return Arrival::Passed;
    }
    return walk->delay().max + engine.timing().attempt == 0 ? Arrival::Never : Arrival::PastLimit;
}

} // namespace

Result<Arrival> walkTo(const Engine& engine, Walk& walk, double time,
                       const std::function<bool()>& each, WalkOptions options)
{
    std::optional<int> retries = engine.timing().mostRetries();
    if (retries && options.throughLastWait && engine.timing().waitsAfterLast)
        ++*retries;
    double left = 1;
    double longestDelay = 0;
    while (walk.retry() < retries.value_or(limits::retries)) {
        const Result<Step> step = walk.advance();
        RETURN_IF_ERROR(step);
        if (*step != Step::Made)
            return left < negligible ? Arrival::Passed : Arrival::CutShort;
        left = walk.chanceBelow(time);
        // The last few runs weigh nothing, but set the extremes for as long as delays grow.
        const bool grows = std::exchange(longestDelay, walk.delay().max) < walk.delay().max;
        if (!each() || left == 0 || (left < negligible && !grows && !options.toTheLast))
            return Arrival::Passed;
        if (!retries && walk.retry() == longWalk) {
            Result<Arrival> foreseen = foresee(engine, time);
            if (!foreseen || *foreseen != Arrival::Passed)
                return foreseen;
        }
    }
    return retries             ? Arrival::OutOfRetries
           : left < negligible ? Arrival::Passed
                               : Arrival::PastLimit;
}

std::optional<Error> unanswerable(Arrival arrival)
{
    if (arrival == Arrival::Never)
        return Error{Tr::tr("Retries are unlimited and their delay is 0, so time never passes. "
                            "Give the policy a delay, an attempt time or a retry limit.")};
    if (arrival == Arrival::PastLimit)
        return Error{Tr::tr("The answer lies past the limit of 100,000 retries.")};
    return {};
}

} // namespace retryscope
