#include "kernel.h"

#include "core/base/tr.h"
#include "core/engine/delay_fault.h"
#include "core/text/format.h"

#include <cmath>

namespace retryscope::fleet {
namespace {

Error tooManyRetries(double time, bool timeStandsStill)
{
    const QString message =
        timeStandsStill
            ? Tr::tr("The run cannot end: at %1 a client retries with zero delay against a server "
                     "that is down or full, and passes the limit of %2 retries. Set a delay or "
                     "a retry limit.")
            : Tr::tr("At %1 a client is still not served, and would pass the limit of %2 retries. "
                     "Use longer delays or set a retry limit.");
    return {message.arg(formatDuration(time), formatCount(limits::retries))};
}

Error runaway(int retry)
{
    return {Tr::tr("Retry %1 would start later than the limit of 1e15 s. Cap the delay, or set a "
                   "deadline or a lower retry limit.")
                .arg(retry)};
}

} // namespace

qint64 Retrier::bytesPerClient(const Policy& policy)
{
    const std::size_t bytes = Budget::bytesPerClient(policy) + Breaker::bytesPerClient(policy);
    return static_cast<qint64>(bytes);
}

Retrier::Retrier(const Policy& policy, int clients, const Delays& delays,
                 std::optional<Error>& fault)
    : m_timing(Timing::withoutGuards(policy)), m_budget(policy, clients),
      m_breaker(policy, clients), m_retryAfter(policy),
      m_hasGuards(m_budget.isOn() || m_breaker.isOn()),
      m_freeRetries(m_hasGuards || m_timing.hangs
                        ? 0
                        : std::min(m_timing.retries.value_or(limits::retries), limits::retries)),
      m_freeUntil(tieBelow(m_timing.deadline)), m_delays(delays), m_fault(fault)
{
}

void Retrier::blame(int retry, double delay, double now)
{
    if (m_fault)
        return;
    if (std::isnan(delay))
        m_fault = undefinedDelay(m_delays.culprit(), retry);
    else if (delay < 0)
        m_fault = negativeDelay(retry, delay);
    else if (now + delay > limits::seconds)
        m_fault = runaway(retry);
    else
        m_fault = tooManyRetries(now, delay == 0 && m_timing.attempt == 0);
}

Status checkGuardMemory(int clients, qint64 bytesEach)
{
    constexpr qint64 megabytes = 500;
    if (clients * bytesEach <= megabytes * 1'000'000)
        return done;
    return Error{Tr::tr("The budgets and breakers of %1 clients would pass the limit of %2 MB. Use "
                        "fewer clients or a smaller breaker window.")
                     .arg(formatCount(clients), formatCount(megabytes))};
}

} // namespace retryscope::fleet
