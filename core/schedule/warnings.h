#pragma once

#include "core/engine/engine.h"
#include "core/schedule/schedule.h"

namespace retryscope {

/// What is likely to surprise the author of a policy. `last` is how the walk of its rows ended.
[[nodiscard]] QList<Warning> findWarnings(const Engine& engine, const Schedule& schedule,
                                          Step last);

} // namespace retryscope
