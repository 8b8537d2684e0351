#pragma once

#include "core/base/ties.h"
#include "core/policy/policy.h"

#include <algorithm>
#include <optional>

namespace retryscope {

/// What follows a failed attempt.
struct Verdict {
    enum class Kind { Retry, OutOfRetries, Deadline, Hangs };

    Kind kind = Kind::Retry;
    /// From the attempt's end until the retry starts or the run gives up. It is negative where the
    /// deadline cut the attempt short.
    double wait = 0;
};

enum class Guard { Budget, Breaker };

/// Where a budget or breaker ends a lone request, which starts with the budget full and the breaker
/// closed.
struct GuardStop {
    Guard guard = Guard::Budget;
    int retries = 0; ///< Those made before it.
    /// False where the jitter decides the stop. The stop given is then that of the run whose draws
    /// are all in the middle of their range or, if that run is not stopped, of another that is.
    bool isCertain = true;
    bool applies = true; ///< False where it is uncertain, and the middle run is not stopped.
};

/// A policy's limits, in the form that decides when its runs end. Times count from the first
/// attempt's start. `retries` and `waitsAfterLast` are those of a lone request, which the budget or
/// breaker can end sooner than the policy's own limits do.
struct Timing {
    explicit Timing(const Policy& policy);
    /// For a simulator that runs the policy's `Budget` and `Breaker` itself.
    [[nodiscard]] static Timing withoutGuards(Policy policy);

    std::optional<int> retries;
    double deadline;
    double timeout;
    /// How long a failed attempt lasts. One that hangs lasts until the deadline if that cuts, and
    /// otherwise `hangs` is set and this is 0.
    double attempt;
    bool hangs;
    bool looksAhead; ///< All three are false where there is no deadline.
    bool looksBack;
    bool cuts;
    bool waitsAfterLast;
    std::optional<GuardStop> stop;

    /// The one rule for "retry, or give up?", after a failure at `failedAt` with `made` retries
    /// behind it. `nextDelay` is called only if that delay is needed.
    template <typename NextDelay>
    [[nodiscard]] Verdict afterFailure(int made, double failedAt, NextDelay&& nextDelay) const
    {
        using enum Verdict::Kind;
        if (hangs)
            return {Hangs, infinity};
        const bool isOver = failedAt >= tieBelow(deadline);
        if (cuts && isOver)
            return {Deadline, deadline - failedAt};
        Verdict::Kind kind = made == retries       ? OutOfRetries
                             : looksBack && isOver ? Deadline
                                                   : Retry;
        if (kind != Retry && !waitsAfterLast)
            return {kind};

        const double delay = nextDelay();
        const double due = failedAt + delay;
        if (kind == Retry && looksAhead && due > tieAbove(deadline)) {
            if (!waitsAfterLast)
                return {Deadline};
            kind = Deadline;
        }
        if (cuts && due >= tieBelow(deadline))
            return {Deadline, deadline - failedAt};
        return {kind, delay};
    }

    /// The same rule in cumulative times: a retry is made only if its own is below this, or, under
    /// a deadline that looks back, that of the retry before it. Infinite without a deadline.
    [[nodiscard]] double late() const;
    /// The retry limit, or 0 where the first attempt alone ends every run.
    [[nodiscard]] std::optional<int> mostRetries() const;
    /// How long the first attempt may take, by its timeout or a deadline that cuts.
    [[nodiscard]] double longestAttempt() const
    {
        return cuts ? std::min(timeout, deadline) : timeout;
    }
    /// Whether no run ever ends by a limit or a deadline.
    [[nodiscard]] bool isEndless() const { return hangs || (!retries && deadline == infinity); }
};

} // namespace retryscope
