#pragma once

#include "core/base/random.h"
#include "core/formula/evaluator.h"

namespace retryscope::chain {

/// The delays of many whole runs of one formula, computed as far as they are asked for. The draws
/// are a Latin hypercube sample (each is spread evenly over the runs), so the mean is nearly exact.
class DelayPool {
public:
    /// In place of a run's number: every delay at its least, or at its greatest.
    static constexpr int shortest = -1;
    static constexpr int longest = -2;

    explicit DelayPool(Program program);
    Q_DISABLE_COPY_MOVE(DelayPool)
    ~DelayPool() = default;

    [[nodiscard]] bool isRandom() const { return m_program.draws > 0; }
    /// The delay before `retry` in the run with any number from 0. Fails if it can be negative or
    /// undefined.
    Result<double> delay(int run, int retry);

private:
    struct PooledRetry {
        std::vector<double> delays;
        double least = 0;
        double most = 0;
    };

    Status addRetry();

    Program m_program;
    Evaluator m_evaluator;
    RandomSource m_random;
    std::vector<std::vector<double>> m_states;
    std::vector<PooledRetry> m_retries;
};

} // namespace retryscope::chain
