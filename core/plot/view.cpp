#include "view.h"

#include "core/base/tr.h"

namespace retryscope {

Rule outageRule(double length)
{
    return {Rule::Kind::Outage, length, Tr::tr("Outage of %1").arg(formatDuration(length))};
}

} // namespace retryscope
