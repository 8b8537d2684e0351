#include "patch.h"

#include <QVarLengthArray>

#include <algorithm>
#include <array>
#include <cmath>

namespace retryscope {
namespace {

constexpr std::array gaussNodes{0.11270166537925831, 0.5, 0.88729833462074169};
constexpr std::array gaussWeights{5.0 / 18, 8.0 / 18, 5.0 / 18};

using Lanes = std::array<double, Patch::mostPoints>;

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
        const double inset =
            std::clamp(1e-13 * range.high / range.width(), patch.shape.abrupt ? 0.01 : 1e-9, 0.1);
        for (int i = 0; i < nodes; ++i)
            draws[draw][i] = range.at(gaussNodes[axis == 0 ? i % 3 : i / 3]);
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
        mass *= range.width();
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

    const auto weight = [square](int i) {
        return gaussWeights[i % 3] * (square ? gaussWeights[i / 3] : 1);
    };
    double offset = 0;
    for (int i = 0; i < nodes; ++i)
        offset += weight(i) * (values[i] - values[0]);
    mean = values[0] + offset;
    for (int i = 0; i < nodes; ++i)
        variance += weight(i) * (values[i] - mean) * (values[i] - mean);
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
    const auto width = [this](const Slope& slope) { return cell[slope.draw].width(); };
    const Slope widest = std::ranges::max(shape.slopes, {}, width);
    // The points tried may have missed a jump or a spike along the other draw.
    const bool trusted =
        !shape.abrupt && !shape.doubtful && width(shape.slopes[steepest]) * 64 >= width(widest);
    const Slope slope = trusted ? shape.slopes[steepest] : widest;
    const double least = shape.abrupt ? 1e-7 : 1e-11 * std::max(cell[slope.draw].high, 1e-9);
    if (width(widest) < least)
        return {};
    return (width(slope) < least ? widest : slope).halving(cell);
}

void Patch::appendPieces(std::vector<Piece>& pieces) const
{
    if (shape.linear && shape.slopes.size() < 2) {
        pieces.push_back({lowest, highest, mass, shape.slopes.empty() ? 1 : shape.slopes[0].count});
    } else if (shape.linear && mass > 1.0 / 64) {
        Delay delay;
        setLinearDelay(delay, shape);
        for (const Piece& piece : delay.pieces())
            pieces.push_back(piece.shifted(0, mass));
    } else {
        Piece piece = pieceLike(mean, variance, mass);
        const double excess = std::max({0.0, lowest - piece.low, piece.high - highest});
        piece.low = std::min(piece.low + excess, mean);
        piece.high = std::max(piece.high - excess, mean);
        pieces.push_back(piece);
    }
}

void setLinearDelay(Delay& delay, const Enclosure& shape)
{
    delay.min = shape.low;
    delay.max = shape.high;
    delay.mean = shape.low + (shape.high - shape.low) / 2;
    delay.variance = 0;
    delay.terms.resize(shape.slopes.size());
    for (std::size_t i = 0; i < shape.slopes.size(); ++i) {
        const Piece piece = pieceOf(shape.slopes[i]);
        delay.terms[i].pieces.assign(1, piece);
        delay.terms[i].peakDensity = 1 / piece.width();
        delay.variance += piece.variance();
    }
}

} // namespace retryscope
