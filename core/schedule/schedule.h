#pragma once

#include "core/engine/delay_fault.h"
#include "core/engine/stats.h"
#include "core/policy/policy.h"

#include <optional>
#include <stop_token>
#include <vector>

namespace retryscope {

struct Row {
    Stats delay;      ///< The wait before this retry. It has no percentiles.
    Stats cumulative; ///< From the first failure to the start of this retry.
    double reach = 1; ///< The chance that this retry is made, given deadline and success.
};

struct Warning {
    QString code; ///< docs/formulas.md lists them.
    QString message;
    int retry = 0;                    ///< The first retry that it concerns.
    QString fixLabel = {};            ///< What `fixed` changes.
    std::optional<Policy> fixed = {}; ///< The policy without the problem, where there is one.
    int line = 0;                     ///< In the source that the policy was read from; 0 for none.
};

/// What a policy does, retry by retry.
struct Schedule {
    std::vector<Row> rows; ///< Retry `n` is `rows[n - 1]`.
    /// The wait after the last retry's failure, where the policy has one, as if a retry followed.
    std::optional<Row> lastWait;
    /// From the first attempt's start until the run gives up, when all attempts fail. Nothing where
    /// the run never ends, or is cut short.
    std::optional<Stats> givesUpAfter;
    /// The same if every attempt times out, for a policy with a timeout and no attempt time.
    std::optional<Stats> givesUpAfterTimeouts;
    std::optional<double> giveUpProbability; ///< Nothing where the schedule is cut short.
    std::optional<double> expectedAttempts;  ///< Nothing where it is infinite or cut short.
    std::optional<double> attemptsIfAllFail; ///< The same, whatever the chance of success.
    int paths = 0;                           ///< How many runs were sampled; 0 if none were.
    std::optional<Cut> cut; ///< It can lie past the listed rows of an unlimited policy.
    /// False where the jitter decides whether or where a budget or breaker stops a run. The figures
    /// then stop every run as the middling one is.
    bool isStopCertain = true;
    /// The deadline of a run that never waits, which only its attempts' own time can bring it to.
    std::optional<double> spinsUntil;
    QList<Warning> warnings;

    [[nodiscard]] bool isExact() const { return paths == 0; }
};

inline constexpr int defaultRows = 25;

/// When each retry of `policy` starts. An unlimited policy gets `unlimitedRows` rows. Fails if the
/// formula is broken, or a delay can be negative or undefined.
Result<Schedule> computeSchedule(const Policy& policy, int unlimitedRows = defaultRows,
                                 const std::stop_token& stop = {});

} // namespace retryscope
