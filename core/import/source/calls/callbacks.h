#pragma once

#include "core/import/source/calls/lookup.h"

#include <optional>

/// What the user's callbacks do to a library's retries, other than giving the delay.
namespace retryscope::calls {

[[nodiscard]] bool maySleep(const Tree& function);

/// Whether `function` sleeps unconditionally. False if the node is not a function.
[[nodiscard]] bool alwaysSleeps(const SourceFile& file, const Tree& function);

/// Whether the way `function` ends depends on a count of its own calls. False if the node is not a
/// function.
[[nodiscard]] bool stopsByCount(const SourceFile& file, const Tree& function);

/// Whether `function` does nothing but give `false`. False if the node is not a function.
[[nodiscard]] bool alwaysRefuses(const Tree& function);

/// The most retries that `predicate` allows, for the failures that it retries at all. Its first
/// parameter counts the retries so far. Nothing unless it compares that with just one number, or
/// ignores it and ends in `true`, which gives infinity.
[[nodiscard]] std::optional<double> retriesAllowedBy(const SourceFile& file, const Tree& predicate);

} // namespace retryscope::calls
