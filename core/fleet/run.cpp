#include "run.h"

#include "core/base/tr.h"
#include "core/fleet/event_queue.h"
#include "core/fleet/kernel.h"
#include "core/fleet/scale_model.h"
#include "core/fleet/second_queue.h"
#include "core/text/format.h"

namespace retryscope::fleet {
namespace {

constexpr int scouts = 32;
/// The state of a larger fleet does not fit in a core's cache.
constexpr std::size_t clientsInCache = 16'384;

/// Stocking a retry's delays costs more the later the retry, and saves more the larger the fleet.
int retriesToStock(int clients)
{
    constexpr int fewestClients = 64;
    return clients < fewestClients ? 0 : clients / 4;
}

EventQueue queueFor(const auto& /*server*/, int clients, const auto& firstTime)
{
    return {clients, firstTime};
}

SecondQueue queueFor(const CapacityServer& server, int clients, const auto& firstTime)
{
    return {clients, firstTime, server};
}

struct FleetClient {
    Sum clock;
    int retries = 0;
    Breaker::Ticket ticket = 0;
};

qint64 callLimit(const Fleet& fleet)
{
    return std::min(limits::callsInRun, limits::callsInAll / fleet.distinctRuns());
}

Error tooManyCalls(const Fleet& fleet)
{
    const QString clients = formatCount(fleet.clients);
    if (callLimit(fleet) == limits::callsInRun) {
        return {Tr::tr("A fleet of %1 would pass the limit of %2 calls in one run. Use fewer "
                       "clients, fewer retries or longer delays.")
                    .arg(clients, formatCount(limits::callsInRun))};
    }
    return {Tr::tr("%1 runs of a fleet of %2 would pass the limit of %3 calls in all. Use fewer "
                   "runs, fewer clients or longer delays.")
                .arg(formatCount(fleet.runs), clients, formatCount(limits::callsInAll))};
}

/// Plays `clients` clients against a server until each is served or gives up. They are the whole
/// fleet, or scouts that stand for it.
template <typename Server>
class FleetWorld {
public:
    FleetWorld(const Fleet& fleet, int clients, Server& server, Random& random)
        : m_fleet(fleet), m_server(server),
          m_delays(fleet.formula, clients, random, retriesToStock(clients)),
          m_retrier(fleet.policy, clients, m_delays, m_fault), m_clients(clients),
          m_queue(queueFor(server, clients, [this](int client) { return send(client, 0); })),
          m_callLimit(callLimit(fleet) * clients / fleet.clients)
    {
    }

    [[gnu::flatten]] VECTORIZED Result<FleetProgress> playOut(const Pulse& pulse)
    {
        const Status status = play(*this, m_fault, [&] { return pulse(m_tally); });
        return status ? Result(m_tally) : status.error();
    }

    [[nodiscard]] bool isOver() const { return m_queue.isEmpty(); }

    int step()
    {
        const double time = m_queue.time();
        if constexpr (hasCapacity) {
            if (m_server.roomAt(time) == 0)
                return rejectMany(time);
        }
        const int client = m_queue.client();
        m_queue.postpone(deliver(client, time));
        if constexpr (!hasCapacity) {
            if (m_clients.size() > clientsInCache) {
                const int upcoming = m_queue.upcoming(client);
                m_queue.anticipate(upcoming);
                anticipate(upcoming);
            }
        }
        return 1;
    }

    Status review()
    {
        // A client stuck at one instant soon meets the retry limit, whose error says more.
        bool isStuck = false;
        if (!isOver()) {
            const std::pair front(m_queue.client(), m_queue.time());
            isStuck = std::exchange(m_front, front) == front;
        }
        return m_tally.calls > m_callLimit && !isStuck ? tooManyCalls(m_fleet) : Status(done);
    }

private:
    static constexpr bool hasCapacity = std::is_same_v<Server, CapacityServer>;

    /// Most calls of a recovery meet a server that is down or full, and need not ask it one by one.
    int rejectMany(double slotTime)
    {
        const double timeout = m_retrier.timing().timeout;
        const bool isLarge = m_clients.size() > clientsInCache;
        const int calls = m_queue.postponeUpTo(64, [&](int client, int upcoming) {
            if (isLarge)
                anticipate(upcoming);
            return fail(client, timeout);
        });
        m_server.offer(slotTime, calls);
        m_tally.calls += calls;
        return calls;
    }

    // Without prefetching, a large fleet spends most of its time waiting for memory.
    Q_ALWAYS_INLINE void anticipate(int client) const
    {
        m_server.anticipate(client);
        m_delays.anticipate(client);
        prefetch(&m_clients[client]);
    }

    // Each of these returns when the client's next call arrives, or infinity if it has none.

    double deliver(int client, double time)
    {
        const Reply reply = m_server.receive(client, time);
        Sum& clock = m_clients[client].clock;
        // The next event waits for these sums, so it pays to skip the terms that are 0.
        if (reply.after != 0)
            clock.add(reply.after);
        ++m_tally.calls;
        const Timing& timing = m_retrier.timing();
        const double untilTimeout = timing.timeout - reply.trips;
        const bool isCut = timing.cuts && clock.value() > tieAbove(timing.deadline);
        if (!reply.served || untilTimeout < 0 || isCut) {
            // An attempt that was abandoned can be retried before its own call has arrived.
            return std::max(time, fail(client, untilTimeout));
        }
        ++m_tally.served;
        m_tally.lastServed = std::max(m_tally.lastServed, clock.value());
        return infinity;
    }

    Q_ALWAYS_INLINE double fail(int client, double untilTimeout)
    {
        FleetClient& state = m_clients[client];
        const double attemptTime = m_retrier.timing().attempt;
        const bool timedOut = untilTimeout <= attemptTime;
        if (const double rest = std::min(attemptTime, untilTimeout); rest != 0)
            state.clock.add(rest);
        const double now = state.clock.value();
        const Verdict verdict =
            m_retrier.afterFailure({client, state.retries, state.ticket}, {now, now, timedOut},
                                   [&] { return m_delays.take(client, state.retries); });
        if (verdict.kind != Verdict::Kind::Retry) [[unlikely]]
            return giveUp();
        const auto ticket = m_retrier.admit(client, now + verdict.wait);
        if (!ticket) [[unlikely]]
            return giveUp();
        ++state.retries;
        state.ticket = *ticket;
        return send(client, verdict.wait);
    }

    double send(int client, double wait)
    {
        Sum& clock = m_clients[client].clock;
        clock.add(wait + m_server.send(client));
        return clock.value();
    }

    double giveUp()
    {
        ++m_tally.gaveUp;
        return infinity;
    }

    const Fleet& m_fleet;
    Server& m_server;
    std::optional<Error> m_fault;
    Delays m_delays;
    Retrier m_retrier;
    std::vector<FleetClient> m_clients;
    std::conditional_t<hasCapacity, SecondQueue, EventQueue> m_queue;
    qint64 m_callLimit;
    FleetProgress m_tally;
    std::pair<int, double> m_front; ///< The next event, at the last review.
};

Result<double> scout(const Fleet& fleet, int count, auto server, Random& random, const Pulse& pulse)
{
    const double clientsEach = static_cast<double>(fleet.clients) / count;
    ScaleModel model(server, count, clientsEach);
    const Result<FleetProgress> tally = FleetWorld(fleet, count, model, random).playOut(pulse);
    return tally ? Result(static_cast<double>(tally->calls) * clientsEach) : tally.error();
}

} // namespace

qint64 Fleet::bytes() const
{
    return clients * (Delays::bytesPerClient(formula) + qint64{sizeof(FleetClient)} +
                      Retrier::bytesPerClient(policy) + EventQueue::bytesPerClient +
                      ContentionServer::bytesPerClient);
}

Result<FleetRun> simulateRun(const Fleet& fleet, int index, const Pulse& pulse)
{
    Random random(fleet.simulation.scenario.seed, fleet.clients, index);
    if (fleet.simulation.server == Simulation::Server::Capacity) {
        CapacityServer server(fleet.simulation);
        const Result<FleetProgress> tally =
            FleetWorld(fleet, fleet.clients, server, random).playOut(pulse);
        return tally ? Result(FleetRun{*tally, server.finish()}) : tally.error();
    }
    ContentionServer server(fleet.simulation, fleet.clients, random);
    const Result<FleetProgress> tally =
        FleetWorld(fleet, fleet.clients, server, random).playOut(pulse);
    return tally ? Result(FleetRun{*tally}) : tally.error();
}

Result<double> foreseeCalls(const Fleet& fleet, const Pulse& pulse)
{
    const int count = std::min(scouts, fleet.clients);
    Random random(fleet.simulation.scenario.seed, fleet.clients, 0);
    if (fleet.simulation.server == Simulation::Server::Capacity)
        return scout(fleet, count, CapacityServer(fleet.simulation), random, pulse);
    return scout(fleet, count, ContentionServer(fleet.simulation, count, random), random, pulse);
}

} // namespace retryscope::fleet
