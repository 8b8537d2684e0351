#pragma once

#include "core/fleet/simulation.h"
#include "core/report/policy_report.h"

namespace retryscope {

/// A row for each count of clients. JSON also holds the traffic over time, where there is any.
[[nodiscard]] PolicyAnswer fleetAnswer(const Scheduled& policy, std::vector<FleetResult> results);

} // namespace retryscope
