#pragma once

#include "core/chain/request.h"
#include "core/engine/stats.h"

namespace retryscope {

/// What one request does to policies that are stacked as layers, when every call fails.
struct Chain {
    struct Layer {
        Stats attempts;
        Stats orphans;
        int awaitedRetries = 0; ///< The highest retry that can begin while every caller waits.
    };

    double callTime = 0;                    ///< Infinite for a dependency that hangs.
    QList<Layer> layers = {};               ///< The attempts of the last are the calls.
    std::optional<Stats> givesUpAfter = {}; ///< Nothing if the outermost layer can wait for ever.
    int paths = 0;                          ///< How many requests were sampled; 0 if it is exact.
    /// The attempts of one sampled request, if `ChainEffort::keepsExample`. A cancelled attempt
    /// ends at the time of its cancellation.
    std::vector<chain::Attempt> example = {};
    double exampleEnd = infinity;
    double shareWithin = 0; ///< Of the requests, those that give up by `ChainEffort::within`.
};

struct ChainEffort {
    /// About how many attempts to sample. With 0 the averages are those of a single request.
    double attempts = 1e6;
    bool keepsExample = false;
    std::stop_token stop = {};
    double within = infinity;
};

/// `layers` are outermost first, and a call lasts `callTime` in place of the last one's attempt
/// time.
Result<Chain> computeChain(const QList<Policy>& layers, double callTime,
                           const ChainEffort& effort = {});

/// Whether the file that they were read from says that each of `policies` runs inside the one
/// before.
[[nodiscard]] bool areNested(const QList<Policy>& policies);

/// Fails if there are too many layers, or if their own file says that two are not nested.
Status checkLayers(const QList<Policy>& layers);

/// The last layer's own attempt time, then a failure at once and a hang unless it is one of those.
[[nodiscard]] QList<double> callTimesFor(const QList<Policy>& layers);

} // namespace retryscope
