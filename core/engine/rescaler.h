#pragma once

#include "core/engine/enclosure.h"

#include <vector>

namespace retryscope {

/// x becomes `scale * x + shift`.
struct AffineMap {
    double scale = 1;
    double shift = 0;

    [[nodiscard]] double operator()(double x) const { return scale * x + shift; }
    bool operator==(const AffineMap&) const = default;
};

/// Proves that a delay is a scaled and shifted copy of an earlier one, draw for draw, so that the
/// earlier one's analysis serves again. It carries an affine map through the program, register by
/// register (abstract interpretation). It can miss a copy, but never finds a false one.
class Rescaler {
public:
    /// `program` must outlive it.
    explicit Rescaler(const Program& program);

    /// `registers`, here and below, are the `Encloser`'s over the whole range of the draws.
    void setOriginal(std::span<const Enclosure> registers);
    /// From the original delay to the one in `registers`. Its scale is above 0.
    [[nodiscard]] std::optional<AffineMap> match(std::span<const Enclosure> registers);

    /// After `match`: whether no constant differs from the original's by more than `share` of it.
    [[nodiscard]] bool isNear(double share) const;

private:
    /// One register, in the original delay and in the one being matched.
    struct Link {
        std::optional<double> was; ///< Its value, where that is the same for all draws.
        std::optional<double> is;
        int passed = -1; ///< The register that the original's merely passed on, if any.
        AffineMap map;   ///< Undefined where none is known.

        [[nodiscard]] bool isUnchanged() const { return was ? was == is : map == AffineMap{}; }
        [[nodiscard]] AffineMap withScale(double scale) const;
        [[nodiscard]] double factor() const;
    };

    [[nodiscard]] AffineMap mapOf(const Instruction& step) const;

    const Program& m_program;
    std::vector<Link> m_links;
};

} // namespace retryscope
