#pragma once

#include "core/formula/program.h"

#include <boost/container/small_vector.hpp>

#include <optional>
#include <span>

namespace retryscope {

/// Not a QVarLengthArray, which in Qt 6.4 leaks when it is assigned a temporary.
using boost::container::small_vector;

/// The range of each of a program's draws: a box within the unit cube.
struct DrawRange {
    double low = 0;
    double high = 1;

    [[nodiscard]] double width() const { return high - low; }
    [[nodiscard]] double at(double share) const { return low + share * width(); }
};
using Cell = small_vector<DrawRange, 3>;

struct Split {
    int draw = 0;
    double at = 0;
};

/// How a value follows one draw across a cell.
struct Slope {
    int draw = 0;
    double step = 0;  ///< The change across the whole cell, or from one value to the next.
    double count = 0; ///< How many equally likely values the draw was rounded to; 0 if it was not.

    [[nodiscard]] double span() const { return count > 0 ? step * (count - 1) : step; }
    /// Through the middle of `cell`, and between two values.
    [[nodiscard]] Split halving(const Cell& cell) const;
};

/// All that can be said of a value over a cell without trying points in it.
// NOLINTNEXTLINE(bugprone-exception-escape): moving a small_vector of plain values cannot throw.
struct Enclosure {
    double low = 0; ///< Exact if the value is linear; otherwise bounds, which may be loose.
    double high = 0;
    /// Whether the value is `base` plus its slopes. If not, they only list the draws that it uses.
    bool linear = true;
    double base = 0;
    small_vector<Slope, 2> slopes = {}; ///< In the order of their draws.
    bool abrupt = false;                ///< It may jump, by much of its range.
    bool doubtful = false;              ///< It may be undefined.
    std::optional<Split> split = {};    ///< A cut that makes it simpler on both sides.

    [[nodiscard]] bool isConstant() const { return linear && slopes.empty(); }
};

/// Encloses a program's result, with rules for each operation.
class Encloser {
public:
    /// `program` must outlive the encloser.
    explicit Encloser(const Program& program);

    /// Takes the registers that need no draw. Returns whether any that matter have changed.
    bool setFixed(std::span<const double> fixed);
    /// A whole-number draw with up to `enumerable` values is split until each has its own cell.
    [[nodiscard]] const Enclosure& enclose(const Cell& cell, double enumerable);

private:
    const Program& m_program;
    std::vector<int> m_inputs;
    std::vector<Enclosure> m_registers;
};

} // namespace retryscope
