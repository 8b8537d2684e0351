#pragma once

#include "core/base/random.h"
#include "core/chain/delay_pool.h"
#include "core/policy/guards.h"
#include "core/policy/policy.h"
#include "core/policy/timing.h"

#include <queue>

#include <deque>
#include <stop_token>

namespace retryscope::chain {

/// One attempt of one layer.
struct Attempt {
    enum class State : quint8 { Pending, Failed, Abandoned };

    double start = 0;
    double end = infinity;
    int run = 0;
    /// The index of the latest attempt that the layer below made for this one; -1 if there is none.
    int inner = -1;
    Breaker::Ticket ticket = 0;
    quint8 layer = 0;
    State state = State::Pending;
    bool isOrphan = false;
};

/// What one layer did during one request.
struct LayerCount {
    double attempts = 0;
    double orphans = 0;
    int awaitedRetries = 0; ///< The highest retry that began while every caller still waited.
};

/// A discrete-event simulation of requests through layers, outermost first, to a dependency where
/// every call fails. The rules are in docs/chains.md.
class RequestPlayer {
public:
    /// Each program is its policy's. A call lasts `callTime`.
    RequestPlayer(const QList<Policy>& policies, const std::vector<Program>& programs,
                  double callTime);

    /// The bit of each layer whose delays are random.
    [[nodiscard]] unsigned randomLayers() const;
    /// With `longLayers`, those whose bit is set wait their longest, and the others their shortest.
    Status play(std::optional<unsigned> longLayers, const std::stop_token& stop);

    /// Of the last request, in the order of their starts.
    [[nodiscard]] const std::vector<Attempt>& attempts() const { return m_attempts; }
    [[nodiscard]] const std::vector<LayerCount>& counts() const { return m_counts; }
    /// When the outermost layer gave up; infinite if it never does.
    [[nodiscard]] double end() const { return m_end; }

private:
    struct LayerState {
        LayerState(const Policy& source, const Program& program);

        Policy policy;
        Timing timing;
        DelayPool delays;
        Budget budget;
        Breaker breaker;
        bool neverStops = false;
    };
    struct LayerRun {
        double start = 0;
        /// The attempt of the layer above that started this run; -1 for the outermost layer.
        int caller = -1;
        int pooled = 0;
        int retries = 0;
        quint8 layer = 0;
    };
    struct ChainEvent {
        /// Events at the same instant are handled in this order.
        enum class Kind { Failure, Timeout, Start };

        double rank = 0; ///< The time, moved so that a tie follows that order.
        Kind kind = Kind::Start;
        int subject = 0; ///< The run for a start, and otherwise the attempt.
        double time = 0;

        auto operator<=>(const ChainEvent&) const = default;
    };
    enum class Callers { Wait, Left, Cancelled };

    void schedule(ChainEvent::Kind kind, int subject, double time);
    void beginRun(int layer, int caller, double time);
    void endRun(const LayerRun& run, double time);
    void start(int index, double time);
    Status finish(const ChainEvent& event);
    void cancelBelow(const Attempt& attempt);
    [[nodiscard]] Callers callersOf(const LayerRun& run) const;

    std::deque<LayerState> m_layers;
    double m_callTime;
    RandomSource m_random;
    std::optional<unsigned> m_longLayers;
    std::priority_queue<ChainEvent, std::vector<ChainEvent>, std::greater<>> m_events;
    std::vector<LayerRun> m_runs;
    std::vector<Attempt> m_attempts;
    std::vector<LayerCount> m_counts;
    double m_end = infinity;
};

} // namespace retryscope::chain
