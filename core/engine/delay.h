#pragma once

#include "core/engine/distribution.h"

namespace retryscope {

/// The distribution of one delay: `min` plus a draw from each of its terms.
struct Delay {
    double min = 0;
    double mean = 0;
    double max = 0;
    double variance = 0;
    std::vector<Summand> terms;

    /// The same distribution as one list.
    [[nodiscard]] std::vector<Piece> pieces() const;
};

/// The term that `pieces` make up, measured from `origin`.
[[nodiscard]] Summand mixture(std::span<const Piece> pieces, double origin);

} // namespace retryscope
