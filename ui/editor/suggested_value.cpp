#include "suggested_value.h"

#include "core/text/round_values.h"

#include <algorithm>

namespace retryscope {
namespace {

double halfOfLargest(const Document& document, Stats Row::*column)
{
    const Schedule* schedule = document.outcome(document.current()).schedule.get();
    double largest = 0;
    for (std::size_t i = 0; schedule && i < schedule->rows.size(); ++i)
        largest = std::max(largest, (schedule->rows[i].*column).max);
    return largest / 2 < 1e-3 ? 60 : roundDurationWithin(largest / 2);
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
