#pragma once

#include "core/base/limits.h"
#include "core/base/prefetch.h"
#include "core/base/ties.h"
#include "core/fleet/random.h"
#include "core/fleet/traffic.h"

#include <array>
#include <vector>

/// A server offers `send(client)`, which begins an attempt and gives the time until its call
/// arrives, and `receive(client, time)`, which gets the calls in the order of its queue.
/// `anticipate(client)` fetches the memory that the client's next call will need.
namespace retryscope::fleet {

struct Reply {
    bool served;
    double after = 0; ///< The time until the client hears of it.
    double trips = 0; ///< From the start of the attempt until then.
};

/// The most that a server can do: from `start` on, it serves `calls` in each `period`.
struct Pace {
    double start;
    double period;
    double calls;
};

class CapacityServer {
public:
    explicit CapacityServer(const Simulation& simulation)
        : m_capacity(simulation.scenario.capacity),
          m_recovery(tieBelow(simulation.scenario.outage.value_or(0)))
    {
    }

    [[nodiscard]] Pace pace() const { return {m_recovery, 1, static_cast<double>(m_capacity)}; }

    /// Slots are the whole seconds, but that in which the outage ends is two.
    [[nodiscard]] quint64 slotOf(double time) const
    {
        return secondOf(time) + (time < m_recovery ? 0 : 1);
    }

    /// How many more calls it would serve in the slot of `time`, which must not be past.
    [[nodiscard]] qint64 roomAt(double time) const
    {
        return time < m_recovery ? 0 : m_capacity - (secondOf(time) > m_second ? 0 : m_served);
    }

    static void anticipate(int /*client*/) {}
    static double send(int /*client*/) { return 0; }

    /// Counts calls in the slot of `time`.
    void offer(double time, int calls)
    {
        if (const qint64 second = secondOf(time); second > m_second) {
            m_log.record(m_second, std::exchange(m_offered, 0), std::exchange(m_served, 0));
            m_second = second;
        }
        m_offered += calls;
    }

    Reply receive(int /*client*/, double time)
    {
        offer(time, 1);
        if (time < m_recovery || m_served == m_capacity)
            return {.served = false};
        ++m_served;
        return {.served = true};
    }

    TrafficLog finish()
    {
        m_log.record(m_second, m_offered, m_served);
        return std::move(m_log);
    }

private:
    static qint64 secondOf(double time) { return static_cast<qint64>(time * (1 + tieTolerance)); }

    qint64 m_capacity;
    double m_recovery;
    qint64 m_second = 0;
    qint64 m_offered = 0;
    qint64 m_served = 0;
    TrafficLog m_log;
};

inline constexpr std::size_t tripLengths = 4'096;
using TripLengths = std::array<float, tripLengths>;

/// The quantiles of Normal(1, 0.2). Looking one up costs a tenth of what drawing it does.
[[nodiscard]] const TripLengths& equallyLikelyTrips();

/// A write carries the current version exactly if none was accepted since its read arrived, so a
/// read needs no event of its own.
class ContentionServer {
public:
    static constexpr int bytesPerClient = 2 * sizeof(double);

    ContentionServer(const Simulation& simulation, int clients, Random& random)
        : m_networkDelay(simulation.scenario.networkDelay), m_random(random), m_trips(clients)
    {
    }

    /// An upper bound. Two trips lie between accepted writes, and even the luckiest of many clients
    /// takes about one mean trip for both.
    [[nodiscard]] Pace pace() const { return {0, m_networkDelay, 1}; }

    Q_ALWAYS_INLINE void anticipate(int client) const { prefetch(&m_trips[client]); }

    double send(int client)
    {
        Trips& trips = m_trips[client];
        // One random word holds all four trips.
        const quint64 word = m_random.bits();
        const auto trip = [&](int part) { return m_lengths[(word >> (16 * part)) % tripLengths]; };
        trips = {.readToWrite = m_networkDelay * (trip(1) + trip(2)),
                 .read = trip(0),
                 .verdict = trip(3)};
        return m_networkDelay * trips.read + trips.readToWrite;
    }

    Reply receive(int client, double time)
    {
        const Trips& trips = m_trips[client];
        const bool isCurrent = time - trips.readToWrite >= m_lastAccepted;
        if (isCurrent)
            m_lastAccepted = time;
        const double verdict = m_networkDelay * trips.verdict;
        return {isCurrent, verdict, m_networkDelay * trips.read + trips.readToWrite + verdict};
    }

private:
    struct Trips {
        double readToWrite = 0;
        float read = 0; ///< In network delays, as is the verdict.
        float verdict = 0;
    };

    const TripLengths& m_lengths = equallyLikelyTrips();
    double m_networkDelay;
    Random& m_random;
    double m_lastAccepted = -infinity;
    std::vector<Trips> m_trips;
};

} // namespace retryscope::fleet
