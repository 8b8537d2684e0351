#include "delay_analyzer.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

/// Past this retry one delay is a small part of the total, and its fine shape no longer shows.
constexpr int lastCarefulRetry = 256;
constexpr int extremeSearches = 160;

Error needsSampling()
{
    return {.kind = Error::Kind::NeedsSampling};
}

} // namespace

DelayAnalyzer::DelayAnalyzer(const Program& program)
    : m_evaluator(program, Patch::mostPoints), m_encloser(program),
      m_whole(program.draws, DrawRange{})
{
}

Result<Step> DelayAnalyzer::next()
{
    m_evaluator.nextRetry();
    const int retry = m_evaluator.retry();
    m_repeats = !m_encloser.setFixed(m_evaluator.fixed()) && retry > 1;
    if (m_repeats)
        return Step::Made;
    m_effort = retry <= lastCarefulRetry ? Resolution{1'024, 4'096, 1} : Resolution{32, 1'024, 32};
    if (Result<Step> step = analyze(); !isMade(step))
        return step;
    RETURN_IF_ERROR(checkNotNegative(m_delay.min, m_delay.max, retry));
    return m_delay.max > limits::seconds ? Step::Runaway : Step::Made;
}

Support DelayAnalyzer::support() const
{
    if (m_patches.empty()) {
        Support sum;
        for (const Summand& term : m_delay.terms) {
            std::vector<Support::Span> spans;
            Support::append(spans, term.pieces.front());
            sum = sum.plus(Support(spans));
        }
        return sum;
    }
    std::vector<Support::Span> spans;
    const auto above = [this](double x) {
        return std::clamp(x, m_delay.min, m_delay.max) - m_delay.min;
    };
    for (const Patch& patch : m_patches) {
        const Enclosure& shape = patch.shape;
        const bool isReal =
            shape.linear && std::ranges::count(shape.slopes, 0.0, &Slope::count) > 0;
        const bool isWhole = shape.linear && shape.slopes.size() == 1 && !isReal;
        const Piece piece{above(shape.low), above(shape.high), 0,
                          isWhole  ? shape.slopes[0].count
                          : isReal ? 0
                                   : infinity};
        Support::append(spans, piece);
    }
    return Support(std::move(spans));
}

Result<Step> DelayAnalyzer::analyze()
{
    m_patches.clear();
    if (const Enclosure& shape = m_encloser.enclose(m_whole, m_effort.enumerable); shape.linear) {
        setLinearDelay(m_delay, shape);
        return Step::Made;
    }
    Result<Step> step = cover(m_whole);
    if (isMade(step))
        step = refine();
    if (isMade(step))
        step = findExtreme(-1, m_delay.min);
    if (isMade(step))
        step = findExtreme(+1, m_delay.max);
    if (!isMade(step) || m_delay.max > limits::seconds || m_delay.min < -limits::seconds)
        return step;

    sumMoments();
    m_delay.mean = std::clamp(m_delay.mean, m_delay.min, m_delay.max);
    std::vector<Piece> pieces;
    for (const Patch& patch : m_patches)
        patch.appendPieces(pieces);
    m_delay.terms.clear();
    if (m_delay.max > m_delay.min)
        m_delay.terms.push_back(mixture(pieces, m_delay.min));
    return Step::Made;
}

/// Adds patches that cover `cell`, making every cut that its enclosure asks for.
Result<Step> DelayAnalyzer::cover(const Cell& cell)
{
    std::vector<Cell> waiting{cell};
    while (!waiting.empty()) {
        Patch patch{.cell = waiting.back()};
        waiting.pop_back();
        patch.shape = m_encloser.enclose(patch.cell, m_effort.enumerable);
        if (const std::optional<Split> split = patch.shape.split) {
            const DrawRange range = patch.cell[split->draw];
            if (m_patches.size() + waiting.size() >= m_effort.patches)
                return needsSampling();
            if (split->at > range.low && split->at < range.high) {
                waiting.emplace_back(patch.cell)[split->draw].low = split->at;
                waiting.emplace_back(patch.cell)[split->draw].high = split->at;
                continue;
            }
        }
        if (!patch.shape.linear && patch.shape.slopes.size() > 2)
            return needsSampling();
        if (const std::optional<int> lane = patch.measure(m_evaluator))
            return undefinedStep(m_evaluator.culprit(*lane), m_evaluator.retry());
        if (patch.lowest < -limits::seconds)
            return negativeDelay(m_evaluator.retry(), patch.lowest);
        if (patch.highest > limits::seconds)
            return Step::Runaway;
        m_patches.push_back(std::move(patch));
    }
    return Step::Made;
}

/// Replaces a patch, moving the last one into its place and adding its parts at the end.
Result<Step> DelayAnalyzer::divide(std::size_t index, Split split)
{
    Cell lower = m_patches[index].cell;
    Cell upper = lower;
    lower[split.draw].high = upper[split.draw].low = split.at;
    std::swap(m_patches[index], m_patches.back());
    m_patches.pop_back();
    const Result<Step> step = cover(lower);
    return isMade(step) ? cover(upper) : step;
}

/// Above 1 if a patch could hide an error that matters beside `sd`.
double DelayAnalyzer::roughness(const Patch& patch, double sd) const
{
    const Enclosure& shape = patch.shape;
    if (shape.linear)
        return 0;
    // An edge runs through few cells of a line, but through many of a square.
    const bool square = shape.slopes.size() == 2;
    const double allowed = shape.abrupt ? (square ? 1e-4 : 1e-6) : (square ? 6e-4 : 2e-4);
    const double range = std::min(shape.high - shape.low, 1e6 * sd + 1);
    return std::max(patch.mass * range / (allowed * sd + 1e-300),
                    patch.mass * (shape.doubtful ? 4'096 : 64)) /
           m_effort.slack;
}

Result<Step> DelayAnalyzer::refine()
{
    for (;;) {
        sumMoments();
        const double sd = std::sqrt(m_delay.variance);
        const auto isRough = [&](const Patch& patch) {
            return roughness(patch, sd) > 1 && patch.halving();
        };
        const auto rough = static_cast<std::size_t>(std::ranges::count_if(m_patches, isRough));
        if (rough == 0)
            return Step::Made;
        if (m_patches.size() + rough > m_effort.patches / 2) {
            // The errors of the patches that are left fall on both sides, and so add in squares.
            double squares = 0;
            for (const Patch& patch : m_patches)
                squares += patch.shape.linear
                               ? 0
                               : std::pow(patch.mass * (patch.highest - patch.lowest), 2);
            if (squares > 2e-4 * m_effort.slack * m_delay.variance)
                return needsSampling();
            return Step::Made;
        }
        for (std::size_t i = m_patches.size(); i-- > 0;) {
            if (!isRough(m_patches[i]))
                continue;
            if (Result<Step> step = divide(i, *m_patches[i].halving()); !isMade(step))
                return step;
        }
    }
}

/// Branch and bound: halves the patch with the boldest bound until a value found in some patch
/// meets it. `sign` is +1 for the max and -1 for the min.
Result<Step> DelayAnalyzer::findExtreme(double sign, double& extreme)
{
    const auto found = [sign](const Patch& patch) {
        return sign > 0 ? patch.highest : -patch.lowest;
    };
    const auto promise = [&](const Patch& patch) {
        // A jump too narrow to divide is a single point, which does not count.
        const bool spent = patch.shape.abrupt && !patch.halving();
        return std::pair(spent      ? found(patch)
                         : sign > 0 ? patch.shape.high
                                    : -patch.shape.low,
                         -patch.mass);
    };
    for (int search = 0;; ++search) {
        const double best = found(*std::ranges::max_element(m_patches, {}, found));
        const auto boldest = std::ranges::max_element(m_patches, {}, promise);
        const double bound = promise(*boldest).first;
        const std::optional<Split> split = boldest->halving();
        const double tolerance = 1e-8 * std::sqrt(m_delay.variance) + 1e-14 * std::abs(best);
        const bool met = bound - best <= tolerance || (!split && !boldest->shape.doubtful);
        if (met || !split || search == extremeSearches) {
            // A loose bound may dip below 0 by a hair where the delay only touches it.
            extreme = met && (sign > 0 || best > 0 || bound <= 0) ? sign * bound
                      : met                                       ? 0
                                                                  : sign * best;
            return Step::Made;
        }
        if (Result<Step> step = divide(boldest - m_patches.begin(), *split); !isMade(step))
            return step;
    }
}

void DelayAnalyzer::sumMoments()
{
    const double pivot = std::ranges::max_element(m_patches, {}, &Patch::mass)->mean;
    double offset = 0;
    for (const Patch& patch : m_patches)
        offset += patch.mass * (patch.mean - pivot);
    m_delay.mean = pivot + offset;
    m_delay.variance = 0;
    for (const Patch& patch : m_patches) {
        const double away = patch.mean - m_delay.mean;
        m_delay.variance += patch.mass * (patch.variance + away * away);
    }
}

} // namespace retryscope
