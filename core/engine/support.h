#pragma once

#include "core/engine/piece.h"

#include <vector>

namespace retryscope {

/// The values that a time can take, without their chances, as a union of intervals. Unlike a
/// lattice it has sharp edges, and knows which of them are only approached. It may hold too much,
/// but never too little.
class Support {
public:
    struct Span {
        double low = 0;
        double high = 0;
        bool isLowOpen = false; ///< Whether that end is only approached.
        bool isHighOpen = false;
    };

    /// Only 0.
    Support() = default;
    /// `spans` may overlap, and there must be one.
    explicit Support(std::vector<Span> spans);

    /// Adds the spans of `piece` to `spans`.
    static void append(std::vector<Span>& spans, const Piece& piece);

    /// Every sum of a value of this and one of `other`: their Minkowski sum.
    [[nodiscard]] Support plus(const Support& other) const;

    /// `factor` must be above 0.
    [[nodiscard]] Support scaled(double factor) const;

    /// From its least value to its greatest.
    [[nodiscard]] Span whole() const;

    /// The nearest value to `x`, looking up (+1) or down (-1). Open ends count as `slack` further
    /// in.
    [[nodiscard]] std::optional<double> nearest(double x, int direction, double slack) const;

    /// A real piece without what a lattice has blurred past an edge. One that lies wholly in a gap
    /// moves to the nearer edge, unless that is not `below`.
    [[nodiscard]] Piece confined(const Piece& piece, double slack, double below) const;

private:
    std::vector<Span> m_spans{Span{}}; ///< Apart from each other, and in rising order.
};

} // namespace retryscope
