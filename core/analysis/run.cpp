#include "run.h"

#include "core/base/random.h"
#include "core/base/ties.h"
#include "core/engine/passage.h"
#include "core/formula/evaluator.h"

#include <cmath>

namespace retryscope {
namespace {

/// One client's draws, and what its formula carries from retry to retry.
class Client {
public:
    Client(const Program& program, quint64 seed)
        : m_evaluator(program, 1), m_random(seed), m_values(program.draws + program.states.size())
    {
        for (int i = 0; i < std::ssize(m_values); ++i) {
            if (i < program.draws)
                m_draws.push_back(&m_values[i]);
            else
                m_states.push_back(&m_values[i]);
        }
    }

    double draw() { return m_random.draw(); }

    Result<Step> nextDelay(double& delay)
    {
        std::generate_n(m_values.begin(), m_draws.size(), [this] { return draw(); });
        m_evaluator.nextRetry();
        delay = m_evaluator.run(1, m_draws, m_states)[0];
        if (std::isnan(delay))
            return undefinedStep(m_evaluator.culprit(0), m_evaluator.retry());
        RETURN_IF_ERROR(checkNotNegative(delay, 1, m_evaluator.retry()));
        return Step::Made;
    }

private:
    Evaluator m_evaluator;
    RandomSource m_random;
    std::vector<double> m_values;
    std::vector<const double*> m_draws;
    std::vector<double*> m_states;
};

Run::End endOf(Verdict::Kind verdict, const std::optional<GuardStop>& stop)
{
    if (verdict == Verdict::Kind::OutOfRetries && stop && stop->applies)
        return stop->guard == Guard::Budget ? Run::End::Budget : Run::End::Breaker;
    if (verdict == Verdict::Kind::Hangs)
        return Run::End::Hangs;
    return verdict == Verdict::Kind::Deadline ? Run::End::Deadline : Run::End::OutOfRetries;
}

Result<Run> runOf(const Engine& engine, quint64 seed, int unlimitedRows,
                  std::optional<double> outage)
{
    const Timing& timing = engine.timing();
    const double success = outage && engine.policy().success == 0 ? 1 : engine.policy().success;
    const int most = timing.isEndless() && success == 0 ? unlimitedRows : limits::retries;
    Client client(engine.program(), seed);
    Run run{.end = Run::End::Succeeded, .attemptLength = timing.attempt};
    Sum elapsed;
    const auto isDown = [&] {
        return outage && (run.retries.empty() || run.retries.back().cumulative < tieBelow(*outage));
    };
    while (client.draw() >= success || isDown()) {
        elapsed.add(timing.attempt);
        const auto made = static_cast<int>(run.retries.size());
        Result<Step> step = Step::Made;
        const Verdict verdict = timing.afterFailure(made, elapsed.value(), [&] {
            double delay = 0;
            step = client.nextDelay(delay);
            return delay;
        });
        const bool retries = verdict.kind == Verdict::Kind::Retry;
        const bool isLogFull = retries && made == most;
        if (!step && !isLogFull)
            return step.error();
        const double cumulative = elapsed.value() - timing.attempt + verdict.wait;
        run.duration = elapsed.value();
        if (isLogFull || *step != Step::Made || (retries && cumulative > limits::seconds)) {
            run.end = Run::End::Unfinished;
            return run;
        }
        if (!retries) {
            run.end = endOf(verdict.kind, timing.stop);
            run.duration += verdict.wait;
            run.lastWait = timing.hangs ? 0 : std::max(0.0, verdict.wait);
            return run;
        }
        run.retries.push_back({verdict.wait, cumulative});
        elapsed.add(verdict.wait);
    }
    // An attempt that hangs when it fails tells nothing of how long a success takes.
    const bool hasLength = engine.policy().attemptTime < infinity;
    run.duration = std::min(elapsed.value() + (hasLength ? timing.attempt : 0),
                            timing.cuts ? timing.deadline : infinity);
    return run;
}

} // namespace

Result<Run> rollRun(const Policy& policy, quint64 seed, int unlimitedRows,
                    std::optional<double> outage)
{
    return Engine::ask(policy, {}, [&](const Engine& engine) {
        return runOf(engine, seed, unlimitedRows, outage);
    });
}

} // namespace retryscope
