#include "builder.h"

#include <cmath>

namespace retryscope {
namespace {

/// Everything that can be reached from `start` along `edges`.
std::vector<bool> reachable(std::vector<int> start, const std::vector<std::vector<int>>& edges)
{
    std::vector<bool> seen(edges.size());
    while (!start.empty()) {
        const int index = start.back();
        start.pop_back();
        if (!seen[index])
            start.insert(start.end(), edges[index].begin(), edges[index].end());
        seen[index] = true;
    }
    return seen;
}

} // namespace

int ProgramBuilder::append(const Instruction& instruction)
{
    m_code.push_back(instruction);
    return static_cast<int>(m_code.size()) - 1;
}

int ProgramBuilder::constant(double value)
{
    return append({.op = Op::Constant, .value = value, .range = m_range});
}

int ProgramBuilder::input(Op op, int slot)
{
    return append({.op = op, .slot = slot, .range = m_range});
}

std::optional<double> ProgramBuilder::known(int index) const
{
    return m_code[index].op == Op::Constant ? std::optional(m_code[index].value) : std::nullopt;
}

std::optional<int> ProgramBuilder::shortcut(Op op, const std::array<int, 3>& operands) const
{
    const auto [a, b, c] = operands;
    if (op == Op::Select && known(a))
        return known(a) != 0.0 ? b : c;
    for (const auto& [x, other] : {std::pair(a, b), std::pair(b, a)}) {
        if ((op == Op::Add && known(x) == 0.0) || (op == Op::Multiply && known(x) == 1.0))
            return other;
        if (op == Op::Multiply && known(x) == 0.0 && m_code[other].op == Op::Draw)
            return x;
    }
    return {};
}

int ProgramBuilder::apply(Op op, int a, int b, int c)
{
    // An unused operand repeats the first, so that nothing need look at the arity to read them.
    const std::array operands{a, b < 0 ? a : b, c < 0 ? a : c};
    if (const std::optional<int> same = shortcut(op, operands))
        return *same;
    if (known(a) && known(operands[1]) && known(operands[2])) {
        const double value =
            operation(op).scalar(*known(a), *known(operands[1]), *known(operands[2]));
        // An undefined value keeps its instruction, to take the blame if it is ever used.
        if (!std::isnan(value))
            return constant(value);
    }
    return append({.op = op, .operands = operands, .range = m_range, .cause = operation(op).cause});
}

int ProgramBuilder::atLeast(int x, double least, const char* cause)
{
    const int index = apply(Op::AtLeast, x, constant(least));
    m_code[index].cause = cause;
    return index;
}

std::vector<int> ProgramBuilder::sources(int index, const std::vector<int>& states) const
{
    const Instruction& instruction = m_code[index];
    if (instruction.op == Op::Previous)
        return {states[instruction.slot]};
    const auto first = instruction.operands.begin();
    return {first, first + operation(instruction.op).arity};
}

Program ProgramBuilder::finish(int result, const std::vector<int>& states) const
{
    const int size = static_cast<int>(m_code.size());
    std::vector<std::vector<int>> reads(size);
    std::vector<std::vector<int>> readBy(size);
    std::vector<int> draws;
    for (int i = 0; i < size; ++i) {
        reads[i] = sources(i, states);
        for (const int source : reads[i])
            readBy[source].push_back(i);
        if (m_code[i].op == Op::Draw)
            draws.push_back(i);
    }
    const std::vector<bool> needed = reachable({result}, reads);
    const std::vector<bool> random = reachable(draws, readBy);

    Program program;
    std::vector<int> moved(size);
    for (const bool randomPart : {false, true}) {
        program.firstRandom = static_cast<int>(program.code.size());
        for (int i = 0; i < size; ++i) {
            if (!needed[i] || random[i] != randomPart)
                continue;
            moved[i] = static_cast<int>(program.code.size());
            Instruction& instruction = program.code.emplace_back(m_code[i]);
            for (int& operand : instruction.operands)
                operand = operation(instruction.op).arity > 0 ? moved[operand] : 0;
            if (instruction.op == Op::Draw)
                instruction.slot = program.draws++;
            if (instruction.op == Op::Previous) {
                program.dependent |= randomPart;
                program.states.push_back(states[instruction.slot]);
                instruction.slot = static_cast<int>(program.states.size()) - 1;
            }
        }
    }
    for (int& state : program.states)
        state = moved[state];
    program.result = moved[result];
    return program;
}

} // namespace retryscope
