#pragma once

#include "core/plot/plot.h"

namespace retryscope {

/// Every trace of one panel at one x, in words.
struct Readout {
    struct Line {
        int trace = 0; ///< Its index in the plot.
        Point point;
        QString value;
        QString range = {};      ///< Empty where there is no band.
        QString difference = {}; ///< From the first line.
    };

    QString heading;
    QList<Line> lines; ///< Of the traces that reach that x.
};

[[nodiscard]] Readout readoutAt(const Plot& plot, int panel, double x);

/// The x worth reading for a pointer that covers `around`: the top of a spike within it, or else
/// the nearest point of any curve. Nothing if the panel has no point in sight.
[[nodiscard]] std::optional<double> snap(const Plot& plot, int panel, Range around);

} // namespace retryscope
