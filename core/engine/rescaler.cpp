#include "rescaler.h"

#include "core/base/limits.h"

#include <algorithm>
#include <cmath>

namespace retryscope {
namespace {

constexpr AffineMap unrelated{undefined, undefined};

/// Whether they differ only by the rounding of a few operations.
bool areAlike(double a, double b)
{
    constexpr double rounding = 1e-15;
    return std::abs(a - b) <= rounding * std::min(std::abs(a), std::abs(b));
}

std::optional<double> constantOf(const Enclosure& value)
{
    return value.isConstant() ? std::optional(value.base) : std::nullopt;
}

/// The operand that register `index` equals whatever is drawn, as below a cap that is never
/// reached; otherwise -1.
int passedOn(const Program& program, int index, std::span<const Enclosure> registers)
{
    const Instruction& step = program.code[index];
    const auto [a, b, c] = step.operands;
    if (index < program.firstRandom)
        return -1;
    if (step.op == Op::Select && registers[a].isConstant())
        return registers[a].base != 0 ? b : c;
    if (registers[index].doubtful)
        return -1;
    if (step.op == Op::Min || step.op == Op::Max) {
        if (registers[a].high <= registers[b].low)
            return step.op == Op::Min ? a : b;
        if (registers[b].high <= registers[a].low)
            return step.op == Op::Min ? b : a;
    }
    return operation(step.op).shape == Operation::Shape::Guard ? a : -1;
}

} // namespace

Rescaler::Rescaler(const Program& program) : m_program(program), m_links(program.code.size()) {}

/// A constant fits any scale, and any other value only its own.
AffineMap Rescaler::Link::withScale(double scale) const
{
    if (was && is)
        return {scale, areAlike(*is, scale * *was) ? 0 : *is - scale * *was};
    return areAlike(map.scale, scale) ? map : unrelated;
}

/// What it has been multiplied by; undefined if that is not all that changed.
double Rescaler::Link::factor() const
{
    if (was && is)
        return *is / *was;
    return map.shift == 0 ? map.scale : undefined;
}

void Rescaler::setOriginal(std::span<const Enclosure> registers)
{
    for (int i = 0; i < std::ssize(m_links); ++i)
        m_links[i] = {constantOf(registers[i]), {}, passedOn(m_program, i, registers), unrelated};
}

std::optional<AffineMap> Rescaler::match(std::span<const Enclosure> registers)
{
    for (int i = 0; i < std::ssize(m_links); ++i) {
        Link& link = m_links[i];
        const Instruction& step = m_program.code[i];
        link.is = constantOf(registers[i]);
        const bool mayBeReversed = step.op == Op::Span && registers[i].doubtful;
        if (i < m_program.firstRandom || link.was || link.is ||
            link.passed != passedOn(m_program, i, registers))
            link.map = unrelated;
        else
            link.map = link.passed >= 0 ? m_links[link.passed].map : mapOf(step);
        if (!std::isnormal(link.map.scale) || !std::isfinite(link.map.shift) ||
            (mayBeReversed && (link.map.shift != 0 || link.map.scale < 0)))
            link.map = unrelated;
    }
    const AffineMap map = m_links[m_program.result].map;
    return map.scale > 0 ? std::optional(map) : std::nullopt;
}

bool Rescaler::isNear(double share) const
{
    return std::ranges::all_of(m_links, [share](const Link& link) {
        return link.was == link.is || (link.was && link.is && std::abs(link.factor() - 1) <= share);
    });
}

AffineMap Rescaler::mapOf(const Instruction& step) const
{
    if (std::ranges::all_of(std::span(step.operands).first(operation(step.op).arity),
                            [this](int operand) { return m_links[operand].isUnchanged(); }))
        return {};
    const bool chooses = step.op == Op::Select && m_links[step.operands[0]].isUnchanged();
    const Link& a = m_links[step.operands[chooses ? 1 : 0]];
    const Link& b = m_links[step.operands[chooses ? 2 : 1]];
    const double scale = (a.was ? b : a).map.scale;
    const double shiftA = a.withScale(scale).shift;
    const double shiftB = b.withScale(scale).shift;
    const bool moveTogether = scale > 0 && areAlike(shiftA, shiftB);
    switch (step.op) {
    case Op::Add:
        return {scale, shiftA + shiftB};
    case Op::Subtract:
        return {scale, shiftA - shiftB};
    case Op::Span:
        return {scale, shiftB - shiftA};
    case Op::Multiply:
        if (a.is || b.is)
            return {scale * (a.is ? a : b).factor(), a.is ? *a.is * shiftB : shiftA * *b.is};
        return {a.factor() * b.factor(), 0};
    case Op::Divide:
        return b.is ? AffineMap{scale / b.factor(), shiftA / *b.is}
                    : AffineMap{a.factor() / b.factor(), 0};
    case Op::Pow:
        if (b.is && b.isUnchanged() && a.factor() > 0)
            return {std::pow(a.factor(), *b.is), 0};
        if (a.is > 0 && a.isUnchanged() && b.map.scale == 1)
            return {std::pow(*a.is, b.map.shift), 0};
        return unrelated;
    case Op::Select:
        return chooses && moveTogether ? AffineMap{scale, shiftA} : unrelated;
    case Op::Min:
    case Op::Max:
        return moveTogether ? AffineMap{scale, shiftA} : unrelated;
    default:
        return unrelated;
    }
}

} // namespace retryscope
