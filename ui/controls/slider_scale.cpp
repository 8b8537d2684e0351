#include "slider_scale.h"

#include "core/base/limits.h"
#include "core/text/format.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace retryscope {
namespace {

using Stops = std::vector<double>;

constexpr std::array decimalSteps{1.0, 1.1, 1.2, 1.3, 1.4, 1.5, 1.6, 1.8, 2.0, 2.2, 2.5,
                                  2.8, 3.0, 3.5, 4.0, 4.5, 5.0, 5.5, 6.0, 7.0, 8.0, 9.0};
// Each of these, as minutes, hours or days, is a whole number of the next smaller unit.
constexpr std::array clockSteps{1.0, 7 / 6.0, 4 / 3.0, 1.5, 1.75, 2.0, 2.25, 2.5, 2.75, 3.0,
                                3.5, 4.0,     4.5,     5.0, 5.5,  6.0, 7.0,  8.0, 9.0};

/// The number that `value` reads as: 0.3 for 3 * 0.1.
double tidied(double value)
{
    return formatNumber(value).toDouble();
}

/// Round multiples of `unit`, from the power of ten `first` and short of `end`.
void addDecades(Stops& stops, double unit, int first, double end)
{
    for (int power = first; std::pow(10, power) < end; ++power) {
        for (const double step : decimalSteps) {
            if (const double count = tidied(step * std::pow(10, power)); count < end)
                stops.push_back(count * unit);
        }
    }
}

Stops durationStops(double low, double high)
{
    constexpr std::array units{60.0, 3'600.0, 86'400.0, limits::seconds};
    Stops stops;
    addDecades(stops, 1, -6, units.front());
    for (std::size_t i = 0; i + 1 < units.size(); ++i) {
        for (const double step : clockSteps)
            stops.push_back(std::round(step * units[i]));
        addDecades(stops, units[i], 1, units[i + 1] / units[i]);
    }
    const double least = low > 0 ? low : std::min(0.001, high / 1000);
    std::erase_if(stops, [=](double stop) { return stop < least || stop > high; });
    stops.insert(stops.begin(), 0);
    return stops;
}

Stops linearStops(double low, double high, double leastStep)
{
    const double step =
        std::max(leastStep, std::pow(10, std::floor(std::log10((high - low) / 40))));
    const double first = std::ceil(tidied(low / step));
    Stops stops;
    for (int i = 0; i <= (high - low) / step; ++i)
        stops.push_back(tidied((first + i) * step));
    std::erase_if(stops, [=](double stop) { return stop > high; });
    return stops;
}

Stops wholeStops(double low, double high)
{
    constexpr double everyUpTo = 30;
    if (low < 0 || low > everyUpTo || high <= 100)
        return linearStops(low, high, 1);
    Stops stops = linearStops(low, everyUpTo, 1);
    addDecades(stops, 1, 1, high);
    stops.push_back(std::floor(high));
    return stops;
}

} // namespace

std::vector<double> SliderScale::stops() const
{
    const double from = std::clamp(low, -limits::seconds, limits::seconds);
    const double to = std::clamp(high, from, limits::seconds);
    Stops result = kind == Kind::Duration ? durationStops(from, to)
                   : kind == Kind::Whole  ? wholeStops(from, to)
                                          : linearStops(from, to, 1e-12);
    if (result.empty())
        return {from};
    std::ranges::sort(result);
    result.erase(std::unique(result.begin(), result.end()), result.end());
    return result;
}

} // namespace retryscope
