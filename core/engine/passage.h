#pragma once

#include "core/engine/engine.h"

namespace retryscope {

/// The least cumulative time that is past the policy's deadline; infinite if it has none.
[[nodiscard]] double pastDeadline(const Policy& policy);

/// Why a walk towards some time stopped.
enum class Arrival {
    Passed,       ///< All runs have passed it.
    OutOfRetries, ///< The policy's retries ran out first.
    CutShort,     ///< An overflow or a runaway delay ended the schedule first.
    Never,        ///< Retries are unlimited, and all come at the same instant.
    PastLimit,    ///< It would take more than the limit of retries.
};

/// Advances `walk` until its runs are at or past `time`, calling `each` at every retry.
/// `each` returns false to stop early, which counts as `Passed`. Runs too rare to matter are left
/// behind, unless `toTheLast`.
Result<Arrival> walkTo(const Engine& engine, Walk& walk, double time,
                       const std::function<bool()>& each, bool toTheLast = false);

/// Why a question has no answer after `Never` or `PastLimit`; nothing after the others.
[[nodiscard]] std::optional<Error> unanswerable(Arrival arrival);

} // namespace retryscope
