#pragma once

#include "core/import/source/loops/path.h"

#include <QSet>

namespace retryscope::loops {

/// A world in which the operation fails and the loop goes round.
struct Failure {
    const World* world = nullptr;
    QString operation = {};
    Sense sense = Sense::Nothing;
    /// A penalty for signs of a special case. Of failures that are otherwise alike, the one with
    /// the lowest is taken for the ordinary one.
    int rarity = 0;
    QSet<const Tree*> sleeps = {};

    /// The first way through the turn that makes the failing call. One that only gives up may come
    /// before it.
    [[nodiscard]] const Path& attemptPath() const;
};

/// What a loop is, going by all that can happen in one turn.
struct Diagnosis {
    /// The most ordinary failures. There is none if the loop retries nothing.
    std::vector<Failure> failures = {};
    /// How clearly the loop goes round because of a failure, and not because it is periodic.
    Sense sense = Sense::Nothing;
    bool endsOnSuccess = false;
    bool sleepsOnSuccess = false;
    bool countsSuccesses = false;     ///< A success moves the loop on as a failure does.
    bool hasHint = false;             ///< In another world, the failure says how long to wait.
    bool growsOtherwise = false;      ///< Its delay reads a count that only another failure steps.
    bool hasHastyOther = false;       ///< Another failure is retried with no wait at all.
    bool hasOtherLimit = false;       ///< Only a rarer failure runs out of attempts.
    bool hasOtherDeadline = false;    ///< Only another failure tests the clock.
    bool hasEndlessOther = false;     ///< Another failure uses up no attempts.
    bool needsThrottling = false;     ///< Only an HTTP 429 is retried.
    const Tree* otherSleep = nullptr; ///< One that only a rarer failure reaches.
};

/// `carried` holds each number that changes between turns, as it was at the start of the turn.
[[nodiscard]] Diagnosis diagnose(const std::vector<World>& worlds, const Variables& carried);

[[nodiscard]] bool goesRound(const Path& path);
/// Whether the next turn in `world` has other work to do.
[[nodiscard]] bool movesOn(const World& world, const Variables& carried);
/// Whether a turn of `failure` resets a delay, and sleeps.
[[nodiscard]] bool resetsDelay(const Failure& failure, const Variables& carried);
/// Whether a turn in `world` steps a count of attempts.
[[nodiscard]] bool countsAttempt(const World& world, const Variables& carried);

/// The one of `nodes` that stands first in the text. There must be one.
[[nodiscard]] const Tree* firstOf(const QSet<const Tree*>& nodes);

} // namespace retryscope::loops
