#pragma once

#include "core/base/result.h"
#include "core/formula/operations.h"

#include <array>
#include <vector>

namespace retryscope {

/// A way in which real code fails. It ends the schedule with a warning, and is no error.
enum class Breakdown {
    None,
    Integer,     ///< A fixed-width integer does not fit.
    BelowZero,   ///< An unsigned value would be negative.
    Real,        ///< A real would be infinite.
    Limit,       ///< A duration is longer than its type or its sleep call takes.
    Timer,       ///< JavaScript's timer would fire at once.
    PastTheList, ///< A list has no item at the index.
};

/// Computes one register from earlier ones. Instruction `i` writes register `i`.
struct Instruction {
    Op op = Op::Constant;
    std::array<int, 3> operands{};
    double value = 0;     ///< Of a Constant.
    int slot = 0;         ///< Which draw a Draw is, or which state a Previous reads.
    TextRange range = {}; ///< The part of the formula to blame if it is undefined.
    /// Why it is undefined, if the operation's own `cause` is too vague.
    const char* cause = nullptr;
    Breakdown breakdown = Breakdown::None; ///< What it means, if it is undefined.
};

/// A compiled formula. Every draw is a real number from 0 to 1, which later instructions shape.
struct Program {
    std::vector<Instruction> code;
    /// The instructions before this index depend on no draw, and run once for each retry.
    int firstRandom = 0;
    int result = 0;
    int draws = 0;
    /// For each state, the register whose value the next retry reads through `prev`.
    std::vector<int> states;
    /// Whether a state carries a draw, so that delays depend on earlier ones.
    bool dependent = false;
    /// Whether the delays change with the number of retries.
    bool readsRetryLimit = false;
};

} // namespace retryscope
