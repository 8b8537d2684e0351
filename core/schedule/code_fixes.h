#pragma once

#include "core/policy/policy.h"

/// What the author of pasted code probably meant. The policies that these give are no longer that
/// code.
namespace retryscope {

/// The policy without `int32` and `int64`.
[[nodiscard]] Policy withoutFixedWidth(Policy policy);

/// The policy with a power for each `^` that was an exclusive or; nothing if there is none.
[[nodiscard]] std::optional<Policy> withPowerForXor(Policy policy);

} // namespace retryscope
