#include "core/text/format.h"
#include "core/text/parse.h"
#include "fuzz.h"

#include <cmath>

using namespace retryscope;

void fuzz(const QString& text)
{
    if (const Result<double> seconds = parseDuration(text); seconds && *seconds > 1e-200) {
        const Result<double> again = parseDuration(exactDuration(*seconds));
        require(again && std::abs(*again - *seconds) <= 1e-13 * *seconds, "a duration reads back");
        for (const DurationStyle style :
             {DurationStyle::Human, DurationStyle::Fixed, DurationStyle::Seconds})
            require(!formatDuration(*seconds, style).isEmpty(), "a duration can be shown");
    }
    if (const Result<qint64> whole = parseWhole(text, 0, 1'000))
        require(*whole >= 0 && *whole <= 1'000, "a whole number is in its range");
    if (const Result<double> chance = parseProbability(text))
        require(*chance >= 0 && *chance <= 1, "a probability is from 0 to 1");
    if (const Result<QList<double>> list = parseDurationList(text))
        require(!list->isEmpty(), "a list has an item");
}
