#include "histogram.h"

#include "core/base/tr.h"
#include "core/engine/engine.h"

#include <algorithm>

namespace retryscope {
namespace {

Status advanceTo(Walk& walk, int retry)
{
    while (walk.retry() < retry) {
        const Result<Step> step = walk.advance();
        if (!isMade(step))
            return step ? Error{Tr::tr("The schedule ends before retry %1.").arg(retry)}
                        : step.error();
    }
    return done;
}

Result<Histogram> histogramOf(const Engine& engine, int retry, int count)
{
    const std::unique_ptr<Walk> scout = engine.walk({});
    RETURN_IF_ERROR(advanceTo(*scout, retry));
    const Stats time = scout->cumulative();
    const double low = std::max(time.min, time.avg - 4 * time.sd);
    const double high = std::min(time.max, time.avg + 4 * time.sd);
    if (low >= high)
        return Histogram{low, low, {1}};

    Bins bins(low, (high - low) / count, count);
    constexpr double margin = 1e-9; // Takes in an atom at `high` itself.
    const double end = high + (high - low) * margin;
    const std::unique_ptr<Walk> walk = engine.walk({Detail::Level::Chances, end, bins.width()});
    RETURN_IF_ERROR(advanceTo(*walk, retry));
    walk->addTo(bins, end);
    return Histogram{low, high, bins.chances()};
}

} // namespace

Result<Histogram> computeHistogram(const Policy& policy, int retry, int bins,
                                   const std::stop_token& stop)
{
    return Engine::ask(policy, stop,
                       [&](const Engine& engine) { return histogramOf(engine, retry, bins); });
}

} // namespace retryscope
