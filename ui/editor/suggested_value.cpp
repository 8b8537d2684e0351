#include "suggested_value.h"

#include <array>

namespace retryscope {
namespace {

double roundedDown(double seconds)
{
    constexpr std::array round{0.001,   0.01,    0.1,      0.5,      1.0,      2.0,
                               5.0,     10.0,    30.0,     60.0,     300.0,    600.0,
                               1'800.0, 3'600.0, 21'600.0, 43'200.0, 86'400.0, 604'800.0};
    const auto above = std::ranges::upper_bound(round, seconds);
    return above == round.begin() ? 60 : *(above - 1);
}

double halfOfLargest(const Document& document, Stats Row::*column)
{
    const Schedule* schedule = document.outcome(document.current()).schedule.get();
    double largest = 0;
    for (std::size_t i = 0; schedule && i < schedule->rows.size(); ++i)
        largest = std::max(largest, (schedule->rows[i].*column).max);
    return roundedDown(largest / 2);
}

} // namespace

double suggestedCap(const Document& document)
{
    return halfOfLargest(document, &Row::delay);
}

double suggestedTime(const Document& document)
{
    return halfOfLargest(document, &Row::cumulative);
}

} // namespace retryscope
