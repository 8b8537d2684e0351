#pragma once

#include "core/engine/enclosure.h"

namespace retryscope {

[[nodiscard]] Enclosure constantEnclosure(double value);

/// The rules of affine arithmetic: what each operation makes of enclosed operands, over one cell.
/// A result stays linear where it can, and otherwise falls back on interval arithmetic.
class EnclosureRules {
public:
    EnclosureRules(const Cell& cell, double enumerable) : m_cell(cell), m_enumerable(enumerable) {}

    [[nodiscard]] Enclosure draw(int slot) const;
    [[nodiscard]] Enclosure apply(Op op, const Enclosure& a, const Enclosure& b,
                                  const Enclosure& c) const;
    /// The cut that folds the periods of `a % b` into one, along one of `draws`. It is valid only
    /// if nothing else reads that draw.
    [[nodiscard]] std::optional<Split> period(const Enclosure& a, const Enclosure& b,
                                              std::span<const int> draws) const;

private:
    /// Whether one value is below another all over the cell, or else where that changes.
    struct Order {
        std::optional<bool> less;
        std::optional<Split> split = {};
    };

    [[nodiscard]] Enclosure curved(double low, double high, const Enclosure& a,
                                   const Enclosure& b) const;
    [[nodiscard]] Enclosure atCorners(Op op, const Enclosure& a, const Enclosure& b) const;
    [[nodiscard]] Order order(const Enclosure& a, const Enclosure& b, bool orEqual) const;

    [[nodiscard]] Enclosure sum(Op op, const Enclosure& a, const Enclosure& b) const;
    [[nodiscard]] Enclosure scaled(Op op, const Enclosure& x, const Enclosure& factor) const;
    [[nodiscard]] Enclosure quotient(const Enclosure& a, const Enclosure& b) const;
    [[nodiscard]] Enclosure remainder(const Enclosure& a, const Enclosure& b) const;
    [[nodiscard]] Enclosure power(const Enclosure& a, const Enclosure& b) const;
    [[nodiscard]] Enclosure comparison(Op op, const Enclosure& a, const Enclosure& b) const;
    [[nodiscard]] Enclosure extreme(Op op, const Enclosure& a, const Enclosure& b) const;
    [[nodiscard]] Enclosure choice(const Enclosure& test, const Enclosure& a,
                                   const Enclosure& b) const;
    [[nodiscard]] Enclosure stairs(Op op, const Enclosure& x) const;
    [[nodiscard]] Enclosure stairsOfRamp(Op op, const Enclosure& x) const;
    [[nodiscard]] Enclosure guarded(Op op, const Enclosure& x, const Enclosure& bound) const;
    [[nodiscard]] Enclosure rising(Op op, const Enclosure& x) const;

    const Cell& m_cell;
    double m_enumerable;
};

} // namespace retryscope
