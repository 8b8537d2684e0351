#include "evaluator.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace retryscope {

Evaluator::Evaluator(const Program& program, int maxLanes)
    : m_program(program), m_maxLanes(maxLanes), m_fixed(program.firstRandom),
      m_carried(program.states.size()), m_registers(program.code.size())
{
    std::vector<bool> inLanes(program.code.size());
    inLanes[program.result] = true;
    for (std::size_t i = program.firstRandom; i < program.code.size(); ++i) {
        inLanes[i] = true;
        for (int k = 0; k < operation(program.code[i].op).arity; ++k)
            inLanes[program.code[i].operands[k]] = true;
    }
    m_storage.resize(std::count(inLanes.begin(), inLanes.end(), true) * maxLanes);
    const double* next = m_storage.data();
    for (int i = 0; i < std::ssize(program.code); ++i) {
        if (!inLanes[i])
            continue;
        m_registers[i] = std::exchange(next, next + maxLanes);
        if (i < program.firstRandom)
            m_broadcasts.push_back({i});
    }
}

void Evaluator::nextRetry()
{
    for (std::size_t s = 0; s < m_carried.size(); ++s) {
        if (m_retry > 0 && m_program.states[s] < m_program.firstRandom)
            m_carried[s] = m_fixed[m_program.states[s]];
    }
    ++m_retry;
    const std::span<const Operation> table = operations();
    for (int i = 0; i < m_program.firstRandom; ++i) {
        const Instruction& step = m_program.code[i];
        const auto [a, b, c] = step.operands;
        if (step.op == Op::Constant)
            m_fixed[i] = step.value;
        else if (step.op == Op::Retry)
            m_fixed[i] = m_retry;
        else if (step.op == Op::Previous)
            m_fixed[i] = m_carried[step.slot];
        else
            m_fixed[i] =
                table[static_cast<int>(step.op)].scalar(m_fixed[a], m_fixed[b], m_fixed[c]);
    }
}

void Evaluator::jumpTo(int retry, std::span<const double> fixed)
{
    m_retry = retry;
    std::ranges::copy(fixed, m_fixed.begin());
}

std::span<const double> Evaluator::run(int lanes, std::span<const double* const> draws,
                                       std::span<double* const> states)
{
    double* out = m_storage.data();
    for (auto& [index, filledLanes] : m_broadcasts) {
        // Most keep their value from retry to retry. Bits are compared, since it may be NaN or -0.
        if (std::bit_cast<quint64>(*out) != std::bit_cast<quint64>(m_fixed[index]))
            filledLanes = 0;
        if (filledLanes < lanes)
            std::fill(out + std::exchange(filledLanes, lanes), out + lanes, m_fixed[index]);
        out += m_maxLanes;
    }

    const std::span<const Operation> table = operations();
    for (std::size_t i = m_program.firstRandom; i < m_program.code.size(); ++i, out += m_maxLanes) {
        const Instruction& step = m_program.code[i];
        const auto [a, b, c] = step.operands;
        if (step.op == Op::Draw)
            m_registers[i] = draws[step.slot];
        else if (step.op == Op::Previous)
            std::copy_n(states[step.slot], lanes, out);
        else
            table[static_cast<int>(step.op)].lanes(m_registers[a], m_registers[b], m_registers[c],
                                                   out, lanes);
    }
    for (std::size_t s = 0; s < states.size(); ++s) {
        if (m_program.states[s] >= m_program.firstRandom)
            std::copy_n(m_registers[m_program.states[s]], lanes, states[s]);
    }
    return {m_registers[m_program.result], static_cast<std::size_t>(lanes)};
}

double Evaluator::valueOf(int index, int lane) const
{
    // The draws were the caller's and may be gone. None is undefined, or 0.
    if (m_program.code[index].op == Op::Draw)
        return 0.5;
    return index < m_program.firstRandom ? m_fixed[index] : m_registers[index][lane];
}

const Instruction& Evaluator::culprit(int lane) const
{
    int index = m_program.result;
    for (;;) {
        const Instruction& step = m_program.code[index];
        std::span<const int> suspects = std::span(step.operands).first(operation(step.op).arity);
        if (step.op == Op::Select && !std::isnan(valueOf(suspects[0], lane)))
            suspects = suspects.subspan(valueOf(suspects[0], lane) != 0 ? 1 : 2, 1);
        const auto source = std::ranges::find_if(
            suspects, [&](int operand) { return std::isnan(valueOf(operand, lane)); });
        if (source == suspects.end())
            return step;
        index = *source;
    }
}

} // namespace retryscope
