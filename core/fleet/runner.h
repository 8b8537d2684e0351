#pragma once

#include "core/base/result.h"
#include "core/fleet/traffic.h"

#include <functional>
#include <mutex>
#include <stop_token>

namespace retryscope::fleet {

/// Gets the share of its run that is done, now and then. The run is cancelled if it returns false.
using RunProgress = std::function<bool(double share)>;

/// Calls `make` for each index below `runs`, on up to `threads` threads at once. If several fail,
/// the error is that of the first. `progress` gets a rising share, on one thread at a time.
Status makeRuns(int runs, qint64 threads, const std::stop_token& stop,
                const std::function<void(double)>& progress,
                const std::function<Status(int index, const RunProgress&)>& make);

/// What one run leaves behind.
template <typename Tally>
struct RunRecord {
    Tally tally;
    TrafficLog traffic = {};
};

template <typename Tally>
struct RunRecords {
    std::vector<Tally> tallies; ///< By run.
    Traffic traffic;            ///< The mean.
};

/// As `makeRuns`, with a `make` that gives a `Result<RunRecord<Tally>>`.
template <typename Tally>
Result<RunRecords<Tally>> gatherRuns(int runs, qint64 threads, const std::stop_token& stop,
                                     const std::function<void(double)>& progress, const auto& make)
{
    std::vector<Tally> tallies(runs);
    TrafficSum traffic;
    std::mutex mutex;
    const auto gather = [&](int index, const RunProgress& report) -> Status {
        Result<RunRecord<Tally>> run = make(index, report);
        RETURN_IF_ERROR(run);
        tallies[index] = run->tally;
        const std::scoped_lock lock(mutex);
        traffic.add(std::move(run->traffic));
        return done;
    };
    RETURN_IF_ERROR(makeRuns(runs, threads, stop, progress, gather));
    return RunRecords<Tally>{std::move(tallies), traffic.mean()};
}

} // namespace retryscope::fleet
