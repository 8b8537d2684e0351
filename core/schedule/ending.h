#pragma once

#include "core/engine/engine.h"
#include "core/schedule/schedule.h"

namespace retryscope {

/// Fills in how runs end: each row's reach, when and how often they give up, and the attempts.
/// It sets the cut, if runs meet one between the last row and the deadline.
Status computeEnding(const Engine& engine, Schedule& schedule);

} // namespace retryscope
