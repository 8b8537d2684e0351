#pragma once

#include "core/formula/program.h"

#include <optional>

namespace retryscope {

/// Collects instructions, folding what is already known, and orders them into a Program.
class ProgramBuilder {
public:
    /// The part of the formula that later instructions come from.
    void at(TextRange range) { m_range = range; }

    int constant(double value);
    int input(Op op, int slot = 0);
    int apply(Op op, int a, int b = -1, int c = -1);
    /// `x`, undefined for `cause` where it is below `least`.
    int atLeast(int x, double least, const char* cause);

    /// Drops all that `result` does not need. `states[s]` is what Previous reads from slot `s`.
    [[nodiscard]] Program finish(int result, const std::vector<int>& states) const;

private:
    int append(const Instruction& instruction);
    [[nodiscard]] std::optional<double> known(int index) const;
    [[nodiscard]] std::optional<int> shortcut(Op op, const std::array<int, 3>& operands) const;
    [[nodiscard]] std::vector<int> sources(int index, const std::vector<int>& states) const;

    std::vector<Instruction> m_code;
    TextRange m_range;
};

} // namespace retryscope
