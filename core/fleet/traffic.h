#pragma once

#include "core/fleet/simulation.h"

#include <vector>

namespace retryscope::fleet {

/// The calls of one run over time, in bins that double in width whenever they run out.
class TrafficLog {
public:
    struct Bin {
        qint64 offered = 0;
        qint64 served = 0;
        qint64 offeredPeak = 0;
        qint64 servedPeak = 0;
    };

    /// Records all the calls of a whole second, which must come after those recorded before.
    void record(qint64 second, qint64 offered, qint64 served);
    void widen();

    /// A bin is two to this power seconds wide.
    [[nodiscard]] int level() const { return m_level; }
    [[nodiscard]] const std::vector<Bin>& bins() const { return m_bins; }

private:
    int m_level = 0;
    std::vector<Bin> m_bins;
};

/// The sum of the logs of many runs. It holds whole numbers, so their order does not matter.
class TrafficSum {
public:
    void add(TrafficLog log);
    [[nodiscard]] Traffic mean() const;

private:
    int m_runs = 0;
    int m_level = 0; ///< That of the longest run so far.
    /// Peaks that have been added cannot be widened, so each run is added at every level that a
    /// later, longer run could call for.
    std::vector<std::vector<TrafficLog::Bin>> m_levels;
};

} // namespace retryscope::fleet
