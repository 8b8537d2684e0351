#pragma once

#include "core/import/code/draft.h"
#include "core/import/source/loops/path.h"

namespace retryscope::loops {

/// What a turn sleeps before its attempt and after it.
struct Waits {
    std::optional<Term> before = {};
    std::optional<Term> after = {};
    int attempts = 0;
};

[[nodiscard]] Waits waitsOf(const Path& path, const QString& operation);

/// How the clock ends a loop.
struct Deadline {
    double seconds = 0;
    DeadlineKind kind = DeadlineKind::LooksBack;
    bool waitsAfterLast = false;
    bool excludesTie = false; ///< A retry that is due exactly then is not made.
    bool shortensWait =
        false;          ///< The last wait ends at the deadline, and one more attempt follows.
    QString terms = {}; ///< The formulas that it was read from.
};

/// The loop's deadline, if it has one. `early` is its turn while there is time left, and `whenLate`
/// gives that turn when one test of the clock finds that time is up. `triesAfter` says that an
/// attempt follows the loop. `setUp` holds the limits that are set around the attempts. An error's
/// suggestion is the name of a missing value, if that is the cause.
[[nodiscard]] Result<std::optional<Deadline>>
deadlineOf(const code::Draft& draft, const World& early, const QString& operation, bool triesAfter,
           const Path& setUp, const std::function<World(const QString& test)>& whenLate);

} // namespace retryscope::loops
