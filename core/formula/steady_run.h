#pragma once

#include "core/formula/evaluator.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace retryscope {

/// A low, a middle and a high draw. None is round, because a round one can put a product exactly on
/// a rounding boundary, where the last bit decides the result.
inline constexpr std::array steadyDraws{0.0012345677, 0.4371234567, 0.9999912347};

/// One run of a formula in which every draw has the same value.
class SteadyRun {
public:
    SteadyRun(const Program& program, double draw) : SteadyRun(program, draw, draw) {}

    /// Every draw is `odd` at odd retries and `even` at even ones.
    SteadyRun(const Program& program, double odd, double even)
        : m_program(program), m_evaluator(program, 1), m_odd(odd), m_even(even),
          m_draws(program.draws, &m_draw), m_carried(program.states.size())
    {
        m_states.reserve(m_carried.size());
        for (double& state : m_carried)
            m_states.push_back(&state);
    }
    Q_DISABLE_COPY_MOVE(SteadyRun)
    ~SteadyRun() = default;

    double nextDelay()
    {
        m_evaluator.nextRetry();
        m_draw = m_evaluator.retry() % 2 == 1 ? m_odd : m_even;
        return m_evaluator.run(1, m_draws, m_states)[0];
    }

    /// Whether the last delay passed through infinity, which is an error in some languages.
    [[nodiscard]] bool overflowed() const
    {
        const auto isInfinite = [](double each) { return std::isinf(each); };
        return std::ranges::any_of(m_evaluator.fixed().first(m_program.firstRandom), isInfinite) ||
               std::ranges::any_of(m_carried, isInfinite);
    }

private:
    const Program& m_program;
    Evaluator m_evaluator;
    double m_odd;
    double m_even;
    double m_draw = 0;
    std::vector<const double*> m_draws;
    std::vector<double> m_carried;
    std::vector<double*> m_states;
};

} // namespace retryscope
