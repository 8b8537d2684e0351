#include "builder.h"

#include "core/base/limits.h"

#include <algorithm>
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

const char* causeOf(Breakdown breakdown)
{
    switch (breakdown) {
    case Breakdown::BelowZero:
        return QT_TRANSLATE_NOOP("retryscope::Tr", "its argument is negative");
    case Breakdown::PastTheList:
        return QT_TRANSLATE_NOOP("retryscope::Tr", "its index is past the end of the list");
    default:
        return QT_TRANSLATE_NOOP("retryscope::Tr", "an argument is too large");
    }
}

} // namespace

int ProgramBuilder::append(const Instruction& instruction, Traits traits)
{
    m_code.push_back(instruction);
    m_traits.push_back(traits);
    return static_cast<int>(m_code.size()) - 1;
}

int ProgramBuilder::constant(double value, Grain grain)
{
    return append({.op = Op::Constant, .value = value, .range = m_range},
                  {grain, grain != Grain::Plain});
}

int ProgramBuilder::input(Op op, int slot)
{
    return append({.op = op, .slot = slot, .range = m_range}, {.isFixed = op == Op::Retry});
}

int ProgramBuilder::previous(int slot, bool isDecimal)
{
    return append({.op = Op::Previous, .slot = slot, .range = m_range},
                  {.fromDuration = isDecimal, .isFixed = isDecimal});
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

ProgramBuilder::Grain ProgramBuilder::grainOf(Op op, const std::array<int, 3>& operands) const
{
    const auto [a, b, c] = operands;
    const Grain either = std::max(grain(a), grain(b));
    const auto isPlain = [this](int x, double least, double most) {
        return grain(x) == Grain::Plain && known(x) >= least && known(x) <= most;
    };
    switch (op) {
    case Op::Add:
    case Op::Subtract:
    case Op::Modulo:
    case Op::Min:
    case Op::Span:
        return either;
    case Op::Max: // `max(1, d)` is how a formula says that it knows d to count whole seconds.
        return isPlain(a, 1, 1) || isPlain(b, 1, 1) ? Grain::Plain : either;
    case Op::Multiply: // `d * 1000` is a number of milliseconds.
        return isPlain(a, 1000, infinity) || isPlain(b, 1000, infinity) ? Grain::Plain : either;
    case Op::Divide:
        return grain(b) == Grain::Plain && !(known(b) > 0.0 && known(b) <= 1e-3) ? either
                                                                                 : Grain::Plain;
    case Op::Select:
        return std::max(grain(b), grain(c));
    default:
        return operation(op).shape == Operation::Shape::Guard ? grain(a) : Grain::Plain;
    }
}

ProgramBuilder::Traits ProgramBuilder::traitsOf(Op op, const std::array<int, 3>& operands) const
{
    Traits traits{grainOf(op, operands)};
    for (const int operand : operands) {
        traits.fromDuration |= m_traits[operand].fromDuration;
        traits.isFixed &= m_traits[operand].isFixed;
    }
    return traits;
}

int ProgramBuilder::fold(Op op, const std::array<int, 3>& operands)
{
    const auto [a, b, c] = operands;
    const Traits traits = traitsOf(op, operands);
    if (const std::optional<int> same = shortcut(op, operands);
        same && (op == Op::Select || traits.grain != Grain::Finer || grain(*same) == Grain::Finer))
        return *same;
    if (known(a) && known(b) && known(c)) {
        const double value = operation(op).scalar(*known(a), *known(b), *known(c));
        // An undefined result is not folded, so that an error can point at its instruction.
        if (!std::isnan(value))
            return append({.op = Op::Constant, .value = value, .range = m_range}, traits);
    }
    const bool isWidth = op == Op::Int32 || op == Op::Int64;
    return append({.op = op,
                   .operands = operands,
                   .range = m_range,
                   .cause = operation(op).cause,
                   .breakdown = isWidth ? Breakdown::Integer : Breakdown::None},
                  traits);
}

int ProgramBuilder::apply(Op op, int a, int b, int c)
{
    // An unused operand repeats the first, so that nothing need look at the arity to read them.
    const std::array operands{a, b < 0 ? a : b, c < 0 ? a : c};
    const Traits traits = traitsOf(op, operands);
    if (!traits.fromDuration || !traits.isFixed)
        return fold(op, operands);

    const auto tidy = [this](int x) { return fold(Op::Tidy, {x, x, x}); };
    if (op == Op::Modulo) {
        const int times = tidy(fold(Op::Divide, {a, b, a}));
        const int hasRest = fold(Op::Less, {fold(Op::Floor, {times, times, times}), times, times});
        const int rest = fold(op, operands);
        return fold(Op::Select, {times, fold(Op::Select, {hasRest, rest, constant(0)}), rest});
    }
    const bool compares = op == Op::Less || op == Op::LessOrEqual || op == Op::Equal;
    if (!compares && operation(op).shape != Operation::Shape::Stairs)
        return fold(op, operands);
    const int first = tidy(a);
    return fold(op, {first, compares ? tidy(b) : first, first});
}

int ProgramBuilder::check(Op op, int x, int bound, Breakdown breakdown)
{
    const int index = apply(op, x, bound);
    m_code[index].breakdown = breakdown;
    m_code[index].cause = causeOf(breakdown);
    return index;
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

std::vector<bool> ProgramBuilder::downstream(const std::function<bool(int)>& isOrigin,
                                             const std::vector<int>& states) const
{
    std::vector<std::vector<int>> readBy(m_code.size());
    std::vector<int> origins;
    for (int i = 0; i < std::ssize(m_code); ++i) {
        for (const int source : sources(i, states))
            readBy[source].push_back(i);
        if (isOrigin(i))
            origins.push_back(i);
    }
    return reachable(origins, readBy);
}

std::vector<bool> ProgramBuilder::decimalStates(const std::vector<int>& states) const
{
    if (states.empty())
        return {};
    const auto timed = downstream([this](int i) { return m_traits[i].fromDuration; }, states);
    const auto random = downstream([this](int i) { return m_code[i].op == Op::Draw; }, states);
    std::vector<bool> decimal(states.size());
    for (std::size_t slot = 0; slot < states.size(); ++slot)
        decimal[slot] = timed[states[slot]] && !random[states[slot]];
    return decimal;
}

Program ProgramBuilder::finish(int result, const std::vector<int>& states) const
{
    const int size = static_cast<int>(m_code.size());
    std::vector<std::vector<int>> reads(size);
    for (int i = 0; i < size; ++i)
        reads[i] = sources(i, states);
    const std::vector<bool> needed = reachable({result}, reads);
    const auto random = downstream([this](int i) { return m_code[i].op == Op::Draw; }, states);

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
