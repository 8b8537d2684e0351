#pragma once

#include "core/import/source/calls/lookup.h"

#include <optional>

/// What the user's callbacks do to a library's retries, other than giving the delay.
namespace retryscope::calls {

/// Whether `function` is one, and has a sleep that is under no condition.
[[nodiscard]] bool alwaysSleeps(const SourceFile& file, const Tree& function);

/// Whether `function` is one, and how it ends depends on a count of its own calls.
[[nodiscard]] bool stopsByCount(const SourceFile& file, const Tree& function);

/// The most retries that `predicate` allows, for the failures that it retries at all. Its first
/// parameter counts the retries so far. Nothing unless it compares that with just one number, or
/// ignores it and ends in `true`, which gives infinity.
[[nodiscard]] std::optional<double> retriesAllowedBy(const SourceFile& file, const Tree& predicate);

} // namespace retryscope::calls
