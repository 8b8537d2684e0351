#pragma once

#include "core/fleet/run.h"

namespace retryscope::fleet {

/// Makes all the runs of `fleet` on as many threads as memory allows, and sums them up. If several
/// fail, the error is that of the first. `progress` gets a rising share, on one thread at a time;
/// `foreseenCalls`, for one run, only paces it.
Result<FleetResult> runAll(const Fleet& fleet, double foreseenCalls, const std::stop_token& stop,
                           const std::function<void(double)>& progress);

} // namespace retryscope::fleet
