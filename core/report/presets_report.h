#pragma once

#include "core/presets/presets.h"
#include "core/report/report.h"

namespace retryscope {

/// A line for each preset. JSON also lists the names that each can be changed by.
[[nodiscard]] Report presetsReport(const QList<Preset>& presets);

} // namespace retryscope
