#pragma once

#include <span>

namespace retryscope {

/// Every operation that a program can hold, in the order of the table in operations.cpp.
enum class Op {
    // Inputs
    Constant,
    Retry,
    Draw,
    Previous,
    // Operators, and the pieces that draws and lists are made of
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Less,
    LessOrEqual,
    Equal,
    Select,
    Span,
    Whole,
    AtLeast,
    Below,
    Tidy,
    // Functions that the compiler or the engine treats specially; the others need no name here
    Min,
    Max,
    Pow,
    Floor,
    Ceil,
    Round,
    Trunc,
    Xor,
    Int32,
    Int64,
};

/// All operations share these rules. NaN means undefined, and spreads, except from the branch that
/// Select does not take. Infinity means overflow: zero times it is 0, and two that oppose each
/// other are still an overflow, so that a cap can absorb them.
struct Operation {
    /// What the engine may assume in bounding the result over a range of operands.
    enum class Shape {
        Special,  ///< It has its own rule in core/engine/enclosure_rules.cpp.
        Monotone, ///< Continuous and monotone in each operand.
        Rising,   ///< Monotone, with jumps.
        Stairs,   ///< Rounds to a whole number.
        Guard,    ///< Passes its first operand through, on an interval; undefined outside it.
    };

    const char* name; ///< As a function in formulas; null if it is not one.
    int arity;
    Shape shape;
    double (*scalar)(double, double, double);
    void (*lanes)(const double*, const double*, const double*, double* out, int count);
    const char* cause; ///< Why its result can be undefined, for `Tr::tr`.
};

/// Indexed by Op.
[[nodiscard]] std::span<const Operation> operations();

[[nodiscard]] inline const Operation& operation(Op op)
{
    return operations()[static_cast<std::size_t>(op)];
}

} // namespace retryscope
