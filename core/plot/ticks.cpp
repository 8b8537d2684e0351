#include "ticks.h"

#include "core/base/ties.h"
#include "core/text/round_values.h"

#include <QLocale>

#include <array>
#include <cmath>
#include <vector>

namespace retryscope {
namespace {

constexpr int mostLinearSteps = 10;

bool isTime(Quantity quantity)
{
    return quantity == Quantity::Duration || quantity == Quantity::Offset;
}

const Ladders& laddersOf(Quantity quantity)
{
    return isTime(quantity) ? roundDurations() : roundNumbers();
}

bool holds(Range range, double value)
{
    return value >= tieBelow(range.low) && value <= tieAbove(range.high);
}

std::vector<double> linearValues(const Axis& axis, double gap)
{
    const Range range = axis.range;
    double step = roundAbove(range.length() * std::max(gap, 1.0 / mostLinearSteps), axis.quantity);
    if (axis.quantity == Quantity::Whole)
        step = std::max(step, 1.0);
    std::vector<double> values;
    const double first = std::ceil(tieBelow(range.low / step));
    for (int k = 0; k <= mostLinearSteps && holds(range, (first + k) * step); ++k)
        values.push_back((first + k) * step);
    return values;
}

/// Zero, and the rungs of `ladder` on either side of it.
std::vector<double> rungsWithin(const Axis& axis, const Ladder& ladder)
{
    std::vector<double> values{0};
    for (const double rung : ladder) {
        if (rung >= tieBelow(axis.knee))
            values.insert(values.end(), {-rung, rung});
    }
    std::erase_if(values, [&](double value) { return !holds(axis.range, value); });
    std::ranges::sort(values);
    return values;
}

/// As many of `values` as fit: zero first, then the largest.
std::vector<double> spacedOut(std::vector<double> values, const Ruler& ruler, double gap)
{
    std::ranges::stable_sort(values, std::greater{},
                             [](double value) { return value == 0 ? infinity : std::abs(value); });
    std::vector<double> kept;
    for (const double value : values) {
        const auto crowds = [&](double other) {
            return std::abs(ruler.place(value) - ruler.place(other)) < gap;
        };
        if (std::ranges::none_of(kept, crowds))
            kept.push_back(value);
    }
    std::ranges::sort(kept);
    return kept;
}

/// The finest ladder that fits whole, which keeps the steps regular, or else part of one.
std::vector<double> logValues(const Axis& axis, double gap)
{
    const Ruler ruler(axis);
    const Ladders& ladders = laddersOf(axis.quantity);
    if (rungsWithin(axis, ladders[0]).size() < 3)
        return spacedOut(linearValues(axis, gap), ruler, gap);
    for (const Ladder& ladder : ladders) {
        const std::vector<double> all = rungsWithin(axis, ladder);
        if (all.size() >= 3 && all.size() <= 14 && spacedOut(all, ruler, gap) == all)
            return all;
    }
    const bool isWide = rungsWithin(axis, ladders[1]).size() >= 3;
    return spacedOut(rungsWithin(axis, ladders[isWide ? 1 : 0]), ruler, gap);
}

/// With all its digits, so that the ticks of a narrow range stay distinct.
QString labelOf(double value, Quantity quantity)
{
    if (quantity == Quantity::Chance)
        return formatNumber(value * 100) + u'%';
    if (value == 0 || !isTime(quantity))
        return QLocale(QLocale::English).toString(value + 0.0, 'g', 12);
    const double size = std::abs(value);
    const QString text =
        std::fmod(size, secondsInYear) == 0 ? formatDuration(size) : exactDuration(size);
    if (quantity == Quantity::Offset)
        return (value < 0 ? u'−' : u'+') + text;
    return text;
}

} // namespace

QList<Tick> ticksOf(const Axis& axis, double length, double spacing)
{
    const double gap = spacing / std::max(length, spacing);
    QList<Tick> ticks;
    for (const double value : axis.isLog() ? logValues(axis, gap) : linearValues(axis, gap))
        ticks.append({value, labelOf(value, axis.quantity)});
    return ticks;
}

QList<Tick> ticksToTheTop(Axis& axis, double length, double spacing)
{
    QList<Tick> ticks = ticksOf(axis, length, spacing);
    const qsizetype count = ticks.size();
    if (count > 0 && ticks.last().value >= tieBelow(axis.range.high))
        return ticks;
    if (!axis.isLog() && count > 1) {
        axis.range.high = 2 * ticks[count - 1].value - ticks[count - 2].value;
        if (axis.quantity == Quantity::Offset) {
            axis.range.low = -axis.range.high;
            ticks.prepend({axis.range.low, labelOf(axis.range.low, axis.quantity)});
        }
    } else if (count > 0 && (1 - Ruler(axis).place(ticks.last().value)) * length < spacing) {
        ticks.removeLast();
    }
    return ticks << Tick{axis.range.high, labelOf(axis.range.high, axis.quantity)};
}

double roundAbove(double value, Quantity quantity)
{
    const Ladder& ladder = laddersOf(quantity).front();
    const auto rung = std::ranges::lower_bound(ladder, tieBelow(value));
    return rung == ladder.end() ? value : *rung;
}

double roundBelow(double value, Quantity quantity)
{
    const Ladder& ladder = laddersOf(quantity).front();
    const auto rung = std::ranges::upper_bound(ladder, tieAbove(value));
    return rung == ladder.begin() ? value : rung[-1];
}

} // namespace retryscope
