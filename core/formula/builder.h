#pragma once

#include "core/formula/program.h"

#include <functional>
#include <optional>

namespace retryscope {

/// Collects instructions into a Program, with constant folding and dead-code elimination.
class ProgramBuilder {
public:
    /// Whether a value is a duration, and if so whether whole seconds are fine enough for it.
    enum class Grain { Plain, Seconds, Finer };

    /// The part of the formula that later instructions come from.
    void at(TextRange range) { m_range = range; }

    int constant(double value, Grain grain = Grain::Plain);
    int input(Op op, int slot = 0);
    /// What state `slot` held at the retry before. `isDecimal` comes from `decimalStates`.
    int previous(int slot, bool isDecimal);
    /// Adds `op` on these registers. Durations are treated as decimals, so `3 * 100ms` compares and
    /// rounds as exactly 300 ms does.
    int apply(Op op, int a, int b = -1, int c = -1);
    /// `x`, undefined for `cause` where it is below `least`.
    int atLeast(int x, double least, const char* cause);
    /// The guard `op` on `x`, whose failure is a `breakdown` of the real code.
    int check(Op op, int x, int bound, Breakdown breakdown);

    [[nodiscard]] Grain grain(int index) const { return m_traits[index].grain; }
    [[nodiscard]] std::optional<double> known(int index) const;

    /// For each of `states`, whether a duration went into it and no draw did. That is known only
    /// once the whole formula is built.
    [[nodiscard]] std::vector<bool> decimalStates(const std::vector<int>& states) const;

    /// Drops all that `result` does not need. `states[s]` is what Previous reads from slot `s`.
    [[nodiscard]] Program finish(int result, const std::vector<int>& states) const;

private:
    struct Traits {
        Grain grain = Grain::Plain;
        bool fromDuration = false; ///< A duration went into it, even if it is none itself.
        bool isFixed = true;       ///< It is known to depend on no draw.
    };

    int append(const Instruction& instruction, Traits traits);
    int fold(Op op, const std::array<int, 3>& operands);
    [[nodiscard]] Traits traitsOf(Op op, const std::array<int, 3>& operands) const;
    [[nodiscard]] Grain grainOf(Op op, const std::array<int, 3>& operands) const;
    [[nodiscard]] std::optional<int> shortcut(Op op, const std::array<int, 3>& operands) const;
    [[nodiscard]] std::vector<int> sources(int index, const std::vector<int>& states) const;

    /// Marks the instructions that `isOrigin` picks, and all that depend on one.
    [[nodiscard]] std::vector<bool> downstream(const std::function<bool(int)>& isOrigin,
                                               const std::vector<int>& states) const;

    std::vector<Instruction> m_code;
    std::vector<Traits> m_traits; ///< Of each instruction's value.
    TextRange m_range;
};

} // namespace retryscope
