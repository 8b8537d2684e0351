#pragma once

#include "core/base/limits.h"
#include "core/base/result.h"
#include "core/formula/compiler.h"
#include "core/formula/parameter.h"

#include <QList>
#include <QMap>
#include <QString>

#include <algorithm>
#include <cmath>
#include <optional>

namespace retryscope {

/// The expression that a formula was translated from, and what was assumed in reading it.
struct PastedCode {
    QString text;
    QString language; ///< `ruby`, `go`, ...
    QString unit;     ///< `s` or `ms`; empty where the expression has a duration type.

    bool operator==(const PastedCode&) const = default;
};

/// Where in a file a policy was read.
struct Source {
    QString path;  ///< Absolute; empty for text that was pasted.
    QString place; ///< Its name there, by which it is found again once its lines have moved.
    int line = 0;
    int endLine = 0;
    /// The `place` of the policy in the same file, each of whose attempts runs this one whole.
    QString within = {};

    bool operator==(const Source&) const = default;
};

/// A warning about what a policy was made from. It stays with the policy, and is saved with it.
struct Remark {
    QString code; ///< `not-modelled`, `no-effect`, `never-retries`, `assumed`, or one below
    QString message;
    int line = 0; ///< In the source; 0 if there is none.

    bool operator==(const Remark&) const = default;
};

/// The codes of remarks on code that does not retry an outage, whatever its delays are.
inline constexpr const char* throttlingOnly = "throttling-only";
inline constexpr const char* conflictsOnly = "conflicts-only";
inline constexpr const char* swallowsFailures = "swallows-failures";

/// The code of a remark that only tells which of the project's files settled something.
inline constexpr const char* fromProject = "from-project";

/// How a deadline ends a run; docs/numbers.md has the rules.
enum class DeadlineKind { LooksAhead, LooksBack, Cuts, CutsAndLooksAhead };

/// What fills and drains a client's bucket of retry tokens; docs/budgets.md has the rules.
enum class BudgetKind { None, Request, Success, Aws, Grpc };

/// What a client does when a server's Retry-After is longer than it will wait.
enum class PastLimit { Clamps, GivesUp, BacksOff };

/// A retry policy: a plain value that everything else makes or reads. Times are in seconds.
struct Policy {
    QString name;
    QString formula;
    QList<Parameter> parameters = {};
    QMap<QString, int> counters = {}; ///< Names for the retry number, each with its first value.
    std::optional<int> retries = 10;  ///< Nothing: unlimited.
    double attemptTime = 0;           ///< Infinite for an attempt that hangs.
    std::optional<double> deadline = {};
    double success = 0;
    std::optional<double> timeout = {}; ///< An attempt is abandoned after this long.
    DeadlineKind deadlineKind = DeadlineKind::LooksAhead;
    bool waitsAfterLast = false; ///< Whether one more delay follows the last failure.
    /// Whether abandoning an attempt stops all work below it, in a chain.
    bool cancels = false;
    BudgetKind budget = BudgetKind::None;
    double budgetSize = 10;
    double budgetRatio = 0.1;
    double budgetRefill = 0; ///< Tokens a second.
    double budgetCost = 5;   ///< Of a retry under an AWS budget; under the others it is 1.
    double budgetTimeoutCost = 10;
    int breakerWindow = 0; ///< 0: no breaker.
    double breakerShare = 0.5;
    double breakerWait = 5;
    /// The outcomes that the breaker needs before it can trip, if that is fewer than the window.
    std::optional<int> breakerMinimum = {};
    /// If set, the breaker counts all outcomes in a period of this length, and `breakerWindow` is
    /// only the fewest that it needs to trip.
    std::optional<double> breakerPeriod = {};
    bool obeysRetryAfter = false;
    std::optional<double> retryAfterLimit = {};
    PastLimit pastRetryAfterLimit = PastLimit::Clamps;
    QString preset = {}; ///< The id of the preset that it began as, if any.
    /// The version of that preset's library that its project pins, if it is an earlier one.
    QString release = {};
    std::optional<PastedCode> code = {};
    std::optional<Source> source = {};
    QList<Remark> remarks = {};

    [[nodiscard]] Scope scope() const { return {parameters, counters, retries}; }
    /// How long a failed attempt lasts. Infinite if it hangs and has no timeout.
    [[nodiscard]] double attemptLength() const
    {
        return std::min(attemptTime, timeout.value_or(infinity));
    }

    [[nodiscard]] const Parameter* parameter(const QString& parameterName) const;
    [[nodiscard]] Parameter* parameter(const QString& parameterName);
    bool operator==(const Policy&) const = default;
};

/// Whether `policy` was read from a file.
[[nodiscard]] inline bool isLinked(const Policy& policy)
{
    return policy.source && !policy.source->path.isEmpty();
}

/// Fails, with the remark that says why, if the code of `policy` does not retry an outage.
Status checkRetriesOutage(const Policy& policy);

Result<Program> compile(const Policy& policy);

/// Checks every field but the formula against its range.
Status validate(const Policy& policy);

} // namespace retryscope
