#include "request.h"

#include "core/base/ties.h"
#include "core/base/tr.h"
#include "core/text/format.h"

namespace retryscope::chain {
namespace {

/// The layers below decide how long an attempt lasts.
Timing timingInChain(Policy policy)
{
    policy.attemptTime = 0;
    return Timing::withoutGuards(policy);
}

} // namespace

RequestPlayer::LayerState::LayerState(const Policy& source, const Program& program)
    : policy(source), timing(timingInChain(source)), delays(program), budget(source),
      breaker(source)
{
}

RequestPlayer::RequestPlayer(const QList<Policy>& policies, const std::vector<Program>& programs,
                             double callTime)
    : m_callTime(callTime), m_random(policies.size())
{
    bool canBeCancelled = false;
    for (qsizetype i = 0; i < policies.size(); ++i) {
        LayerState& layer = m_layers.emplace_back(policies[i], programs[i]);
        layer.neverStops = layer.timing.isEndless() && !canBeCancelled && !layer.budget.isOn() &&
                           !layer.breaker.isOn();
        canBeCancelled |= layer.policy.cancels && layer.timing.longestAttempt() < infinity;
    }
}

unsigned RequestPlayer::randomLayers() const
{
    unsigned bits = 0;
    for (std::size_t i = 0; i < m_layers.size(); ++i)
        bits |= m_layers[i].delays.isRandom() ? 1U << i : 0;
    return bits;
}

Status RequestPlayer::play(std::optional<unsigned> longLayers, const std::stop_token& stop)
{
    m_longLayers = longLayers;
    m_runs.clear();
    m_attempts.clear();
    m_counts.assign(m_layers.size(), {});
    m_end = infinity;
    for (LayerState& layer : m_layers) {
        layer.budget = Budget(layer.policy);
        layer.breaker = Breaker(layer.policy);
    }
    beginRun(0, -1, 0);
    while (!m_events.empty()) {
        const ChainEvent event = m_events.top();
        m_events.pop();
        if (event.kind == ChainEvent::Kind::Start)
            start(event.subject, event.time);
        else if (const Status status = finish(event); !status)
            return status;
        if (std::ssize(m_attempts) > limits::chainAttempts)
            return Error{
                Tr::tr("One request makes more than the limit of %1 attempts, over all layers.")
                    .arg(formatCount(limits::chainAttempts))};
        if (stop.stop_requested())
            return Error::cancelled();
    }
    // An attempt that nothing ended was cancelled with its caller's, or still hangs.
    for (Attempt& attempt : m_attempts) {
        for (int above = m_runs[attempt.run].caller; attempt.end == infinity && above >= 0;
             above = m_runs[m_attempts[above].run].caller) {
            if (m_attempts[above].state == Attempt::State::Abandoned &&
                m_layers[m_attempts[above].layer].policy.cancels)
                attempt.end = m_attempts[above].end;
        }
    }
    return done;
}

void RequestPlayer::schedule(ChainEvent::Kind kind, int subject, double time)
{
    const double rank = kind == ChainEvent::Kind::Start
                            ? time
                            : tieBelow(kind == ChainEvent::Kind::Timeout ? time : tieBelow(time));
    if (time < infinity)
        m_events.push({rank, kind, subject, time});
}

void RequestPlayer::beginRun(int layer, int caller, double time)
{
    const int pooled = !m_longLayers                       ? m_random.below(1 << 24)
                       : (*m_longLayers >> layer & 1) != 0 ? DelayPool::longest
                                                           : DelayPool::shortest;
    m_layers[layer].budget.requested(0, time);
    m_runs.push_back({time, caller, pooled, 0, static_cast<quint8>(layer)});
    schedule(ChainEvent::Kind::Start, static_cast<int>(m_runs.size()) - 1, time);
}

void RequestPlayer::endRun(const LayerRun& run, double time)
{
    if (run.caller < 0)
        m_end = time;
    else
        schedule(ChainEvent::Kind::Failure, run.caller, time);
}

void RequestPlayer::start(int index, double time)
{
    const LayerRun run = m_runs[index];
    const Callers callers = callersOf(run);
    if (callers == Callers::Cancelled)
        return;
    const std::optional<Breaker::Ticket> ticket = m_layers[run.layer].breaker.admit(0, time);
    if (!ticket)
        return endRun(run, time);
    const auto attempt = static_cast<int>(m_attempts.size());
    if (run.caller >= 0)
        m_attempts[run.caller].inner = attempt;
    m_attempts.push_back({.start = time,
                          .run = index,
                          .ticket = *ticket,
                          .layer = run.layer,
                          .isOrphan = callers == Callers::Left});
    LayerCount& count = m_counts[run.layer];
    ++count.attempts;
    if (callers == Callers::Left)
        ++count.orphans;
    else
        count.awaitedRetries = std::max(count.awaitedRetries, run.retries);

    const Timing& timing = m_layers[run.layer].timing;
    const double limit =
        std::min(time + timing.timeout, timing.cuts ? run.start + timing.deadline : infinity);
    const bool isCall = run.layer + 1U == m_layers.size();
    if (isCall && time + m_callTime <= tieAbove(limit) && m_callTime < infinity)
        return schedule(ChainEvent::Kind::Failure, attempt, time + m_callTime);
    schedule(ChainEvent::Kind::Timeout, attempt, limit);
    if (!isCall)
        beginRun(run.layer + 1, attempt, time);
}

Status RequestPlayer::finish(const ChainEvent& event)
{
    Attempt& attempt = m_attempts[event.subject];
    LayerRun& run = m_runs[attempt.run];
    if (attempt.state != Attempt::State::Pending || callersOf(run) == Callers::Cancelled)
        return done;
    attempt.state = event.kind == ChainEvent::Kind::Timeout ? Attempt::State::Abandoned
                                                            : Attempt::State::Failed;
    attempt.end = event.time;

    LayerState& layer = m_layers[run.layer];
    const bool isTimeout = event.kind == ChainEvent::Kind::Timeout;
    layer.breaker.record(0, event.time, attempt.ticket, true);
    layer.budget.failed(0, event.time);
    if (isTimeout && layer.policy.cancels)
        cancelBelow(attempt);
    Result<double> delay = 0.0;
    const Verdict verdict = layer.timing.afterFailure(run.retries, event.time - run.start, [&] {
        delay = layer.delays.delay(run.pooled, run.retries + 1);
        return delay ? *delay : 0;
    });
    if (!delay)
        return delay.error().in(layer.policy.name);
    const double next = event.time + std::max(0.0, verdict.wait);
    if (verdict.kind != Verdict::Kind::Retry) {
        endRun(run, next);
        return done;
    }
    if (!layer.budget.takeRetry(0, event.time,
                                isTimeout ? Budget::Cause::Timeout : Budget::Cause::Failure)) {
        endRun(run, event.time);
        return done;
    }
    if (layer.neverStops || run.retries == limits::retries)
        return Error{Tr::tr("Its calls never end. Give it a retry limit or a deadline, or put it "
                            "below a timeout that cancels it.")}
            .in(layer.policy.name);
    if (next > limits::seconds)
        return Error{Tr::tr("A retry comes after the limit of 1e15 s. Give it a cap.")}.in(
            layer.policy.name);
    ++run.retries;
    schedule(ChainEvent::Kind::Start, attempt.run, next);
    return done;
}

/// Records the pending attempts below a cancelled `attempt` as failures in their layers' breakers.
void RequestPlayer::cancelBelow(const Attempt& attempt)
{
    for (int inner = attempt.inner;
         inner >= 0 && m_attempts[inner].state == Attempt::State::Pending;
         inner = m_attempts[inner].inner)
        m_layers[m_attempts[inner].layer].breaker.record(0, attempt.end, m_attempts[inner].ticket,
                                                         true);
}

RequestPlayer::Callers RequestPlayer::callersOf(const LayerRun& run) const
{
    Callers callers = Callers::Wait;
    for (int above = run.caller; above >= 0; above = m_runs[m_attempts[above].run].caller) {
        if (m_attempts[above].state != Attempt::State::Abandoned)
            continue;
        if (m_layers[m_attempts[above].layer].policy.cancels)
            return Callers::Cancelled;
        callers = Callers::Left;
    }
    return callers;
}

} // namespace retryscope::chain
