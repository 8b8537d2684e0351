#include "sampled_walk.h"

#include "core/base/ties.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

using Level = Detail::Level;

constexpr int sketchPaths = 8'192;
constexpr int leastPaths = 4'096;
/// Later retries of a sketch meet too few of its times to repay sorting the paths.
constexpr int lastSortedRetry = 128;
/// The paths are halved after this retry, and again each time that the retry doubles.
constexpr int lastFullRetry = 200;
/// Retries are sampled together up to this many instructions over all paths, which take a few
/// milliseconds, so that a walk still stops promptly. Each of them holds a histogram for each
/// thread.
constexpr qint64 batchInstructions = 64'000'000;
constexpr int mostBatchRetries = 128;

int firstPaths(Level level)
{
    return level == Level::Moments  ? leastPaths
           : level == Level::Sketch ? sketchPaths
                                    : Sampler::mostPaths;
}

Stats widened(Stats sampled, const Stats& extremes)
{
    sampled.min = std::min(sampled.min, extremes.min);
    sampled.max = std::max(sampled.max, extremes.max);
    return sampled;
}

} // namespace

SampledWalk::SampledWalk(const Program& program, double attemptTime, const Detail& detail,
                         std::stop_token stop)
    : Walk(attemptTime, std::move(stop)), m_program(program), m_detail(detail),
      m_extremePaths(program),
      m_sampler(program, attemptTime, firstPaths(detail.level), detail.level == Level::Quantiles)
{
}

/// Samples this retry and, where no question reads the paths themselves, some that follow.
void SampledWalk::sampleAhead()
{
    const auto lastBeforeHalving = [this] {
        return paths() > leastPaths ? lastFullRetry * (Sampler::mostPaths / paths())
                                    : limits::retries + 1;
    };
    if (paths() > leastPaths && retry() > lastBeforeHalving())
        m_sampler.halve();
    qint64 count = 1;
    if (m_detail.level >= Level::Sketch) {
        m_before.assign(totals().begin(), totals().end());
        if (retry() == 1)
            std::ranges::fill(m_before, -attemptTime());
    } else {
        const qint64 wanted = std::min(m_detail.retries, lastBeforeHalving()) - retry() + 1;
        count = std::clamp<qint64>(
            std::min<qint64>(wanted, batchInstructions / paths() / std::ssize(m_program.code)), 1,
            mostBatchRetries);
    }
    m_extremes.assign(count, {});
    m_sampled = m_sampler.advance(static_cast<int>(count), [this] {
        double before = lead();
        for (auto& [outcome, delay, total] : m_extremes) {
            outcome = m_extremePaths.next(std::exchange(before, attemptTime()), delay, total);
            if (!isMade(outcome))
                break;
        }
    });
    m_next = 0;
    m_isSorted = m_detail.level == Level::Sketch && retry() <= lastSortedRetry &&
                 !m_sampled[0].culprit && std::isfinite(m_sampled[0].total.avg);
    if (m_isSorted)
        m_sorted.assign(m_before, totals());
}

Result<Step> SampledWalk::step(Stats& delay, Stats& cumulative)
{
    if (m_next == m_sampled.size())
        sampleAhead();
    const auto& [outcome, extremeDelay, extremeTotal] = m_extremes[m_next++];
    if (!isMade(outcome))
        return outcome;
    if (seen().culprit)
        return undefinedStep(*seen().culprit, retry());
    delay = widened(seen().delay, extremeDelay);
    RETURN_IF_ERROR(checkNotNegative(delay.min, delay.max, retry()));
    if (m_program.dependent) {
        cumulative = widened(seen().total, extremeTotal);
    } else {
        const Stats before = cumulative.shifted(attemptTime());
        cumulative =
            widened(seen().total, {.min = before.min + delay.min, .max = before.max + delay.max});
    }
    return Step::Made;
}

Percentiles SampledWalk::percentiles() const
{
    return seen().percentiles;
}

double SampledWalk::massBelow(double time) const
{
    if (time <= seen().total.min || time > seen().total.max)
        return time > seen().total.max ? 1 : 0;
    if (m_isSorted)
        return m_sorted.shareBelow(time);
    return static_cast<double>(
               std::ranges::count_if(totals(), [time](double total) { return total < time; })) /
           paths();
}

std::vector<int> SampledWalk::pathsCrossing(double time) const
{
    if (time > seen().total.max)
        return {};
    const double below = retry() == 1 ? infinity : time;
    const std::span<const double> now = totals();
    std::vector<int> found(now.size());
    std::size_t count = 0;
    // Without a branch, which would be mispredicted for every path that crosses.
    for (std::size_t path = 0; path < now.size(); ++path) {
        found[count] = static_cast<int>(path);
        count += static_cast<std::size_t>(m_before[path] < below) &
                 static_cast<std::size_t>(now[path] >= time);
    }
    found.resize(count);
    return found;
}

void SampledWalk::crossings(double time, const Crossing& visit) const
{
    // The first retry crosses a time of 0 too, with no run before it.
    if (m_isSorted && time > 0)
        return m_sorted.crossings(time, visit);
    const double mass = 1.0 / paths();
    for (const int path : pathsCrossing(time))
        visit(Piece::at(m_before[path], mass), Piece::at(totals()[path], mass));
}

void SampledWalk::mark(double time)
{
    m_marked = pathsCrossing(time);
}

void SampledWalk::marked(const std::function<void(const Piece&)>& visit) const
{
    for (const int path : m_marked) {
        if (path < paths())
            visit(Piece::at(totals()[path], 1.0 / paths()));
    }
}

void SampledWalk::piecesBelow(double time, const std::function<void(const Piece&)>& visit) const
{
    for (const double total : totals()) {
        if (total < time)
            visit(Piece::at(total, 1.0 / paths()));
    }
    if (cumulative().min < time)
        visit(Piece::at(cumulative().min, 0));
}

void SampledWalk::addTo(Bins& bins, double end) const
{
    const auto add = [&](const Piece& piece) {
        if (const std::optional<Piece> part = piece.within(tieBelow(bins.start()), end))
            bins.add(*part);
    };
    // With few paths in each bin, the highest bin would be mostly noise. So each group of
    // neighbouring paths is spread evenly over its range, except where they share one time.
    constexpr int groups = 128;
    if (seen().total.max - seen().total.min <= groups * bins.width()) {
        for (const double total : totals())
            add(Piece::at(total, 1.0 / paths()));
        return;
    }
    std::vector<double> sorted(totals().begin(), totals().end());
    std::ranges::sort(sorted);
    const int size = paths() / groups;
    for (int first = 0, last = 0; first < paths(); first = last + 1) {
        const auto isShared = [&](int i) {
            return i + 1 < paths() && sorted[i + 1] <= tieAbove(sorted[i]);
        };
        const bool isAtom = isShared(first);
        for (last = first; isAtom
                               ? isShared(last)
                               : last + 1 < std::min(first + size, paths()) && !isShared(last + 1);)
            ++last;
        const double mass = (last - first + 1.0) / paths();
        add(isAtom || last == first ? Piece::at(sorted[first], mass)
                                    : Piece{sorted[first], sorted[last], mass});
    }
}

} // namespace retryscope
