#pragma once

#include "core/policy/policy.h"

#include <stop_token>
#include <vector>

namespace retryscope {

namespace limits {
inline constexpr int loadBins = 1'000'000;
}

/// Clients whose first attempts all fail at time 0.
struct LoadQuestion {
    int clients = 10'000;
    /// The length of the outage, in which every retry fails. Nothing: until the clients give up.
    std::optional<double> length = {};
    std::optional<double> bin = {}; ///< Nothing: a round width that suits the length.
};

struct Load {
    double bin = 1;
    std::vector<double> rate; ///< Expected retries a second. Bin `k` is [k bin, (k + 1) bin).
    double peakRate = 0;
    double peakTime = 0; ///< The start of the first bin that has the peak rate.
    int paths = 0;       ///< How many runs were sampled; 0 if none were.
};

/// Fails if the formula does, or if the load has no end or passes a limit.
Result<Load> computeLoad(const Policy& policy, const LoadQuestion& question,
                         const std::stop_token& stop = {});

/// `question` with one length and one bin that suit all of `policies`, so that rates compare.
Result<LoadQuestion> settleLoadQuestion(const QList<Policy>& policies, LoadQuestion question);

} // namespace retryscope
