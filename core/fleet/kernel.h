#pragma once

#include "core/fleet/delays.h"
#include "core/policy/guards.h"
#include "core/policy/timing.h"

#include <optional>

/// What every simulation shares: the loop over its events, and the client's side of an attempt.
namespace retryscope::fleet {

/// Plays `world` until it `isOver()`, or until a step sets `fault`. Each `step()` returns how many
/// events it took. Every thousand or so, `goesOn()` can cancel it and the world's `review()` checks
/// its limits.
template <typename World>
Status play(World& world, const std::optional<Error>& fault, const auto& goesOn)
{
    constexpr int eventsPerReview = 1'024;
    while (!world.isOver()) {
        if (!goesOn())
            return Error::cancelled();
        for (int events = 0; events < eventsPerReview && !world.isOver() && !fault;)
            events += world.step();
        if (fault)
            return *fault;
        RETURN_IF_ERROR(world.review());
    }
    return done;
}

struct FleetAttempt {
    int client = 0;
    int retries = 0; ///< 0 for a request's first attempt.
    Breaker::Ticket ticket = 0;
};

/// How an attempt failed. Times are in seconds.
struct Failure {
    double now = 0;
    double elapsed = 0; ///< Since the request's first attempt began.
    bool timedOut = false;
    bool hasRetryAfter = false;
    double retryAfter = 0;
};

/// One policy, as all its clients obey it in one run. Each has its own budget and breaker.
class Retrier {
public:
    [[nodiscard]] static qint64 bytesPerClient(const Policy& policy);

    /// A delay that cannot be waited, or one retry too many, sets `fault`. It and `delays` must
    /// outlive the retrier.
    Retrier(const Policy& policy, int clients, const Delays& delays, std::optional<Error>& fault);

    [[nodiscard]] const Timing& timing() const { return m_timing; }

    void requested(int client, double now) { m_budget.requested(client, now); }

    /// Nothing if the breaker refuses the attempt, which ends its request.
    [[nodiscard]] std::optional<Breaker::Ticket> admit(int client, double now)
    {
        return m_breaker.admit(client, now);
    }

    void succeeded(const FleetAttempt& attempt, double now, Budget::Cause cause)
    {
        m_breaker.record(attempt.client, now, attempt.ticket, false);
        m_budget.succeeded(attempt.client, now, cause);
    }

    /// For an attempt that failed after its request was cancelled. It may have been a probe.
    void dropped(const FleetAttempt& attempt, double now)
    {
        m_breaker.record(attempt.client, now, attempt.ticket, true);
    }

    /// Retry, or give up? `takeDelay` takes the formula's next delay from the `Delays`.
    Q_ALWAYS_INLINE Verdict afterFailure(const FleetAttempt& attempt, const Failure& failure,
                                         const auto& takeDelay)
    {
        if (attempt.retries >= m_freeRetries || failure.hasRetryAfter)
            return judge(attempt, failure, takeDelay);
        // Most retries are clear of every limit, and then there is nothing to judge.
        const double delay = takeDelay();
        if (delay >= 0 && failure.elapsed + delay < m_freeUntil &&
            failure.now + delay < limits::seconds) [[likely]]
            return {Verdict::Kind::Retry, delay};
        return judge(attempt, failure, [=] { return delay; });
    }

    /// Of the retry that follows `failure`.
    [[nodiscard]] static Budget::Cause causeOf(const Failure& failure)
    {
        return failure.timedOut ? Budget::Cause::Timeout : Budget::Cause::Failure;
    }

private:
    Q_NEVER_INLINE Verdict judge(FleetAttempt attempt, Failure failure, auto takeDelay)
    {
        constexpr Verdict refused{Verdict::Kind::OutOfRetries};
        if (m_hasGuards) {
            m_breaker.record(attempt.client, failure.now, attempt.ticket, true);
            m_budget.failed(attempt.client, failure.now);
        }
        if (failure.hasRetryAfter && m_retryAfter.givesUp(failure.retryAfter))
            return refused;
        double delay = 0;
        const Verdict verdict = m_timing.afterFailure(attempt.retries, failure.elapsed, [&] {
            delay = takeDelay();
            if (failure.hasRetryAfter)
                delay = m_retryAfter.delay(failure.retryAfter).value_or(delay);
            return delay;
        });
        const bool retries = verdict.kind == Verdict::Kind::Retry;
        if (retries && m_hasGuards &&
            !m_budget.takeRetry(attempt.client, failure.now, causeOf(failure)))
            return refused;
        const bool isTooFar =
            failure.now + verdict.wait > limits::seconds || attempt.retries >= limits::retries;
        if (delay >= 0 && !(retries && isTooFar)) [[likely]]
            return verdict;
        blame(attempt.retries + 1, delay, failure.now);
        return refused;
    }

    void blame(int retry, double delay, double now);

    Timing m_timing;
    Budget m_budget;
    Breaker m_breaker;
    RetryAfter m_retryAfter;
    bool m_hasGuards;
    int m_freeRetries;  ///< Nothing but the time can refuse this many.
    double m_freeUntil; ///< Nor does the deadline refuse one that is due before this.
    const Delays& m_delays;
    std::optional<Error>& m_fault;
};

/// Fails if the budgets and breakers of `clients` would pass the limit of memory.
Status checkGuardMemory(int clients, qint64 bytesEach);

} // namespace retryscope::fleet
