#pragma once

#include "core/base/limits.h"
#include "core/engine/bins.h"
#include "core/engine/delay_fault.h"
#include "core/engine/piece.h"
#include "core/engine/stats.h"

#include <functional>
#include <stop_token>

namespace retryscope {

/// A computed chance keeps this far from 0 and 1, which are left to mean "certain".
inline constexpr double leastDoubt = 1e-15;

/// What a walk will be asked, which decides how much work each step does.
struct Detail {
    enum class Level {
        Moments,   ///< Min, avg, max and sd.
        Quantiles, ///< And percentiles.
        Sketch,    ///< And rough chances and crossings, for drawing many of them.
        Chances,   ///< And chances and crossings at full accuracy.
    };

    Level level = Level::Moments;
    double ceiling = infinity; ///< No question concerns a later time.
    double bin = infinity;     ///< The width of the bins that it will fill.
    /// How many retries it is expected to go through, if that is known. Up to `Quantiles`, a walk
    /// may work that far ahead.
    int retries = 0;
};

/// Goes through a policy's retries one by one, knowing the distribution of each one's cumulative
/// time. Every answer that the engine gives comes from one. It ignores deadline and success.
class Walk {
public:
    /// Some runs that cross a time at the current retry: their cumulative time at the retry before,
    /// and at this one. `after` has their mass; a pair without mass marks an extreme.
    using Crossing = std::function<void(const Piece& before, const Piece& after)>;

    virtual ~Walk() = default;

    /// Goes on to the next retry. After anything but `Step::Made` the walk is over.
    Result<Step> advance();

    [[nodiscard]] int retry() const { return m_retry; }
    [[nodiscard]] std::optional<Cut> cut() const { return m_cut; }
    /// Without percentiles.
    [[nodiscard]] const Stats& delay() const { return m_delay; }
    /// Without percentiles. Before retry 1 it is minus one attempt time: the first attempt's start.
    [[nodiscard]] const Stats& cumulative() const { return m_cumulative; }
    /// How many runs are sampled; 0 if none are.
    [[nodiscard]] virtual int paths() const = 0;

    [[nodiscard]] virtual Percentiles percentiles() const = 0;
    /// Exactly 0 or 1 only where that is certain.
    [[nodiscard]] double chanceBelow(double time) const;
    /// Visits the runs that were below `time` at the retry before (at retry 1, all runs) and are
    /// not now.
    virtual void crossings(double time, const Crossing& visit) const = 0;
    /// Remembers the runs that `crossings` would visit, until `time` is marked again.
    virtual void mark(double time) = 0;
    /// Visits the cumulative times of the runs that were marked at the retry before.
    virtual void marked(const std::function<void(const Piece&)>& visit) const = 0;
    /// Visits the cumulative times below `time`.
    virtual void piecesBelow(double time, const std::function<void(const Piece&)>& visit) const = 0;
    /// Adds the cumulative times below `end`.
    virtual void addTo(Bins& bins, double end) const = 0;

protected:
    Walk(double attemptTime, std::stop_token stop);

    /// Computes the delay and cumulative time of `retry()`.
    virtual Result<Step> step(Stats& delay, Stats& cumulative) = 0;
    [[nodiscard]] virtual double massBelow(double time) const = 0;
    [[nodiscard]] double attemptTime() const { return m_attemptTime; }
    /// Whether the cumulative min, and the max, are known to be only approached.
    [[nodiscard]] virtual std::pair<bool, bool> openEnds() const { return {}; }
    /// What separates the delay of `retry()` from the start of the retry before it.
    [[nodiscard]] double lead() const { return m_retry > 1 ? m_attemptTime : 0; }

private:
    double m_attemptTime;
    std::stop_token m_stop;
    int m_retry = 0;
    std::optional<Cut> m_cut;
    Stats m_delay;
    Stats m_cumulative;
};

} // namespace retryscope
