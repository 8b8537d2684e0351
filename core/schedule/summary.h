#pragma once

#include "core/schedule/schedule.h"

namespace retryscope {

/// `25 retries; gives up after 20 d 11 h (20 d 9 h to 20 d 13 h)`
[[nodiscard]] QString summarize(const Policy& policy, const Schedule& schedule);

} // namespace retryscope
