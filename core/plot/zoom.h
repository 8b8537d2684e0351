#pragma once

#include "core/plot/plot.h"

namespace retryscope {

/// A plot, and the stretch of its x axis that is in sight.
class Zoom {
public:
    /// The stretch stays as it is if the new plot has the same title and overlaps it.
    void setPlot(Plot plot);

    /// The plot as it is to be drawn.
    [[nodiscard]] const Plot& plot() const { return m_shown; }
    [[nodiscard]] bool isZoomed() const { return m_stretch.has_value(); }

    /// As near to `x` as the plot's ends and the precision of numbers allow.
    void show(Range x);
    /// Makes everything `factor` times as wide, while `centre` stays where it is.
    void magnify(double factor, double centre);
    /// Moves to the right by a share of what is in sight.
    void pan(double share);
    void reset();

private:
    /// By shares of the whole axis, in which a log scale is even.
    void showShares(double low, double length);
    [[nodiscard]] Range shares() const;

    Plot m_whole;
    Plot m_shown;
    std::optional<Range> m_stretch;
};

} // namespace retryscope
