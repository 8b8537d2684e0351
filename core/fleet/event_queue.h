#pragma once

#include "core/base/limits.h"
#include "core/base/prefetch.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <vector>

namespace retryscope::fleet {

/// The next event of each client, earliest first. The client at the front stays there until its
/// time moves.
///
/// It is a tournament tree. Unlike a heap's, the path that an update takes is known beforehand, so
/// it has no branch to mispredict and its cache misses overlap. A key is a time whose last bits are
/// replaced by the client's number, so that a match is one `min`. Times that differ only in those
/// bits come in the order of their clients: among a million, those within 3e-10 of each other,
/// relatively.
class EventQueue {
public:
    static constexpr int bytesPerClient = 24;

    /// `firstTime(client)` is asked once for each client. No time may be negative.
    EventQueue(int clients, const auto& firstTime)
        : m_size(leavesFor(clients)), m_clientBits(std::bit_ceil(m_size) - 1), m_times(m_size),
          m_keys(2 * m_size)
    {
        for (int client = 0; client < static_cast<int>(m_size); ++client)
            m_keys[m_size + client] = note(client, client < clients ? firstTime(client) : infinity);
        for (std::size_t node = m_size - 1; node > 0; --node)
            m_keys[node] = std::min(m_keys[2 * node], m_keys[2 * node + 1]);
        m_front = m_keys[1] & m_clientBits;
    }

    /// One with no events, for clients that come and go.
    EventQueue() : EventQueue(1, [](int) { return infinity; }) {}

    [[nodiscard]] bool isEmpty() const { return time() == infinity; }
    [[nodiscard]] double time() const { return m_times[m_front]; }
    [[nodiscard]] int client() const { return static_cast<int>(m_front); }

    /// Replaces the earliest event with its client's next one. Infinity means that it has none.
    void postpone(double until) { set(m_front, until); }

    /// Gives a client that has no event one. The queue grows to hold it.
    void schedule(int client, double at)
    {
        if (static_cast<std::size_t>(client) >= m_size)
            grow(client);
        set(client, at);
    }

    /// A client whose turn comes soon, but not before its memory can be fetched. It is the winner
    /// of the branch of the tree that holds `recent`.
    [[nodiscard]] int upcoming(int recent) const
    {
        constexpr std::size_t branches = 16;
        const std::size_t leaf = m_size + recent;
        return static_cast<int>(m_keys[leaf >> std::bit_width(leaf / (2 * branches))] &
                                m_clientBits);
    }

    Q_ALWAYS_INLINE void anticipate(int client) const
    {
        constexpr std::size_t cachedNodes = 8'192;
        prefetch(&m_times[client]);
        for (std::size_t node = m_size + client; node >= cachedNodes; node /= 2)
            prefetch(&m_keys[node]);
    }

private:
    /// In a full tree all paths are equally long, so the end of one is never mispredicted. A large
    /// tree gains more from being small.
    static std::size_t leavesFor(std::size_t clients)
    {
        constexpr std::size_t mostPadded = 4'096;
        return clients < mostPadded ? std::bit_ceil(clients) : clients;
    }

    /// Returns the key. Doubles that are not negative sort as their bits do.
    quint64 note(std::size_t client, double time)
    {
        m_times[client] = time;
        return (std::bit_cast<quint64>(time) & ~m_clientBits) | client;
    }

    void set(std::size_t client, double time)
    {
        quint64* const keys = m_keys.data();
        const quint64 key = note(client, time);
        std::size_t node = m_size + client;
        keys[node] = key;
        quint64 rival = ~quint64{0};
        for (; node > 1; node /= 2) {
            rival = std::min(rival, keys[node ^ 1]);
            keys[node / 2] = std::min(rival, key);
        }
        // A branch that is seldom taken lets the processor begin the rival's event before `time` is
        // known. The fence keeps the compiler from making it a conditional move.
        m_front = rival & m_clientBits;
        if (key < rival) [[unlikely]] {
            std::atomic_signal_fence(std::memory_order_seq_cst);
            m_front = client;
        }
    }

    Q_NEVER_INLINE void grow(std::size_t client)
    {
        m_times.resize(std::bit_ceil(client + 1), infinity);
        *this =
            EventQueue(static_cast<int>(m_times.size()), [&](int each) { return m_times[each]; });
    }

    std::size_t m_size;
    quint64 m_clientBits;
    std::vector<double> m_times;
    std::vector<quint64> m_keys; ///< The root is at 1, and client `c` at `m_size + c`.
    std::size_t m_front = 0;
};

} // namespace retryscope::fleet
