#pragma once

#include "core/engine/piece.h"

#include <functional>

namespace retryscope {

/// A smooth distribution, or part of one, as masses at evenly spaced points. Each mass is read as
/// filling the cell around its point. Terms are added by direct convolution, and a flat piece by a
/// running sum of its two edges.
///
/// A value between points is shared among the nearest four with cubic (Lagrange) weights. That
/// keeps the mean, the variance and the skew, which sharing between two would blur more at every
/// retry.
class Lattice {
public:
    [[nodiscard]] bool isEmpty() const { return m_mass.empty(); }
    [[nodiscard]] double step() const { return m_step; }
    [[nodiscard]] double low() const { return m_origin - m_step / 2; }
    [[nodiscard]] double high() const
    {
        return low() + m_step * static_cast<double>(m_mass.size());
    }
    [[nodiscard]] double mass() const { return isEmpty() ? 0 : m_below.back(); }
    [[nodiscard]] double peakDensity() const { return isEmpty() ? 0 : m_peak / m_step; }

    [[nodiscard]] double massBelow(double x) const;
    /// The point with `mass` below it.
    [[nodiscard]] double quantile(double mass) const;
    /// The nearest point to `x` that has mass, looking up (+1) or down (-1).
    [[nodiscard]] std::optional<double> nearest(double x, int direction) const;
    /// Visits what lies from `from` to `to` as about `count` real pieces.
    void slice(double from, double to, int count,
               const std::function<void(const Piece&)>& visit) const;

    void resample(double step);
    /// Adds a draw from `term`, whose values start at 0, and then takes in the mass of `extra`.
    void convolve(std::span<const Piece> term, std::span<const Piece> extra);
    void cutAbove(double x);

private:
    /// Masses being gathered at points. A wide piece is only its two edges until they are summed.
    struct Grid {
        double origin = 0;
        double step = 1;
        std::vector<double> points;
        std::vector<double> edges;

        void reset(double start, double low, double high, double spacing);
        void add(const Piece& piece);
        void addPoint(double position, double mass);
        void addEdge(double position, double density);
    };

    void takeGrid();

    double m_origin = 0;
    double m_step = 0;
    double m_peak = 0;
    std::vector<double> m_mass;
    std::vector<double> m_below; ///< The mass up to the top of each cell.
    Grid m_kernel;
    Grid m_next;
};

} // namespace retryscope
