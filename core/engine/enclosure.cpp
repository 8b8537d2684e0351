#include "enclosure.h"

#include "core/engine/enclosure_rules.h"

#include <algorithm>
#include <cmath>

namespace retryscope {

Split Slope::halving(const Cell& cell) const
{
    return {draw, cell[draw].at(count > 1 ? std::floor(count / 2) / count : 0.5)};
}

Encloser::Encloser(const Program& program)
    : m_program(program), m_inputs{program.result},
      m_registers(program.code.size(), constantEnclosure(std::nan("")))
{
    for (const Instruction& step : std::span(program.code).subspan(program.firstRandom)) {
        const auto first = step.operands.begin();
        m_inputs.insert(m_inputs.end(), first, first + operation(step.op).arity);
    }
    std::erase_if(m_inputs, [&](int index) { return index >= program.firstRandom; });
}

bool Encloser::setFixed(std::span<const double> fixed)
{
    bool changed = false;
    for (const int index : m_inputs) {
        Enclosure& known = m_registers[index];
        if (known.doubtful ? !std::isnan(fixed[index]) : known.base != fixed[index]) {
            known = constantEnclosure(fixed[index]);
            changed = true;
        }
    }
    return changed;
}

const Enclosure& Encloser::enclose(const Cell& cell, double enumerable)
{
    const EnclosureRules rules(cell, enumerable);
    for (std::size_t i = m_program.firstRandom; i < m_program.code.size(); ++i) {
        const Instruction& step = m_program.code[i];
        const auto [a, b, c] = step.operands;
        m_registers[i] = step.op == Op::Draw
                             ? rules.draw(step.slot)
                             : rules.apply(step.op, m_registers[a], m_registers[b], m_registers[c]);
    }
    return m_registers[m_program.result];
}

} // namespace retryscope
