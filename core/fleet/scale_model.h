#pragma once

#include "core/fleet/servers.h"

#include <algorithm>

namespace retryscope::fleet {

/// A scaled-down server for forecasting a run with a small sample of clients ("scouts"), each of
/// which stands for `clientsEach`. It serves at the real server's greatest pace and carries unused
/// capacity forward, so the forecast errs towards too few calls. The exception is the capacity of a
/// long silence, such as that between the waves of clients that retry in step.
template <typename Server>
class ScaleModel {
public:
    ScaleModel(Server& server, int scouts, double clientsEach)
        : m_server(server), m_pace(server.pace()), m_clientsEach(clientsEach), m_calls(scouts)
    {
    }

    static void anticipate(int /*scout*/) {}
    double send(int scout) { return m_server.send(scout); }

    Reply receive(int scout, double time)
    {
        const double silence = time - std::max(m_lastCall, m_pace.start);
        // Between two scouts, the whole fleet seldom makes more calls than two of them stand for.
        double busy = 2 * m_clientsEach / m_pace.calls * m_pace.period;
        if (++m_calls[scout] > m_wave) {
            ++m_wave;
            m_width = std::max(m_width, m_lastCall - std::exchange(m_waveStart, time));
            // The whole fleet's wave is wider than the scouts': allow as much again on either side.
            busy = std::min(busy, 2 * m_width);
        }
        m_lost += std::max(0.0, silence - busy - m_pace.period);
        m_lastCall = time;
        const double open = tieAbove(time) - std::floor(m_pace.start) - m_lost + m_pace.period;
        const bool hasRoom =
            time >= m_pace.start && (m_served + 1) * m_pace.period <= open * m_pace.calls;
        if (hasRoom)
            m_served += m_clientsEach;
        Reply reply = m_server.receive(scout, time);
        reply.served = hasRoom;
        return reply;
    }

private:
    Server& m_server;
    Pace m_pace;
    double m_clientsEach;
    std::vector<int> m_calls; ///< By each scout.
    double m_served = 0;      ///< In clients.
    int m_wave = 0;           ///< The most calls that any scout has made.
    double m_waveStart = 0;
    double m_lastCall = 0;
    double m_width = 0; ///< The longest that a wave has lasted.
    double m_lost = 0;  ///< The idle time in long silences.
};

} // namespace retryscope::fleet
