#include "round_values.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

constexpr double minute = 60;
constexpr double hour = 60 * minute;
constexpr double day = 24 * hour;

Ladder decades(const Ladder& digits, int first, int last, int stride = 1)
{
    Ladder ladder;
    for (int power = first; power <= last; power += stride) {
        for (const double digit : digits)
            ladder.push_back(digit * std::pow(10, power));
    }
    return ladder;
}

/// Decimal steps below a second and above a year, and `clock` between them.
Ladder durations(const Ladder& digits, int stride, const Ladder& clock)
{
    Ladder ladder = decades(digits, -18, -1, stride);
    ladder.insert(ladder.end(), clock.begin(), clock.end());
    for (const double years : decades(digits, 0, 12, stride))
        ladder.push_back(years * secondsInYear);
    return ladder;
}

} // namespace

const Ladders& roundNumbers()
{
    static const Ladders numbers{decades({1, 2, 5}, -18, 18), decades({1}, -18, 18),
                                 decades({1}, -18, 18, 2)};
    return numbers;
}

const Ladders& roundDurations()
{
    static const Ladders times{
        durations({1, 2, 5}, 1,
                  {1,          2,           5,           10,       30,       minute,   2 * minute,
                   5 * minute, 10 * minute, 30 * minute, hour,     2 * hour, 6 * hour, 12 * hour,
                   day,        2 * day,     5 * day,     10 * day, 30 * day, 100 * day}),
        durations({1}, 1, {1, 10, minute, 10 * minute, hour, 6 * hour, day, 7 * day, 30 * day}),
        durations({1}, 3, {1, minute, hour, day, 30 * day})};
    return times;
}

double roundDurationWithin(double seconds)
{
    const Ladder& finest = roundDurations().front();
    const auto above = std::ranges::upper_bound(finest, seconds);
    return above == finest.begin() ? 0 : *(above - 1);
}

} // namespace retryscope
