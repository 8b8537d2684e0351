#include "run.h"

#include "core/base/ties.h"
#include "core/engine/passage.h"
#include "core/formula/evaluator.h"

#include <cmath>
#include <random>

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

    /// The standard's distributions differ between libraries, and a seed must mean one run.
    double draw() { return static_cast<double>(m_random() >> 11) * 0x1p-53; }

    Result<Step> nextDelay(double& delay)
    {
        std::generate_n(m_values.begin(), m_draws.size(), [this] { return draw(); });
        m_evaluator.nextRetry();
        delay = m_evaluator.run(1, m_draws, m_states)[0];
        if (std::isnan(delay))
            return undefinedStep(m_evaluator.culprit(0), m_evaluator.retry());
        if (const Status status = checkNotNegative(delay, 1, m_evaluator.retry()); !status)
            return status.error();
        return Step::Made;
    }

private:
    Evaluator m_evaluator;
    std::mt19937_64 m_random;
    std::vector<double> m_values;
    std::vector<const double*> m_draws;
    std::vector<double*> m_states;
};

Result<Run> runOf(const Engine& engine, quint64 seed, int unlimitedRows)
{
    const Policy& policy = engine.policy();
    const bool canEnd = policy.deadline || policy.success > 0;
    const int most = policy.retries.value_or(canEnd ? limits::retries : unlimitedRows);
    Client client(engine.program(), seed);
    Run run{.end = Run::End::Succeeded};
    Sum elapsed;
    for (elapsed.add(policy.attemptTime); client.draw() >= policy.success;
         elapsed.add(policy.attemptTime)) {
        if (std::ssize(run.retries) == most) {
            run.end = policy.retries ? Run::End::OutOfRetries : Run::End::Unfinished;
            break;
        }
        double delay = 0;
        const Result<Step> step = client.nextDelay(delay);
        if (!step)
            return step.error();
        const double cumulative = elapsed.value() - policy.attemptTime + delay;
        const bool late = policy.deadline && cumulative >= pastDeadline(policy);
        if (late || *step != Step::Made || cumulative > limits::seconds) {
            run.end = late ? Run::End::Deadline : Run::End::Unfinished;
            break;
        }
        run.retries.push_back({delay, cumulative});
        elapsed.add(delay);
    }
    run.duration = elapsed.value();
    return run;
}

} // namespace

Result<Run> rollRun(const Policy& policy, quint64 seed, int unlimitedRows)
{
    return Engine::ask(policy, {},
                       [&](const Engine& engine) { return runOf(engine, seed, unlimitedRows); });
}

} // namespace retryscope
