#include "axis.h"

#include <cmath>

namespace retryscope {
namespace {

/// The distance from zero to the knee of a log axis, in decades. It grows with the axis, so that
/// there is always room for a label at zero.
double gapOf(const Axis& axis)
{
    if (!axis.isLog())
        return 0;
    const double reach = std::max({axis.range.high, -axis.range.low, axis.knee});
    return std::max(0.5, std::log10(reach / axis.knee) / 7);
}

} // namespace

QString formatQuantity(double value, Quantity quantity, Rounding rounding)
{
    switch (quantity) {
    case Quantity::Whole:
    case Quantity::Count:
        return formatCount(value);
    case Quantity::Duration:
        return formatDuration(value, DurationStyle::Human, rounding);
    case Quantity::Offset:
        return value == 0 ? formatCount(0) : formatDifference(value, Quantity::Duration);
    case Quantity::Chance:
        return formatChance(value);
    }
    Q_UNREACHABLE();
}

QString formatDifference(double value, Quantity quantity)
{
    if (quantity == Quantity::Offset)
        quantity = Quantity::Duration;
    const QChar sign = value == 0 ? u'±' : value < 0 ? u'−' : u'+';
    return sign + formatQuantity(std::abs(value), quantity);
}

Ruler::Ruler(const Axis& axis, double start, double end)
    : m_knee(axis.knee), m_gap(gapOf(axis)),
      m_step((end - start) / (warp(axis.range.high) - warp(axis.range.low))),
      m_origin(start - m_step * warp(axis.range.low))
{
}

double Ruler::warp(double value) const
{
    if (m_knee == 0)
        return value;
    const double knees = std::abs(value) / m_knee;
    return std::copysign(knees <= 1 ? knees * m_gap : m_gap + std::log10(knees), value);
}

double Ruler::value(double place) const
{
    const double warped = (place - m_origin) / m_step;
    if (m_knee == 0)
        return warped;
    const double size = std::abs(warped);
    const double knees = size <= m_gap ? size / m_gap : std::pow(10, size - m_gap);
    return std::copysign(knees * m_knee, warped);
}

} // namespace retryscope
