#include "boundary.h"

#include "core/analysis/goal_chance.h"
#include "core/text/format.h"

#include <cmath>

namespace retryscope {
namespace {

Result<Trial> attempt(const Search& search, double value)
{
    const Result<GoalChances> chances = search.chanceAt(value);
    RETURN_IF_ERROR(chances);
    const double chance = chances->values.back();
    return Trial{value, chance, meets(search.goal, chance), chances->paths == 0};
}

bool isCancelled(const Result<Trial>& trial)
{
    return !trial && trial.error().kind == Error::Kind::Cancelled;
}

} // namespace

Result<std::vector<Trial>> scan(const Search& search)
{
    std::vector<Trial> trials;
    std::optional<Error> firstError;
    for (const double value : search.grid) {
        const Result<Trial> trial = attempt(search, value);
        if (isCancelled(trial))
            return trial.error();
        if (trial)
            trials.push_back(*trial);
        else if (!firstError)
            firstError = trial.error();
    }
    if (trials.empty())
        return *firstError;
    return trials;
}

Result<Trial> narrow(const Search& search, Trial met, double missed)
{
    for (;;) {
        const double quantum = search.quantum(std::max(std::abs(met.value), std::abs(missed)));
        // Through text, so that 0.3 is the 0.3 that a user would type.
        const double middle =
            formatNumber(std::round((met.value + missed) / 2 / quantum) * quantum).toDouble();
        if (middle <= std::min(met.value, missed) || middle >= std::max(met.value, missed))
            return met;
        const Result<Trial> trial = attempt(search, middle);
        if (isCancelled(trial))
            return trial.error();
        if (trial && trial->met)
            met = *trial;
        else
            missed = middle;
    }
}

} // namespace retryscope
