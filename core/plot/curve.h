#pragma once

#include "core/plot/axis.h"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

namespace retryscope {

/// A place on a line, with the two bands around it. Every value is finite.
struct Point {
    double x = 0;
    double y = 0;
    Range inner = {y, y};
    Range outer = inner;

    bool operator==(const Point&) const = default;
};

/// An immutable series of points with rising x. It is cheap to copy, and the cost of drawing it
/// follows the number of pixels, not of points.
class Curve {
public:
    enum class Shape {
        Line,
        Steps, ///< Each point holds until the next.
    };

    Curve() = default;
    explicit Curve(std::vector<Point> points, Shape shape = Shape::Line);
    /// Reads points where they already are, which spares a copy of a long schedule.
    Curve(int size, std::function<Point(int)> pointAt, Shape shape = Shape::Line);

    [[nodiscard]] int size() const { return m_levels ? m_levels->front().size : 0; }
    [[nodiscard]] Point operator[](int index) const { return m_levels->front().at(index); }
    [[nodiscard]] Shape shape() const { return m_shape; }
    /// From the first x to the last.
    [[nodiscard]] Range span() const;

    /// Where the curve crosses `x`; nothing beyond its ends.
    [[nodiscard]] std::optional<Point> at(double x) const;
    /// The point whose x is nearest. The curve must have one.
    [[nodiscard]] Point nearest(double x) const;
    /// The first of the highest places within `x`; nothing if the curve has none there.
    [[nodiscard]] std::optional<Point> highest(Range x) const;

    /// The part of the curve within the range of `x`, cut off at its ends. Of the points in each of
    /// `columns` equal parts of the axis it keeps the first, the last and the extremes (M4
    /// aggregation), so that no spike is lost.
    [[nodiscard]] std::vector<Point> thinned(const Axis& x, int columns) const;

private:
    struct Level {
        int size = 0;
        std::function<Point(int)> at;

        /// The index of the first point past `x`, which is no less than `from`.
        [[nodiscard]] int after(double x, int from = 0) const;
    };

    /// All the points, then ever coarser digests of them.
    std::shared_ptr<const std::vector<Level>> m_levels;
    Shape m_shape = Shape::Line;
};

} // namespace retryscope
