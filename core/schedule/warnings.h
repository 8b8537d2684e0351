#pragma once

#include "core/engine/engine.h"
#include "core/schedule/schedule.h"

namespace retryscope {

/// What is likely to surprise the author of a policy.
[[nodiscard]] QList<Warning> findWarnings(const Engine& engine, const Schedule& schedule);

} // namespace retryscope
