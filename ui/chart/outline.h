#pragma once

#include "core/plot/curve.h"
#include "ui/chart/panel_axes.h"

#include <QPolygonF>

namespace retryscope {

/// A stretch of a curve in the painter's coordinates, with no more corners than the eye can see.
/// It lies within its panel, so it needs no clipping. A band that has no width is empty.
struct Outline {
    QPolygonF line;
    QPolygonF innerLow;
    QPolygonF innerHigh;
    QPolygonF outerLow;
    QPolygonF outerHigh;
};

/// The part of `curve` within `x`, on a device with `detail` pixels to a unit of the painter.
[[nodiscard]] Outline outlineOf(const Curve& curve, Range x, const PanelFrame& frame, qreal detail);

} // namespace retryscope
