#include "sampled_walk.h"

#include "core/base/prefetch.h"
#include "core/base/ties.h"
#include "core/base/vectorized.h"
#include "core/base/workers.h"

#include <QRandomGenerator>
#include <QVarLengthArray>
#include <QtConcurrentRun>

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

using Level = Detail::Level;

constexpr int mostPaths = 131'072;
constexpr int sketchPaths = 8'192;
constexpr int leastPaths = 4'096;
/// The paths are halved after this retry, and again each time that the retry doubles.
constexpr int lastFullRetry = 200;
/// The first paths go ahead of the rest, to show where the percentiles can lie.
constexpr int scouts = 2'048;
/// The rest are halved between this thread and another.
constexpr int halves = 2;

/// One draw from each of `mostPaths` equal parts of the range, shuffled, with the first block again
/// at the end. Each draw of each retry reads it from a place of its own, which costs nothing and
/// covers the range more evenly than fresh random numbers do.
const std::vector<double>& drawTable()
{
    static const std::vector<double> table = [] {
        QRandomGenerator random(1);
        std::vector<double> draws(mostPaths + sampleBlock);
        for (int i = 0; i < mostPaths; ++i) {
            const int other = random.bounded(i + 1);
            draws[i] = draws[other];
            draws[other] = (i + (random.generate() + 0.5) * 0x1p-32) / mostPaths;
        }
        std::copy_n(draws.begin(), sampleBlock, draws.begin() + mostPaths);
        return draws;
    }();
    return table;
}

VECTORIZED void addDelays(double* __restrict totals, const double* delays, double lead)
{
    for (int i = 0; i < sampleBlock; ++i)
        totals[i] += delays[i] + lead;
}

Q_ALWAYS_INLINE void prefetchBlock(const double* block)
{
    for (int i = 0; i < sampleBlock; i += 8)
        prefetch(block + i);
}

int firstPaths(Level level)
{
    return level == Level::Moments ? leastPaths : level == Level::Sketch ? sketchPaths : mostPaths;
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
    : Walk(attemptTime, std::move(stop)), m_program(program), m_detail(detail), m_extremes(program),
      m_paths(firstPaths(detail.level)), m_offsets(program.draws),
      m_states(program.dependent ? program.states.size() : 0), m_totals(m_paths)
{
    for (AlignedDoubles& state : m_states)
        state.resize(m_paths);
    m_shares.reserve(1 + halves);
    for (int i = 0; i <= halves; ++i)
        m_shares.push_back({Evaluator(program, sampleBlock)});
}

void SampledWalk::sample(Share& share)
{
    const double* const table = drawTable().data();
    QVarLengthArray<const double*, 8> draws(m_program.draws);
    QVarLengthArray<double*, 8> states(std::ssize(m_states));
    share.evaluator.nextRetry();
    for (int first = share.first; first < share.end; first += sampleBlock) {
        for (int d = 0; d < draws.size(); ++d) {
            draws[d] = table + (first + m_offsets[d]) % mostPaths;
            prefetchBlock(draws[d]);
        }
        for (int s = 0; s < states.size(); ++s)
            states[s] = &m_states[s][first];
        prefetchBlock(&m_totals[first]);
        const std::span<const double> delays = share.evaluator.run(
            sampleBlock, {draws.begin(), draws.end()}, {states.begin(), states.end()});
        share.delays.add(delays);
        if (share.delays.isUndefined()) {
            const auto lane = std::ranges::find_if(delays, [](double x) { return std::isnan(x); });
            if (lane != delays.end() && !share.culprit)
                share.culprit = &share.evaluator.culprit(static_cast<int>(lane - delays.begin()));
        }
        const std::span<double> totals = std::span(m_totals).subspan(first, sampleBlock);
        addDelays(totals.data(), delays.data(), lead());
        if (!m_states.empty() && first + sampleBlock < share.end)
            prefetchBlock(&m_states[0][first + sampleBlock]);
        share.totals.add(totals);
        if (m_detail.level == Level::Quantiles && first >= scouts)
            share.histogram.add(totals);
    }
}

/// Leaves the statistics of all the paths in the first share.
void SampledWalk::sampleAll(double delayPivot, double totalPivot)
{
    const int each = (m_paths - scouts) / halves;
    for (int i = 0; i <= halves; ++i) {
        Share& share = m_shares[i];
        share.first = i == 0 ? 0 : scouts + (i - 1) * each;
        share.end = scouts + i * each;
        share.delays = SampleMoments(delayPivot);
        share.totals = SampleMoments(totalPivot);
    }
    Share& all = m_shares[0];
    sample(all);
    if (m_detail.level == Level::Quantiles) {
        for (Share& share : m_shares)
            share.histogram = {all.totals.stats().min, all.totals.stats().max};
        for (int first = 0; first < scouts; first += sampleBlock)
            all.histogram.add(totals().subspan(first, sampleBlock));
    }
    QFuture<void> other;
    if (m_paths > 2 * sketchPaths)
        other = QtConcurrent::run(workers(), [this] { sample(m_shares[2]); });
    else
        sample(m_shares[2]);
    sample(m_shares[1]);
    other.waitForFinished();
    for (const Share& share : std::span(m_shares).subspan(1)) {
        all.delays.merge(share.delays);
        all.totals.merge(share.totals);
        all.histogram.merge(share.histogram);
        all.culprit = all.culprit ? all.culprit : share.culprit;
    }
}

Result<Step> SampledWalk::step(Stats& delay, Stats& cumulative)
{
    Stats extremeDelay;
    Stats extremeTotal;
    if (Result<Step> outcome = m_extremes.next(lead(), extremeDelay, extremeTotal);
        !isMade(outcome))
        return outcome;
    if (m_paths > leastPaths && retry() > lastFullRetry * (mostPaths / m_paths))
        m_paths /= 2;
    QRandomGenerator random(retry());
    for (int& offset : m_offsets)
        offset = random.bounded(mostPaths);
    if (m_detail.level >= Level::Sketch)
        m_before.assign(totals().begin(), totals().end());
    sampleAll(extremeDelay.min, m_seen.avg + lead() + extremeDelay.min);

    const Share& all = m_shares[0];
    if (all.culprit)
        return undefinedStep(*all.culprit, retry());
    m_seen = all.totals.stats();
    delay = widened(all.delays.stats(), extremeDelay);
    RETURN_IF_ERROR(checkNotNegative(delay.min, delay.max, retry()));
    if (m_program.dependent) {
        cumulative = widened(m_seen, extremeTotal);
    } else {
        const Stats before = cumulative.shifted(attemptTime());
        cumulative =
            widened(m_seen, {.min = before.min + delay.min, .max = before.max + delay.max});
    }
    return Step::Made;
}

Percentiles SampledWalk::percentiles() const
{
    return m_shares[0].histogram.percentiles();
}

double SampledWalk::massBelow(double time) const
{
    if (time <= m_seen.min || time > m_seen.max)
        return time > m_seen.max ? 1 : 0;
    return static_cast<double>(
               std::ranges::count_if(totals(), [time](double total) { return total < time; })) /
           m_paths;
}

bool SampledWalk::crosses(int path, double time) const
{
    return (retry() == 1 || m_before[path] < time) && m_totals[path] >= time;
}

void SampledWalk::crossings(double time, const Crossing& visit) const
{
    for (int i = 0; i < m_paths && time <= m_seen.max; ++i) {
        if (crosses(i, time))
            visit(Piece::at(retry() == 1 ? -attemptTime() : m_before[i], 1.0 / m_paths),
                  Piece::at(m_totals[i], 1.0 / m_paths));
    }
}

void SampledWalk::mark(double time)
{
    m_marked.clear();
    for (int i = 0; i < m_paths && time <= m_seen.max; ++i) {
        if (crosses(i, time))
            m_marked.push_back(i);
    }
}

void SampledWalk::marked(const std::function<void(const Piece&)>& visit) const
{
    for (const int path : m_marked) {
        if (path < m_paths)
            visit(Piece::at(m_totals[path], 1.0 / m_paths));
    }
}

void SampledWalk::piecesBelow(double time, const std::function<void(const Piece&)>& visit) const
{
    for (const double total : totals()) {
        if (total < time)
            visit(Piece::at(total, 1.0 / m_paths));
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
    // Where paths are few to a bin, the fullest would owe its height to chance. Each group of
    // neighbours is then spread evenly, but for a time that several share.
    constexpr int groups = 128;
    if (m_seen.max - m_seen.min <= groups * bins.width()) {
        for (const double total : totals())
            add(Piece::at(total, 1.0 / m_paths));
        return;
    }
    std::vector<double> sorted(totals().begin(), totals().end());
    std::ranges::sort(sorted);
    const int size = m_paths / groups;
    for (int first = 0, last = 0; first < m_paths; first = last + 1) {
        const auto isShared = [&](int i) {
            return i + 1 < m_paths && sorted[i + 1] <= tieAbove(sorted[i]);
        };
        const bool isAtom = isShared(first);
        for (last = first; isAtom
                               ? isShared(last)
                               : last + 1 < std::min(first + size, m_paths) && !isShared(last + 1);)
            ++last;
        const double mass = (last - first + 1.0) / m_paths;
        add(isAtom || last == first ? Piece::at(sorted[first], mass)
                                    : Piece{sorted[first], sorted[last], mass});
    }
}

} // namespace retryscope
