#pragma once

#include "core/engine/delay.h"
#include "core/engine/enclosure.h"
#include "core/engine/stats.h"
#include "core/formula/evaluator.h"

namespace retryscope {

/// A delay over one cell of its draws, measured by Gauss-Legendre quadrature.
// NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector of plain values cannot throw.
struct Patch {
    static constexpr int mostPoints = 13;

    Cell cell;
    Enclosure shape;
    double mass = 1;
    double mean = 0;
    double variance = 0;
    double lowest = 0; ///< The extremes that are known to occur in it.
    double highest = 0;
    int steepest = 0; ///< The index of the slope along which it changes most.

    /// Exact for a linear shape. Any other, of at most two draws, is tried at Gauss nodes and near
    /// its corners. Returns the evaluator's lane if the delay is undefined at one of them.
    std::optional<int> measure(Evaluator& evaluator);

    /// Nothing if the cell is too narrow to tell its halves apart.
    [[nodiscard]] std::optional<Split> halving() const;

    void appendPieces(std::vector<Piece>& pieces) const;
};

/// The points at which some patches were measured, and their weights. While a smooth delay drifts
/// only a little, the same points still measure it, and all in one pass.
class QuadratureRule {
public:
    /// `program` has one or two draws, and must outlive the rule.
    QuadratureRule(const Program& program, std::span<const Patch> patches);

    /// The delay at the retry that `current` is at. Its min and max are of the points tried, and
    /// its avg is undefined if any of them is.
    [[nodiscard]] Stats measure(const Evaluator& current);

    /// Compass search for the extreme near `from`, the min (`sign` -1) or max (+1) of the last
    /// `measure`. The point that it finds joins the rule, so that the next search is short.
    /// Nothing if its steps do not come to gain less than `tolerance`.
    [[nodiscard]] std::optional<double> climb(double sign, double from, double tolerance);

private:
    std::vector<std::vector<double>> m_draws; ///< The first two points are those of `climb`.
    std::vector<double> m_weights;
    std::optional<Evaluator> m_evaluator;
    std::span<const double> m_values; ///< Of the last `measure`.
    Evaluator m_climber;
    bool m_hasStairs;
};

/// Makes `delay` the value that a linear `shape` describes, reusing its memory.
void setLinearDelay(Delay& delay, const Enclosure& shape);

} // namespace retryscope
