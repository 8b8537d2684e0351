#include "patch.h"

#include "core/base/vectorized.h"

#include <QVarLengthArray>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace retryscope {
namespace {

struct GaussRule {
    std::array<double, 3> nodes;
    std::array<double, 3> weights;
};
constexpr GaussRule threePoints{{0.11270166537925831, 0.5, 0.88729833462074169},
                                {5.0 / 18, 8.0 / 18, 5.0 / 18}};
constexpr GaussRule twoPoints{{0.21132486540518712, 0.5, 0.78867513459481288}, {0.5, 0, 0.5}};

/// A cell is not halved below this share of its distance from 0, so that its nodes stay distinct
/// doubles. Beside 0 itself that would never end, so `nearZero` stands in for the distance.
constexpr double narrowestCell = 1e-11;
constexpr double nearZero = 1e-9;
/// A jump that is confined to this share of a draw counts as a single point.
constexpr double narrowestJump = 1e-7;
/// The most that a cell is longer along one draw than the other, before the longer is halved.
constexpr double mostElongation = 64;
/// How far inside its corners a cell is tried, as a share of its width: further where it jumps,
/// since the jump may lie on its edge, and always more than the draw's own rounding.
constexpr double smoothInset = 1e-9;
constexpr double abruptInset = 0.01;
constexpr double drawNoise = 1e-13;
/// A linear cell of two draws keeps its trapezoid shape from this mass up. Lighter ones are flat.
constexpr double leastShapedMass = 1.0 / 64;

/// A climb tries these directions, of which one draw has the first two, each with steps that shrink
/// by quarters from the longest.
constexpr std::array<std::array<double, 2>, 8> compass{
    {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}}};
constexpr int climbSteps = 14;
constexpr double longestStep = 1.0 / 16;
constexpr int mostClimbPoints = compass.size() * climbSteps;
constexpr int mostClimbs = 40;

using Lanes = std::array<double, Patch::mostPoints>;

/// The middle of an even number of whole values is the edge between two. A node there would always
/// take the upper one, and raise the mean.
const GaussRule& ruleAlong(const Slope& slope)
{
    return slope.count > 0 && std::fmod(slope.count, 2) == 0 ? twoPoints : threePoints;
}

/// In the order of `pointsOf`.
Lanes weightsOf(const Enclosure& shape)
{
    Lanes weights;
    weights.fill(shape.slopes.empty() ? 1.0 / 3 : 1);
    for (std::size_t axis = 0; axis < shape.slopes.size(); ++axis) {
        const GaussRule& rule = ruleAlong(shape.slopes[axis]);
        for (int i = 0; i < 9; ++i)
            weights[i] *= rule.weights[axis == 0 ? i % 3 : i / 3];
    }
    return weights;
}

/// The size of `values` must be a multiple of `sumWays`.
VECTORIZED Stats weightedStats(std::span<const double> values, std::span<const double> weights)
{
    const double pivot = values[0];
    std::array<double, sumWays> sum{};
    std::array<double, sumWays> squares{};
    std::array<double, sumWays> min;
    min.fill(pivot);
    std::array<double, sumWays> max = min;
    for (std::size_t i = 0; i < values.size(); i += sumWays) {
#pragma GCC unroll 1
        for (std::size_t k = 0; k < sumWays; ++k) {
            const double value = values[i + k];
            min[k] = value < min[k] ? value : min[k];
            max[k] = value > max[k] ? value : max[k];
            sum[k] += weights[i + k] * (value - pivot);
            squares[k] += weights[i + k] * (value - pivot) * (value - pivot);
        }
    }
    const double offset = std::reduce(sum.begin(), sum.end());
    return {std::ranges::min(min), pivot + offset, std::ranges::max(max),
            std::sqrt(std::reduce(squares.begin(), squares.end()) - offset * offset)};
}

Piece pieceOf(const Slope& slope)
{
    return {0, std::abs(slope.span()), 1, slope.count};
}

/// Each draw's values at the Gauss nodes, row by row, and then near the corners.
QVarLengthArray<Lanes, 3> pointsOf(const Patch& patch, int nodes, int corners)
{
    QVarLengthArray<Lanes, 3> draws(patch.cell.size());
    for (qsizetype d = 0; d < draws.size(); ++d)
        draws[d].fill(patch.cell[d].at(0.5));
    for (std::size_t axis = 0; axis < patch.shape.slopes.size(); ++axis) {
        const int draw = patch.shape.slopes[axis].draw;
        const DrawRange range = patch.cell[draw];
        // A corner itself is a single point, whose value may not count.
        const double inset = std::clamp(drawNoise * range.high / range.width(),
                                        patch.shape.abrupt ? abruptInset : smoothInset, 0.1);
        const GaussRule& rule = ruleAlong(patch.shape.slopes[axis]);
        for (int i = 0; i < nodes; ++i)
            draws[draw][i] = range.at(rule.nodes[axis == 0 ? i % 3 : i / 3]);
        for (int i = 0; i < corners; ++i)
            draws[draw][nodes + i] = range.at((i >> axis) & 1 ? 1 - inset : inset);
    }
    return draws;
}

} // namespace

std::optional<int> Patch::measure(Evaluator& evaluator)
{
    mass = 1;
    for (const DrawRange& range : cell)
        mass *= range.chance();
    variance = 0;
    if (shape.linear) {
        lowest = shape.low;
        highest = shape.high;
        mean = lowest + (highest - lowest) / 2;
        for (const Slope& slope : shape.slopes)
            variance += pieceOf(slope).variance();
        return {};
    }

    const bool square = shape.slopes.size() == 2;
    const int nodes = square ? 9 : 3;
    const int corners = square ? 4 : 2;
    const QVarLengthArray<Lanes, 3> points = pointsOf(*this, nodes, corners);
    QVarLengthArray<const double*, 3> draws;
    for (const Lanes& lanes : points)
        draws.push_back(lanes.data());
    const std::span<const double> values =
        evaluator.run(nodes + corners, {draws.data(), draws.data() + draws.size()});
    if (const auto bad = std::ranges::find_if(values, [](double x) { return std::isnan(x); });
        bad != values.end())
        return static_cast<int>(bad - values.begin());

    const Lanes weights = weightsOf(shape);
    double offset = 0;
    for (int i = 0; i < nodes; ++i)
        offset += weights[i] * (values[i] - values[0]);
    mean = values[0] + offset;
    for (int i = 0; i < nodes; ++i)
        variance += weights[i] * (values[i] - mean) * (values[i] - mean);
    lowest = std::ranges::min(values);
    highest = std::ranges::max(values);
    const auto change = [&](int a, int b) {
        return std::abs(values[a] - values[4]) + std::abs(values[b] - values[4]);
    };
    steepest = square && change(1, 7) > change(3, 5) ? 1 : 0;
    return {};
}

std::optional<Split> Patch::halving() const
{
    if (shape.linear || shape.slopes.empty())
        return {};
    const auto width = [this](const Slope& slope) { return cell[slope.draw].chance(); };
    const Slope widest = std::ranges::max(shape.slopes, {}, width);
    // The points tried may have missed a jump or a spike along the other draw.
    const bool trusted = !shape.abrupt && !shape.doubtful &&
                         width(shape.slopes[steepest]) * mostElongation >= width(widest);
    const Slope slope = trusted ? shape.slopes[steepest] : widest;
    const DrawRange range = cell[slope.draw];
    const double least = std::max(shape.abrupt ? narrowestJump : 0,
                                  narrowestCell * std::max(range.high * range.copies, nearZero));
    if (width(widest) < least)
        return {};
    return (width(slope) < least ? widest : slope).halving(cell);
}

void Patch::appendPieces(std::vector<Piece>& pieces) const
{
    if (shape.linear && shape.slopes.size() < 2) {
        pieces.push_back({lowest, highest, mass, shape.slopes.empty() ? 1 : shape.slopes[0].count});
    } else if (shape.linear && mass > leastShapedMass) {
        Delay delay;
        setLinearDelay(delay, shape);
        for (const Piece& piece : delay.pieces())
            pieces.push_back(piece.shifted(0, mass));
    } else {
        pieces.push_back(pieceLike(mean, variance, mass).narrowedTo(lowest, highest));
    }
}

QuadratureRule::QuadratureRule(const Program& program, std::span<const Patch> patches)
    : m_draws(program.draws, std::vector(2, 0.5)), m_weights(2),
      m_climber(program, mostClimbPoints),
      m_hasStairs(std::ranges::any_of(
          std::span(program.code).subspan(program.firstRandom), [](const Instruction& step) {
              return operation(step.op).shape == Operation::Shape::Stairs;
          }))
{
    const int nodes = program.draws == 2 ? 9 : 3;
    const Patch* const lowest = &*std::ranges::min_element(patches, {}, &Patch::lowest);
    const Patch* const highest = &*std::ranges::max_element(patches, {}, &Patch::highest);
    for (const Patch& original : patches) {
        // A patch that is constant now may come to depend on any draw.
        Patch patch{original.cell, {.slopes = {{0}, {1}}}};
        patch.shape.slopes.resize(program.draws);
        const int corners = &original == lowest || &original == highest ? 2 * program.draws : 0;
        const QVarLengthArray<Lanes, 3> points = pointsOf(patch, nodes, corners);
        const Lanes weights = weightsOf(patch.shape);
        for (int d = 0; d < program.draws; ++d)
            m_draws[d].insert(m_draws[d].end(), points[d].begin(),
                              points[d].begin() + nodes + corners);
        for (int i = 0; i < nodes + corners; ++i)
            m_weights.push_back(i < nodes ? original.mass * weights[i] : 0);
    }
    m_weights.resize((m_weights.size() + sumWays - 1) / sumWays * sumWays);
    for (std::vector<double>& lanes : m_draws)
        lanes.resize(m_weights.size(), double{lanes.front()});
    m_evaluator.emplace(program, static_cast<int>(m_weights.size()));
}

Stats QuadratureRule::measure(const Evaluator& current)
{
    m_evaluator->jumpTo(current.retry(), current.fixed());
    const std::array<const double*, 2> draws{m_draws.front().data(), m_draws.back().data()};
    m_values = m_evaluator->run(static_cast<int>(m_weights.size()), draws);
    return weightedStats(m_values, m_weights);
}

std::optional<double> QuadratureRule::climb(double sign, double from, double tolerance)
{
    m_climber.jumpTo(m_evaluator->retry(), m_evaluator->fixed());
    const auto start = std::ranges::find(m_values, from) - m_values.begin();
    const int kept = sign > 0 ? 1 : 0;
    for (std::vector<double>& lanes : m_draws)
        lanes[kept] = lanes[start];
    const int count = m_draws.size() == 2 ? mostClimbPoints : 2 * climbSteps;
    std::array<std::array<double, mostClimbPoints>, 2> points{};
    const std::array<const double*, 2> draws{points[0].data(), points[1].data()};
    for (int pass = 0; pass < mostClimbs; ++pass) {
        for (std::size_t d = 0; d < m_draws.size(); ++d) {
            for (int way = 0; way < count / climbSteps; ++way) {
                double step = longestStep * compass[way][d];
                for (int i = 0; i < climbSteps; ++i, step /= 4)
                    points[d][way * climbSteps + i] =
                        std::clamp(m_draws[d][kept] + step, smoothInset, 1 - smoothInset);
            }
        }
        const std::span<const double> values = m_climber.run(count, draws);
        const auto best =
            sign > 0 ? std::ranges::max_element(values) : std::ranges::min_element(values);
        const double gain = sign * (*best - from);
        if (gain >= 0) {
            from = *best;
            for (std::size_t d = 0; d < m_draws.size(); ++d)
                m_draws[d][kept] = points[d][best - values.begin()];
        }
        const auto isInside = [&](const std::vector<double>& lanes) {
            return std::min(lanes[kept], 1 - lanes[kept]) > 2 * smoothInset;
        };
        // On a flat stair, a higher one can lie between the steps that were tried.
        if (gain <= tolerance)
            return m_hasStairs && std::ranges::any_of(m_draws, isInside) ? std::nullopt
                                                                         : std::optional(from);
    }
    return {};
}

void setLinearDelay(Delay& delay, const Enclosure& shape)
{
    delay.min = shape.low;
    delay.max = shape.high;
    delay.mean = shape.low + (shape.high - shape.low) / 2;
    delay.variance = 0;
    delay.scale = 1;
    delay.terms.resize(shape.slopes.size());
    for (std::size_t i = 0; i < shape.slopes.size(); ++i) {
        const Piece piece = pieceOf(shape.slopes[i]);
        delay.terms[i].pieces.assign(1, piece);
        delay.terms[i].peakDensity = 1 / piece.width();
        delay.variance += piece.variance();
    }
}

} // namespace retryscope
