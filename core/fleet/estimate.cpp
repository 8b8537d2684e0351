#include "estimate.h"

#include "core/base/ties.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>

namespace retryscope::fleet {

Estimate estimate(std::span<const double> values)
{
    const auto [min, max] = std::ranges::minmax(values);
    const auto runs = static_cast<int>(values.size());
    // Measured from the least, equal values have exactly their own mean and no spread.
    Sum excess;
    for (const double value : values)
        excess.add(value - min);
    const double avg = min + excess.value() / runs;
    if (runs == 1)
        return {.runs = runs, .avg = avg, .min = min, .max = max, .ci95 = infinity};

    Sum squares;
    for (const double value : values)
        squares.add((value - avg) * (value - avg));
    const double sd = std::sqrt(squares.value() / (runs - 1));
    const double t = quantile(boost::math::students_t(runs - 1), 0.975);
    return {runs, avg, sd, min, max, t * sd / std::sqrt(runs)};
}

} // namespace retryscope::fleet
