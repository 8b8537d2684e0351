#pragma once

#include "core/fleet/simulation.h"

/// Steady traffic meets a server with workers and a queue, and one incident. docs/storms.md has the
/// rules.
namespace retryscope {

namespace limits {
inline constexpr int requestsUnderWay = 4'000'000; ///< Counted in every layer.
/// A storm may make this many calls for each request, or `callsInAnyStorm` if that is more.
inline constexpr int callsForRequest = 1'000;
inline constexpr qint64 callsInAnyStorm = 10'000'000;
} // namespace limits

/// A run has recovered if this many seconds at the end of its duration are all good.
inline constexpr double calmSeconds = 10;

/// Each estimate is over the runs in which it has a value, and is nothing if there are none.
struct StormResult {
    int runs = 0;
    std::optional<Estimate> amplification = {}; ///< Calls for each request.
    std::optional<Estimate> successShare = {};
    std::optional<Estimate> meanWait = {}; ///< For a worker.
    std::optional<Estimate> recovery = {}; ///< From the end of the incident.
    double recovered = 0;                  ///< The share of the runs.
    bool endsTooSoon = false;              ///< If so, no run counts as recovered.
    Traffic traffic = {};                  ///< Up to the duration. `served` is the goodput.
    /// The highest rate of requests at which at least half of the runs recover, to within 1%.
    /// Infinite if they do at twice the capacity, undefined if the run ends too soon or the search
    /// would need too many requests, and nothing unless it was asked for.
    std::optional<double> tippingRate = {};

    bool operator==(const StormResult&) const = default;
};

struct Storm {
    QList<Policy> layers; ///< Outermost first. A policy on its own is one layer.
    Scenario scenario = {};
    bool seeksTipping = false;
};

/// The keys of the scenario's fields that bear on a storm with the incident of `scenario`.
[[nodiscard]] QStringList stormInputs(const Scenario& scenario);

/// The calls that the server can finish in a second. Infinite if they take no time.
[[nodiscard]] double capacityOf(const Scenario& scenario);

/// Whether the duration leaves less than `calmSeconds` after the incident, so that no run can show
/// a recovery from it.
[[nodiscard]] bool endsTooSoon(const Scenario& scenario);

/// The scenario's own number, or else 20, and fewer where they would take more than a few seconds.
[[nodiscard]] int stormRuns(const Scenario& scenario);

/// The server decides how long a call takes and whether it succeeds, so the layers' attempt times
/// and chances of success are ignored. Seeds, threads, progress and errors are as for `simulate`,
/// and every policy meets the same requests.
Result<StormResult> simulateStorm(const Storm& storm, const std::stop_token& stop = {},
                                  const std::function<void(double)>& progress = {});

} // namespace retryscope
