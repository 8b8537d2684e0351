#include "delay_fault.h"

#include "core/base/tr.h"
#include "core/text/format.h"

namespace retryscope {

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
