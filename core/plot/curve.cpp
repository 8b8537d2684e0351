#include "curve.h"

#include <array>
#include <cmath>

namespace retryscope {
namespace {

/// Each digest keeps the extremes of blocks of this many points of the level before.
constexpr int block = 16;
constexpr int fewPoints = 1'024;

using PointAt = std::function<Point(int)>;

PointAt readerOf(std::vector<Point> points)
{
    return [points = std::move(points)](int index) { return points[index]; };
}

/// Appends the ends and the extremes of the points from `first` up to `last`, in their order.
void keepExtremes(const PointAt& at, int first, int last, std::vector<Point>& kept)
{
    if (first >= last)
        return;
    const auto heights = [](const Point& point) {
        return std::array{point.y, -point.y, point.outer.high, -point.outer.low};
    };
    auto best = heights(at(first));
    std::array chosen{first, first, first, first, first, last - 1};
    for (int index = first + 1; index < last; ++index) {
        const auto height = heights(at(index));
        for (std::size_t k = 0; k < height.size(); ++k) {
            if (height[k] > best[k]) {
                best[k] = height[k];
                chosen[k] = index;
            }
        }
    }
    std::ranges::sort(chosen);
    for (std::size_t k = 0; k < chosen.size(); ++k) {
        if (k == 0 || chosen[k] != chosen[k - 1])
            kept.push_back(at(chosen[k]));
    }
}

Point between(const Point& a, const Point& b, double x)
{
    const double share = (x - a.x) / (b.x - a.x);
    const auto mix = [share](Range from, Range to) {
        return Range{std::lerp(from.low, to.low, share), std::lerp(from.high, to.high, share)};
    };
    return {x, std::lerp(a.y, b.y, share), mix(a.inner, b.inner), mix(a.outer, b.outer)};
}

} // namespace

Curve::Curve(std::vector<Point> points, Shape shape)
{
    const auto size = static_cast<int>(points.size());
    *this = Curve(size, readerOf(std::move(points)), shape);
}

Curve::Curve(int size, std::function<Point(int)> pointAt, Shape shape) : m_shape(shape)
{
    std::vector<Level> levels;
    levels.push_back({size, std::move(pointAt)});
    while (levels.back().size > fewPoints) {
        const Level& finer = levels.back();
        std::vector<Point> digest;
        for (int first = 0; first < finer.size; first += block)
            keepExtremes(finer.at, first, std::min(first + block, finer.size), digest);
        const auto count = static_cast<int>(digest.size());
        levels.push_back({count, readerOf(std::move(digest))});
    }
    m_levels = std::make_shared<const std::vector<Level>>(std::move(levels));
}

int Curve::Level::after(double x, int from) const
{
    // A galloping search, because thinning asks for a point close to the last one.
    int step = 1;
    for (; from + step <= size && at(from + step - 1).x <= x; step *= 2)
        from += step;
    for (; step > 0; step /= 2) {
        if (from + step <= size && at(from + step - 1).x <= x)
            from += step;
    }
    return from;
}

Range Curve::span() const
{
    return size() == 0 ? Range{} : Range{(*this)[0].x, (*this)[size() - 1].x};
}

std::optional<Point> Curve::at(double x) const
{
    if (!span().contains(x))
        return std::nullopt;
    const int next = m_levels->front().after(x);
    Point point = (*this)[next - 1];
    if (point.x < x && m_shape == Shape::Line)
        return between(point, (*this)[next], x);
    point.x = x;
    return point;
}

Point Curve::nearest(double x) const
{
    const int next = m_levels->front().after(x);
    const Point before = (*this)[std::max(next - 1, 0)];
    const Point after = (*this)[std::min(next, size() - 1)];
    return m_shape == Shape::Steps || x - before.x <= after.x - x ? before : after;
}

std::optional<Point> Curve::highest(Range x) const
{
    const std::vector<Point> points = thinned({.range = x}, 1);
    if (points.empty())
        return std::nullopt;
    return std::ranges::max(points, {}, &Point::y);
}

std::vector<Point> Curve::thinned(const Axis& x, int columns) const
{
    const Range shown{std::max(x.range.low, span().low), std::min(x.range.high, span().high)};
    if (shown.isEmpty())
        return {};

    // The coarsest digest that still has a few points to a column.
    const auto count = [&](const Level& level) {
        return level.after(shown.high) - level.after(shown.low);
    };
    auto level = m_levels->begin();
    while (level + 1 != m_levels->end() && count(level[1]) >= 2 * columns)
        ++level;

    const Ruler ruler(x, 0, columns);
    std::vector<Point> kept{*at(shown.low)};
    const int end = level->after(shown.high);
    for (int first = level->after(shown.low); first < end;) {
        const double edge = ruler.value(std::floor(ruler.place(level->at(first).x)) + 1);
        const int last = std::min(level->after(edge, first + 1), end);
        keepExtremes(level->at, first, last, kept);
        first = last;
    }
    if (kept.back().x < shown.high)
        kept.push_back(*at(shown.high));
    return kept;
}

} // namespace retryscope
