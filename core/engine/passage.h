#pragma once

#include "core/engine/engine.h"

namespace retryscope {

/// Why a walk towards some time stopped.
enum class Arrival {
    Passed,       ///< All runs have passed it.
    OutOfRetries, ///< The policy's retries ran out first.
    CutShort,     ///< An overflow or a runaway delay ended the schedule first.
    Never,        ///< Retries are unlimited, and all come at the same instant.
    PastLimit,    ///< It would take more than the limit of retries.
};

struct WalkOptions {
    bool toTheLast = false; ///< Otherwise runs that are too rare to matter are left behind.
    /// Whether to take the wait after the last failure as one more step, if the policy has it.
    bool throughLastWait = false;
};

/// Advances `walk` until its runs are at or past `time`, calling `each` at every retry: the
/// first-passage time.
/// `each` returns false to stop early, which counts as `Passed`.
Result<Arrival> walkTo(const Engine& engine, Walk& walk, double time,
                       const std::function<bool()>& each, WalkOptions options = {});

/// Why a question has no answer after `Never` or `PastLimit`; nothing after the others.
[[nodiscard]] std::optional<Error> unanswerable(Arrival arrival);

} // namespace retryscope
