#pragma once

#include "core/base/ties.h"
#include "core/fleet/random.h"
#include "core/fleet/traffic.h"

#include <vector>

/// A server offers `trip()`, the time that an attempt takes to reach it, and `receive()`, which
/// gets every message in order of time.
namespace retryscope::fleet {

struct Reply {
    enum class Kind { Served, Rejected, Continues };

    Kind kind;
    /// The time until the client hears the verdict, or until its next message arrives.
    double after = 0;
};

/// The whole second that holds `time`.
[[nodiscard]] inline qint64 secondOf(double time)
{
    return static_cast<qint64>(tieAbove(time));
}

class CapacityServer {
public:
    explicit CapacityServer(const Simulation& simulation)
        : m_capacity(simulation.capacity), m_recovery(tieBelow(simulation.outage))
    {
    }

    static double trip() { return 0; }

    Reply receive(int /*client*/, double time)
    {
        if (const qint64 second = secondOf(time); second > m_second) {
            m_log.record(m_second, std::exchange(m_offered, 0), std::exchange(m_served, 0));
            m_second = second;
        }
        ++m_offered;
        if (time < m_recovery || m_served == m_capacity)
            return {Reply::Kind::Rejected};
        ++m_served;
        return {Reply::Kind::Served};
    }

    TrafficLog finish()
    {
        m_log.record(m_second, m_offered, m_served);
        return std::move(m_log);
    }

private:
    qint64 m_capacity;
    double m_recovery;
    qint64 m_second = 0;
    qint64 m_offered = 0;
    qint64 m_served = 0;
    TrafficLog m_log;
};

class ContentionServer {
public:
    static constexpr int bytesPerClient = sizeof(int);

    ContentionServer(const Simulation& simulation, int clients, Random& random)
        : m_networkDelay(simulation.networkDelay), m_random(random), m_versionRead(clients, none)
    {
    }

    double trip() { return m_networkDelay * std::abs(1 + 0.2 * m_random.normal()); }

    /// A client's messages are a read and a write by turns.
    Reply receive(int client, double /*time*/)
    {
        int& read = m_versionRead[client];
        const double back = trip();
        if (read == none) {
            read = m_version;
            return {Reply::Kind::Continues, back + trip()};
        }
        if (std::exchange(read, none) != m_version)
            return {Reply::Kind::Rejected, back};
        ++m_version;
        return {Reply::Kind::Served, back};
    }

private:
    static constexpr int none = -1;

    double m_networkDelay;
    Random& m_random;
    int m_version = 0;
    std::vector<int> m_versionRead;
};

/// Either server at its best, for a few scouts that each stand for `clientsEach` clients. What it
/// could have served in a quiet spell it may serve later, so it errs towards too few calls.
class ScaleModel {
public:
    ScaleModel(const Simulation& simulation, double clientsEach, bool lockstep)
        : m_simulation(simulation), m_clientsEach(clientsEach), m_lockstep(lockstep),
          m_networkDelay(isContention() ? simulation.networkDelay : 0)
    {
    }

    /// The read and its answer are folded into the write's trip.
    [[nodiscard]] double trip() const { return 3 * m_networkDelay; }

    Reply receive(int /*client*/, double time)
    {
        if (!hasRoom(time))
            return {Reply::Kind::Rejected, m_networkDelay};
        m_served += m_clientsEach;
        return {Reply::Kind::Served, m_networkDelay};
    }

private:
    [[nodiscard]] bool isContention() const
    {
        return m_simulation.server == Simulation::Server::Contention;
    }

    bool hasRoom(double time)
    {
        // Two trips lie between accepted writes; the quickest of many clients needs about half
        // that.
        if (isContention())
            return m_served * m_networkDelay <= time;
        if (time < tieBelow(m_simulation.outage))
            return false;
        const qint64 second = secondOf(time);
        // In lockstep, a second in which no scout calls is one in which nobody does.
        if (m_lockstep)
            m_secondsOpen += std::exchange(m_second, second) != second ? 1 : 0;
        else
            m_secondsOpen = second - secondOf(m_simulation.outage) + 1;
        return m_served <
               static_cast<double>(m_secondsOpen) * static_cast<double>(m_simulation.capacity);
    }

    const Simulation& m_simulation;
    double m_clientsEach;
    bool m_lockstep;
    double m_networkDelay;
    double m_served = 0;
    qint64 m_second = -1;
    qint64 m_secondsOpen = 0;
};

} // namespace retryscope::fleet
