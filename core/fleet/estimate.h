#pragma once

#include "core/fleet/simulation.h"

#include <span>

namespace retryscope::fleet {

/// The summary of one value from each run, of which there must be at least one.
[[nodiscard]] Estimate estimate(std::span<const double> values);

} // namespace retryscope::fleet
