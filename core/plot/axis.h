#pragma once

#include "core/base/limits.h"
#include "core/text/format.h"

#include <QString>

#include <algorithm>

namespace retryscope {

/// The values from `low` to `high`. It starts out empty.
struct Range {
    double low = infinity;
    double high = -infinity;

    [[nodiscard]] bool isEmpty() const { return low > high; }
    [[nodiscard]] double length() const { return high - low; }
    [[nodiscard]] bool contains(double value) const { return value >= low && value <= high; }
    void include(Range other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
    void include(double value) { include({value, value}); }
    bool operator==(const Range&) const = default;
};

enum class Quantity {
    Whole,    ///< A retry's number, or so many clients: there is nothing between two of them.
    Count,    ///< An average, or a rate.
    Duration, ///< Seconds.
    Offset,   ///< Seconds before or after something.
    Chance,
};

[[nodiscard]] QString formatQuantity(double value, Quantity quantity,
                                     Rounding rounding = Rounding::Nearest);

/// The same, led by its sign.
[[nodiscard]] QString formatDifference(double value, Quantity quantity);

struct Axis {
    QString title;
    Quantity quantity = Quantity::Count;
    Range range = {0, 1};
    /// 0 on a linear scale. A log scale turns linear between `-knee` and `knee`, so that zero and
    /// negative values have a place on it.
    double knee = 0;

    [[nodiscard]] bool isLog() const { return knee > 0; }
    bool operator==(const Axis&) const = default;
};

/// Turns values into places along an axis, and back.
class Ruler {
public:
    /// The ends of the axis's range lie at `start` and `end`.
    explicit Ruler(const Axis& axis, double start = 0, double end = 1);

    [[nodiscard]] double place(double value) const { return m_origin + m_step * warp(value); }
    [[nodiscard]] double value(double place) const;

private:
    [[nodiscard]] double warp(double value) const;

    double m_knee;
    double m_gap; ///< From zero to the knee, in decades.
    double m_step;
    double m_origin;
};

} // namespace retryscope
