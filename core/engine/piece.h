#pragma once

#include <optional>
#include <span>
#include <vector>

namespace retryscope {

/// Stands in for a width of 0 that would be divided by. Its inverse is far from overflowing.
inline constexpr double leastWidth = 1e-200;

/// Probability spread evenly from `low` to `high`: over every real number there, or over `count`
/// equally spaced values. A list of pieces (a mixture of uniform distributions) can describe any
/// distribution that the engine meets.
struct Piece {
    double low = 0;
    double high = 0;
    double mass = 0;
    double count = 0; ///< 0 for every real number.

    [[nodiscard]] static Piece at(double value, double mass) { return {value, value, mass, 1}; }

    [[nodiscard]] double width() const { return high - low; }
    [[nodiscard]] double mean() const { return low + width() / 2; }
    [[nodiscard]] double variance() const;
    [[nodiscard]] double spacing() const { return width() / (count - 1); }
    /// Value `index` of a piece that has several, with its share of the mass.
    [[nodiscard]] Piece value(int index) const { return at(low + index * spacing(), mass / count); }
    /// The real piece with the same mass, mean and variance.
    [[nodiscard]] Piece smoothed() const;
    [[nodiscard]] Piece shifted(double by, double share = 1) const
    {
        return {low + by, high + by, mass * share, count};
    }
    /// Narrowed on both sides alike, which keeps its mean, until it lies from `from` to `to`.
    [[nodiscard]] Piece narrowedTo(double from, double to) const;
    /// The part at or above `from` and below `to`.
    [[nodiscard]] std::optional<Piece> within(double from, double to) const;
};

/// The real piece with this mean and variance.
[[nodiscard]] Piece pieceLike(double mean, double variance, double mass);

/// The values below which `levels` of the pieces' whole mass lie. `levels` must rise.
[[nodiscard]] std::vector<double> quantiles(std::span<const Piece> pieces,
                                            std::span<const double> levels);

} // namespace retryscope
