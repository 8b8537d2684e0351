#pragma once

#include <array>
#include <vector>

namespace retryscope {

constexpr double secondsInYear = 365 * 86'400.0;

/// Rising round values, over every size that a quantity can have.
using Ladder = std::vector<double>;
using Ladders = std::array<Ladder, 3>; ///< From fine to coarse.

[[nodiscard]] const Ladders& roundNumbers();
/// In seconds: 30 s, 1 min, 6 h.
[[nodiscard]] const Ladders& roundDurations();

/// The longest of the finest round durations that is no longer than `seconds`; 0 if there is none.
[[nodiscard]] double roundDurationWithin(double seconds);

} // namespace retryscope
