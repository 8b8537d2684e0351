#include "delay_fault.h"

#include "core/base/ties.h"
#include "core/base/tr.h"

namespace retryscope {

Status checkNotNegative(double& min, double max, int retry)
{
    // However long the delay can be, more than a microsecond below 0 is no rounding error.
    constexpr double largestScale = 1e6;
    if (min < -tieTolerance * std::min(std::abs(max), largestScale))
        return negativeDelay(retry, min);
    min = min > 0 ? min : 0;
    return done;
}

Result<Step> undefinedStep(const Instruction& culprit, int retry)
{
    switch (culprit.breakdown) {
    case Breakdown::Integer:
        return Step::Overflow;
    case Breakdown::BelowZero:
        return Step::BelowZero;
    case Breakdown::Real:
        return Step::RealOverflow;
    case Breakdown::Limit:
        return Step::DurationOverflow;
    case Breakdown::Timer:
        return Step::TimerOverflow;
    case Breakdown::PastTheList:
        return Step::PastTheList;
    case Breakdown::None:
        break;
    }
    return undefinedDelay(culprit, retry);
}

Error undefinedDelay(const Instruction& culprit, int retry)
{
    const QString cause = culprit.cause ? Tr::tr(culprit.cause) : Tr::tr("it has no real value");
    return {Tr::tr("The delay of retry %1 can be undefined: %2.").arg(retry).arg(cause),
            culprit.range};
}

Error negativeDelay(int retry, double value)
{
    return {Tr::tr("The delay of retry %1 can be negative (%2 s). max(0, …) would keep it at 0.")
                .arg(retry)
                .arg(value, 0, 'g', 4)};
}

} // namespace retryscope
