#pragma once

#include "core/base/prefetch.h"
#include "core/fleet/servers.h"

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

namespace retryscope::fleet {

/// Stands in for an `EventQueue` before a capacity server, and sorts only as far as that server can
/// tell. Slots come in order, and each begins with as many of its earliest calls as can be served.
/// The rest are rejected whatever their order, and so are the retries that fall in the same slot.
///
/// It is a hierarchical timing wheel, so an event takes constant time. A client is listed under the
/// highest digit in which its slot differs from the present one.
class SecondQueue {
public:
    /// `firstTime(client)` is asked once for each client. `server` must outlive the queue.
    SecondQueue(int clients, const auto& firstTime, const CapacityServer& server)
        : m_server(server), m_times(clients), m_batch(clients)
    {
        for (int client = 0; client < clients; ++client) {
            m_times[client] = firstTime(client);
            m_batch[client] = client;
        }
        takeNextBatch();
    }

    [[nodiscard]] bool isEmpty() const { return m_batch.empty(); }
    [[nodiscard]] double time() const { return m_times[client()]; }
    [[nodiscard]] int client() const { return m_batch[m_front]; }

    /// Replaces the front event with its client's next one, as `EventQueue::postpone` does.
    void postpone(double until)
    {
        postponeUpTo(1, [=](int, int) { return until; });
    }

    /// The same for up to `most` events of the present slot, and returns how many it was. Each gets
    /// its next time from `next(client, upcoming)`, where `upcoming` is a client whose turn comes
    /// soon.
    int postponeUpTo(std::size_t most, const auto& next)
    {
        constexpr std::size_t prefetchDistance = 12;
        double* const times = m_times.data();
        const int* const batch = m_batch.data();
        const std::size_t last = m_batch.size() - 1;
        const std::size_t first = m_front;
        const std::size_t end = std::min(first + most, last + 1);
        for (std::size_t place = first; place < end; ++place) {
            const int upcoming = batch[std::min(place + prefetchDistance, last)];
            prefetch(times + upcoming);
            double& time = times[batch[place]];
            const double until = next(batch[place], upcoming);
            if (until <= time) [[unlikely]] {
                m_front = place;
                return static_cast<int>(place + 1 - first);
            }
            time = until;
        }
        m_front = end;
        if (end > last)
            takeNextBatch();
        return static_cast<int>(end - first);
    }

private:
    static constexpr int digitBits = 6;
    static constexpr int digits = 1 << digitBits;
    static constexpr int wheels = 9;
    static_assert(2 * limits::seconds < static_cast<double>(quint64{1} << (wheels * digitBits)));

    /// Lists the clients of the batch under their new times.
    void fileBatch()
    {
        const quint64 present = m_slot;
        const double* const times = m_times.data();
        for (const int client : m_batch) {
            const double time = times[client];
            if (time == infinity)
                continue;
            const quint64 slot = m_server.slotOf(time);
            int wheel = 0;
            while ((slot ^ present) >> (wheel * digitBits) >= digits) [[unlikely]]
                ++wheel;
            const auto digit = static_cast<int>((slot >> (wheel * digitBits)) % digits);
            std::vector<int>& list = m_lists[wheel * digits + digit];
            if (list.empty()) [[unlikely]] {
                m_inUse[wheel] |= quint64{1} << digit;
                if (!m_spares.empty()) {
                    list = std::move(m_spares.back());
                    m_spares.pop_back();
                }
            }
            list.push_back(client);
        }
        // Its memory is used again, unless every list could come to hold that of a large fleet.
        m_batch.clear();
        if (constexpr std::size_t mostToKeep = 16'384; m_batch.capacity() <= mostToKeep)
            m_spares.push_back(std::move(m_batch));
        m_batch = std::vector<int>();
    }

    Q_NEVER_INLINE void takeNextBatch()
    {
        m_front = 0;
        // A list of a higher wheel spans many slots, so it is filed again in the wheels below.
        for (int wheel = 1; wheel > 0;) {
            fileBatch();
            for (wheel = 0; m_inUse[wheel] == 0;) {
                if (++wheel == wheels)
                    return;
            }
            const int digit = std::countr_zero(m_inUse[wheel]);
            m_inUse[wheel] &= m_inUse[wheel] - 1;
            const int shift = wheel * digitBits;
            m_slot = ((m_slot >> shift) / digits * digits + digit) << shift;
            m_batch.swap(m_lists[wheel * digits + digit]);
        }
        if (const qint64 room = m_server.roomAt(time()); room > 0 && room < std::ssize(m_batch))
            std::ranges::nth_element(m_batch, m_batch.begin() + room, {},
                                     [this](int client) { return m_times[client]; });
    }

    const CapacityServer& m_server;
    std::vector<double> m_times; ///< By client.
    std::vector<int> m_batch;    ///< Clients whose calls are in the present slot.
    std::size_t m_front = 0;     ///< How many of those have had their turn.
    quint64 m_slot = 0;
    std::array<quint64, wheels> m_inUse{}; ///< A bit for each list that is not empty.
    std::array<std::vector<int>, std::size_t{wheels} * digits> m_lists;
    std::vector<std::vector<int>> m_spares;
};

} // namespace retryscope::fleet
