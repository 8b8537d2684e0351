#pragma once

#include "core/base/limits.h"
#include "core/engine/piece.h"
#include "core/engine/stats.h"

namespace retryscope {

/// Gathers any number of pieces into statistics, in bounded memory: Welford's running moments, and
/// a quantile sketch.
class Tally {
public:
    /// One that is much quicker, but whose percentiles mean nothing, and which cannot be condensed.
    [[nodiscard]] static Tally ofMoments();
    /// A piece without mass still counts towards min and max.
    void add(const Piece& piece);

    [[nodiscard]] double mass() const { return m_mass; }
    /// Nothing if no piece was added.
    [[nodiscard]] std::optional<Stats> stats() const;

    /// `count` points of equal mass that keep the shape and the mean, and the two extremes.
    [[nodiscard]] std::vector<Piece> condensed(int count) const;

private:
    bool m_keepsPieces = true;
    std::vector<Piece> m_pieces;
    double m_min = infinity;
    double m_max = -infinity;
    double m_mass = 0;
    double m_mean = 0;
    double m_squares = 0; ///< Mass times variance.
};

} // namespace retryscope
