#pragma once

#include "core/engine/engine.h"
#include "core/schedule/schedule.h"

namespace retryscope {

/// Fills in how runs end: each row's reach, when and how often they give up, and the attempts.
/// `cutShort` says that an overflow or a runaway delay ended the rows.
Status computeEnding(const Engine& engine, Schedule& schedule, bool cutShort);

} // namespace retryscope
