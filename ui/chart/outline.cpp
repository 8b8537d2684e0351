#include "outline.h"

#include <cmath>

namespace retryscope {
namespace {

/// A line is thinned to columns this wide. A policy's pen is thick enough to leave no gaps.
constexpr qreal lineColumn = 3;
constexpr qreal invisible = 0.15; ///< Pixels.

/// Simplifies a polyline by cone intersection: leaves out each corner that a straight line passes
/// within `tolerance` of. x must not decrease.
QPolygonF simplified(const QPolygonF& corners, qreal tolerance)
{
    QPolygonF kept;
    Range slopes; // Of the lines from the last kept corner that pass all the corners since.
    for (qsizetype i = 0; i < corners.size(); ++i) {
        const QPointF step = corners[i] - (kept.isEmpty() ? corners[i] : kept.last());
        if (step.x() > 0 && !slopes.contains(step.y() / step.x())) {
            kept << corners[i - 1];
            slopes = {-infinity, infinity};
        }
        const QPointF extent = corners[i] - (kept.isEmpty() ? corners[i] : kept.last());
        if (extent.x() <= 0 || i + 1 == corners.size()) {
            kept << corners[i];
            slopes = {-infinity, infinity};
        } else {
            slopes = {std::max(slopes.low, (extent.y() - tolerance) / extent.x()),
                      std::min(slopes.high, (extent.y() + tolerance) / extent.x())};
        }
    }
    return kept;
}

} // namespace

Outline outlineOf(const Curve& curve, Range x, const PanelFrame& frame, qreal detail)
{
    const Ruler across = frame.xRuler();
    const Ruler up = frame.yRuler();
    const bool isSteps = curve.shape() == Curve::Shape::Steps;
    const qreal width = across.place(x.high) - across.place(x.low);
    if (!(width > 0))
        return {};
    Axis stretch = frame.x;
    stretch.range = x;
    const std::vector<Point> points =
        curve.thinned(stretch, 1 + static_cast<int>(isSteps ? width : width / lineColumn));

    const QRectF area = frame.area;
    const auto polygonOf = [&](auto height) {
        QPolygonF corners;
        corners.reserve(std::ssize(points) * (isSteps ? 2 : 1));
        for (const Point& point : points) {
            const QPointF corner(across.place(point.x),
                                 std::clamp(up.place(height(point)), area.top(), area.bottom()));
            if (isSteps && !corners.isEmpty())
                corners << QPointF(corner.x(), corners.last().y());
            corners << corner;
        }
        return simplified(corners, invisible / detail);
    };
    Outline outline{polygonOf([](const Point& point) { return point.y; })};
    if (std::ranges::any_of(points, [](const Point& point) { return point.inner.length() > 0; })) {
        outline.innerLow = polygonOf([](const Point& point) { return point.inner.low; });
        outline.innerHigh = polygonOf([](const Point& point) { return point.inner.high; });
    }
    if (std::ranges::any_of(points,
                            [](const Point& point) { return point.outer != point.inner; })) {
        outline.outerLow = polygonOf([](const Point& point) { return point.outer.low; });
        outline.outerHigh = polygonOf([](const Point& point) { return point.outer.high; });
    }
    return outline;
}

} // namespace retryscope
