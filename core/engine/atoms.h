#pragma once

#include "core/engine/piece.h"

namespace retryscope {

/// A value that has probability of its own.
struct Atom {
    double value = 0;
    double mass = 0;
};

/// In rising order, with no two values tied.
using Atoms = std::vector<Atom>;

/// Restores the order of atoms that were gathered in any order.
void sortAtoms(Atoms& atoms);

/// Each of `atoms` plus each value of `piece`, which must not be real: a discrete convolution.
/// Nothing if that takes more than `most` atoms.
[[nodiscard]] std::optional<Atoms> sums(const Atoms& atoms, const Piece& piece, std::size_t most);

} // namespace retryscope
