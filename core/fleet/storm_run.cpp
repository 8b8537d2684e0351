#include "storm_run.h"

#include "core/base/tr.h"
#include "core/fleet/kernel.h"
#include "core/fleet/queueing.h"
#include "core/fleet/storm.h"
#include "core/text/format.h"

#include <memory>

namespace retryscope::fleet {
namespace {

constexpr int noJob = -1;
constexpr int stockedRetries = 32;

/// One layer's attempts at one request, from the first until it succeeds or gives up.
struct Job {
    enum class State : quint8 { Attempting, WaitsToRetry, WaitsToGiveUp, Ended };

    double began = 0;
    FleetAttempt attempt;
    quint32 stamp = 0;  ///< Changes when an attempt ends.
    quint32 life = 0;   ///< Changes when the job ends.
    Stamped caller;     ///< The attempt of the layer above that this job is.
    int callee = noJob; ///< The job that its own attempt is.
    int holds = 0;  ///< References to its slot: its own until it ends, and those of the jobs below.
    int second = 0; ///< Where in its layer's `Health` the attempt is counted.
    quint8 layer = 0;
    State state = State::Ended;
    Budget::Cause cause = Budget::Cause::Request;
    bool isCancelled = false;
};

/// The attempts of one layer that began in one second.
struct Health {
    double second = 0;
    quint32 begun = 0;
    quint32 hurt = 0;
};

/// Timeouts, or cutting deadlines, of one length. They ring in the order in which they were set,
/// so they need no sorting.
struct Alarms {
    struct Alarm {
        double time;
        Stamped target;
    };

    double length;
    quint32 Job::*stamp; ///< An alarm is stale once this has changed.
    std::deque<Alarm> pending = {};
    std::size_t sweepAt = 0;
};

struct LayerState {
    LayerState(const StormLayer& layer, int clients, Random& random, std::optional<Error>& fault)
        : delays(layer.formula, 0, random, stockedRetries),
          retrier(layer.policy, clients, delays, fault), cancels(layer.policy.cancels),
          timeouts{ticksOf(retrier.timing().timeout), &Job::stamp},
          cuts{retrier.timing().cuts ? ticksOf(retrier.timing().deadline) : infinity, &Job::life}
    {
    }

    Delays delays;
    Retrier retrier;
    bool cancels;
    Alarms timeouts;
    Alarms cuts;
    std::vector<Health> health; ///< Only for the seconds in which anything happened.
};

enum class Outcome { Failed, Rejected, TimedOut };

class StormWorld {
public:
    StormWorld(const StormPlan& plan, int index)
        : m_plan(plan), m_demand(plan.scenario.seed, -1, index),
          m_chance(plan.scenario.seed, -2, index), m_arrivals(plan.scenario, m_demand),
          m_server(plan.scenario, m_chance), m_last(static_cast<int>(plan.layers.size()) - 1),
          m_end(ticksOf(plan.scenario.duration))
    {
        double longest = 0;
        for (const StormLayer& layer : plan.layers) {
            m_layers.push_back(
                std::make_unique<LayerState>(layer, plan.scenario.stormClients, m_chance, m_fault));
            for (Alarms* alarms : {&m_layers.back()->timeouts, &m_layers.back()->cuts}) {
                if (alarms->length != infinity) {
                    m_alarms.push_back(alarms);
                    longest = std::max(longest, alarms->length);
                }
            }
        }
        // A probe can stop once the last attempt within the duration has had time to time out.
        m_horizon = plan.isProbe ? m_end + longest + 1 : infinity;
        turnSecond();
        findNext();
    }

    Result<StormRun> playOut(const RunProgress& progress)
    {
        const Status status =
            play(*this, m_fault, [&] { return progress(0.95 * std::min(1.0, m_now / m_end)); });
        if (!status)
            return m_plan.isProbe && m_isPastLimit ? Result(StormRun{}) : status.error();
        m_now = m_end;
        turnSecond();
        m_traffic.record(static_cast<qint64>(std::ceil(m_plan.scenario.duration)) - 1, 0, 0);
        m_tally.accepted = m_server.accepted();
        m_tally.waited = secondsOf(m_server.waited());
        m_tally.recovery = recovery();
        return StormRun{m_tally, std::move(m_traffic)};
    }

    [[nodiscard]] bool isOver() const { return m_next >= m_horizon; }

    /// At one instant: finishes, then timeouts, then retries, then new requests.
    int step()
    {
        m_now = m_next;
        if (m_now >= m_secondEnd)
            turnSecond();
        if (m_now == m_server.time())
            finishCall();
        else if (m_now == m_alarmTime)
            ring();
        else if (m_now == m_waits.time())
            wake();
        else
            arrive();
        findNext();
        return 1;
    }

    Status review()
    {
        // Stale alarms behind a live one would otherwise pile up for as long as the timeout.
        for (Alarms* alarms : m_alarms) {
            if (alarms->pending.size() > alarms->sweepAt) {
                std::erase_if(alarms->pending,
                              [&](const Alarms::Alarm& alarm) { return isStale(*alarms, alarm); });
                alarms->sweepAt = 2 * alarms->pending.size() + 4'096;
            }
        }
        findAlarm();
        findNext();
        Status status = checkLimits();
        m_isPastLimit = !status;
        return status;
    }

private:
    void findNext()
    {
        m_next = std::min(std::min(m_server.time(), m_alarmTime),
                          std::min(m_waits.time(), m_arrivals.time()));
    }

    // The events.

    void arrive()
    {
        ++m_tally.requests;
        attempt(beginJob(0, m_arrivals.take(), {noJob}));
    }

    void finishCall()
    {
        const Stamped call = m_server.finish();
        if (m_jobs[call.job].stamp != call.stamp)
            return;
        const double failShare = m_plan.scenario.failShare;
        if (failShare > 0 && m_chance.draw() < failShare)
            fail(call.job, Outcome::Failed);
        else
            succeed(call.job);
    }

    void ring()
    {
        Alarms& alarms = *m_ringing;
        const Alarms::Alarm alarm = alarms.pending.front();
        // A job that waits has already been told by its verdict to stop at the deadline.
        const bool isLive =
            !isStale(alarms, alarm) && m_jobs[alarm.target.job].state == Job::State::Attempting;
        do
            alarms.pending.pop_front();
        while (!alarms.pending.empty() && isStale(alarms, alarms.pending.front()));
        findAlarm();
        if (isLive)
            fail(alarm.target.job, Outcome::TimedOut);
    }

    void wake()
    {
        const int number = m_waits.client();
        m_waits.postpone(infinity);
        if (m_jobs[number].state == Job::State::WaitsToRetry && !isCancelled(number))
            attempt(number);
        else
            giveUp(number);
    }

    // The life of a job.

    int beginJob(int layerIndex, int client, Stamped caller)
    {
        const int number = m_jobs.acquire();
        Job& job = m_jobs[number];
        job = {.began = m_now,
               .attempt = {client},
               .stamp = job.stamp,
               .life = job.life,
               .caller = caller,
               .holds = 1,
               .layer = static_cast<quint8>(layerIndex)};
        LayerState& layer = *m_layers[layerIndex];
        layer.delays.begin(number);
        layer.retrier.requested(client, secondsOf(m_now));
        setAlarm(layer.cuts, {number, job.life});
        return number;
    }

    /// Begins an attempt, and the first attempt of each layer below.
    void attempt(int number)
    {
        for (;;) {
            Job& job = m_jobs[number];
            LayerState& layer = *m_layers[job.layer];
            ++layer.health.back().begun;
            job.second = static_cast<int>(layer.health.size()) - 1;
            const auto ticket = layer.retrier.admit(job.attempt.client, secondsOf(m_now));
            if (!ticket) {
                ++m_refusals;
                ++layer.health.back().hurt;
                return giveUp(number);
            }
            job.attempt.ticket = *ticket;
            job.state = Job::State::Attempting;
            const Stamped self{number, job.stamp};
            if (job.layer == m_last) {
                ++m_tally.calls;
                return m_server.accept(self, m_now) ? setAlarm(layer.timeouts, self)
                                                    : fail(number, Outcome::Rejected);
            }
            setAlarm(layer.timeouts, self);
            ++job.holds;
            number = beginJob(job.layer + 1, job.attempt.client, self);
            m_jobs[self.job].callee = number;
        }
    }

    void succeed(int number)
    {
        while (number != noJob) {
            Job& job = m_jobs[number];
            ++job.stamp;
            m_layers[job.layer]->retrier.succeeded(job.attempt, secondsOf(m_now), job.cause);
            m_tally.successes += job.layer == 0 ? 1 : 0;
            number = endJob(number);
        }
    }

    void fail(int number, Outcome outcome)
    {
        Job& job = m_jobs[number];
        LayerState& layer = *m_layers[job.layer];
        ++job.stamp;
        layer.health[job.second].hurt += outcome == Outcome::Failed ? 0 : 1;
        if (outcome == Outcome::TimedOut && job.callee != noJob && layer.cancels)
            m_jobs[job.callee].isCancelled = true;
        if (isCancelled(number)) {
            layer.retrier.dropped(job.attempt, secondsOf(m_now));
            return giveUp(number);
        }

        const std::optional<double>& retryAfter = m_plan.scenario.retryAfter;
        const Failure failure{secondsOf(m_now), secondsOf(m_now - job.began),
                              outcome == Outcome::TimedOut,
                              outcome == Outcome::Rejected && retryAfter, retryAfter.value_or(0)};
        const Verdict verdict = layer.retrier.afterFailure(
            job.attempt, failure, [&] { return layer.delays.take(number, job.attempt.retries); });
        const bool retries = verdict.kind == Verdict::Kind::Retry;
        // The wait before giving up matters only to a layer above.
        if (!retries && (job.layer == 0 || verdict.wait <= 0))
            return giveUp(number);
        ++job.attempt.retries;
        job.cause = Retrier::causeOf(failure);
        job.state = retries ? Job::State::WaitsToRetry : Job::State::WaitsToGiveUp;
        // A last wait can be infinite, which to the queue means no event.
        const double wait = verdict.wait < limits::seconds ? verdict.wait : limits::seconds;
        m_waits.schedule(number, m_now + ticksOf(wait));
    }

    void giveUp(int number)
    {
        if (const int caller = endJob(number); caller != noJob)
            fail(caller, Outcome::Failed);
    }

    /// Returns the job above if that still waits for this one.
    int endJob(int number)
    {
        Job& job = m_jobs[number];
        ++job.life;
        job.state = Job::State::Ended;
        const Stamped caller = job.caller;
        for (; number != noJob && --m_jobs[number].holds == 0; number = m_jobs[number].caller.job)
            m_jobs.release(number);
        return caller.job != noJob && m_jobs[caller.job].stamp == caller.stamp ? caller.job : noJob;
    }

    /// A cancelled job learns of it at its next event, and makes no attempt after that.
    [[nodiscard]] bool isCancelled(int number) const
    {
        while (number != noJob && !m_jobs[number].isCancelled)
            number = m_jobs[number].caller.job;
        return number != noJob;
    }

    // Alarms.

    void setAlarm(Alarms& alarms, Stamped target)
    {
        if (alarms.length == infinity)
            return;
        const double time = m_now + alarms.length;
        alarms.pending.push_back({time, target});
        if (time < m_alarmTime) {
            m_alarmTime = time;
            m_ringing = &alarms;
        }
    }

    /// Of those at one instant, the outermost rings first, so that it can cancel the others.
    void findAlarm()
    {
        m_alarmTime = infinity;
        for (Alarms* alarms : m_alarms) {
            if (!alarms->pending.empty() && alarms->pending.front().time < m_alarmTime) {
                m_alarmTime = alarms->pending.front().time;
                m_ringing = alarms;
            }
        }
    }

    [[nodiscard]] bool isStale(const Alarms& alarms, const Alarms::Alarm& alarm) const
    {
        return m_jobs[alarm.target.job].*alarms.stamp != alarm.target.stamp;
    }

    // The results.

    /// Logs the second that has ended and begins the next. All the time after the duration is
    /// lumped into one, which is left out of the results.
    Q_NEVER_INLINE void turnSecond()
    {
        if (m_secondEnd != infinity) {
            m_traffic.record(static_cast<qint64>(m_second), m_tally.calls - m_logged.calls,
                             m_tally.successes - m_logged.successes);
        }
        m_logged = m_tally;
        m_second = m_now < m_end ? std::floor(m_now / ticksPerSecond) : infinity;
        m_secondEnd = m_now < m_end ? std::min(m_end, ticksOf(m_second + 1)) : infinity;
        for (const auto& layer : m_layers)
            layer->health.push_back({m_second});
    }

    [[nodiscard]] std::optional<double> recovery() const
    {
        double badUntil = -infinity;
        for (const auto& layer : m_layers) {
            for (const Health& health : layer->health) {
                if (health.second != infinity && 10 * qint64{health.hurt} > health.begun)
                    badUntil = std::max(badUntil, health.second + 1);
            }
        }
        const Scenario& scenario = m_plan.scenario;
        if (badUntil > scenario.duration - calmSeconds || endsTooSoon(scenario))
            return std::nullopt;
        const bool hasIncident = scenario.incident != Incident::None;
        return std::max(
            0.0, badUntil - (hasIncident ? scenario.incidentStart + scenario.incidentLength : 0));
    }

    Status checkLimits() const
    {
        const auto past = [&](const QString& message, int limit) {
            return Error{message.arg(formatDuration(secondsOf(m_now)), formatCount(limit))};
        };
        if (m_server.waiting() > limits::waitingCalls) {
            return past(Tr::tr("At %1 the queue passes the limit of %2 waiting calls. Limit the "
                               "queue, or use a lower rate or a shorter duration."),
                        limits::waitingCalls);
        }
        if (m_jobs.inUse() > limits::requestsUnderWay) {
            return past(
                Tr::tr("At %1 the storm passes the limit of %2 requests under way. Limit the "
                       "queue, or use a lower rate or fewer retries."),
                limits::requestsUnderWay);
        }
        return m_tally.calls + m_refusals > m_plan.callLimit ? Status(m_plan.pastCallLimit) : done;
    }

    const StormPlan& m_plan;
    Random m_demand; ///< Apart from the rest, so that every policy meets the same requests.
    Random m_chance;
    Arrivals m_arrivals;
    QueueingServer m_server;
    std::optional<Error> m_fault;
    std::vector<std::unique_ptr<LayerState>> m_layers;
    int m_last;
    Slots<Job> m_jobs;
    EventQueue m_waits;
    std::vector<Alarms*> m_alarms;
    Alarms* m_ringing = nullptr; ///< The one that is due at `m_alarmTime`.

    // In ticks.
    double m_end;
    double m_horizon = infinity;
    double m_now = 0;
    double m_next = 0;
    double m_alarmTime = infinity;
    double m_secondEnd = infinity;

    double m_second = 0;
    StormTally m_tally;
    StormTally m_logged; ///< As it was when this second began.
    qint64 m_refusals = 0;
    bool m_isPastLimit = false;
    TrafficLog m_traffic;
};

} // namespace

Result<StormRun> runStorm(const StormPlan& plan, int index, const RunProgress& progress)
{
    return StormWorld(plan, index).playOut(progress);
}

} // namespace retryscope::fleet
