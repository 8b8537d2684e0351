#pragma once

#include "core/import/site.h"
#include "core/import/source/loops/algebra.h"
#include "core/import/source/loops/deadline.h"
#include "core/import/source/loops/failure.h"
#include "core/import/source/loops/machine.h"

namespace retryscope::loops {

/// A loop-carried variable: one that a turn leaves to the next.
struct Carried {
    enum class Form { Unchanged, Settles, Closed, Recurrence };

    QString key;
    Symbol first;
    /// Its value at the start of a later turn: an unknown of its type or, if it is not a number,
    /// what the first turn left.
    Symbol later;
    Form form = Form::Unchanged;
    Progression progression = {};
};

/// How many retries a cycle makes, if it ends.
struct RetryCount {
    std::optional<int> retries = {};
    bool waitsAfterLast = false;
};

/// Reads one cycle by induction-variable analysis. It finds the variables that the turns pass on,
/// decides which way through a turn is a failure, and solves for the policy under that failure.
class CycleReader {
public:
    CycleReader(CodeSurvey& survey, code::Draft& draft, const Cycle& cycle)
        : m_survey(survey), m_file(survey.file()), m_draft(draft), m_machine(survey, draft),
          m_cycle(cycle)
    {
    }

    QList<Site> read(const Tree* caller);
    /// The same for code that makes no call, but looks again until a field is set.
    QList<Site> readAsWatch(const Tree* caller)
    {
        m_machine.watchState();
        return read(caller);
    }

private:
    // reader.cpp: whether it is a retry, and under which failure
    [[nodiscard]] bool isRetry(const Diagnosis& diagnosis, const Result<Policy>& policy) const;
    [[nodiscard]] bool soundsLikeRetry() const;
    std::optional<Policy> agreedPolicy(const std::vector<World>& worlds, const Variables& counters);
    QList<Site> readFailures(const Diagnosis& diagnosis, bool seesSleep);
    Site finished(Result<Policy> policy, const Diagnosis& diagnosis, const Failure& failure,
                  bool seesSleep);
    std::optional<Site> doubtful(const std::vector<World>& worlds, const Variables& counters,
                                 bool seesSleep);
    void findTimeout(Policy& policy, const std::vector<Failure>& failures);
    Site siteOf(Result<Policy> policy);
    void takeShorterTimeout(Policy& policy, const std::vector<Failure>& failures);
    Error lacking(const QString& message, const QStringList& names);

    // reader_turns.cpp: what one turn leaves to the next
    Path opening(const Answers& answers);
    std::vector<World> discover();
    bool noteCarried(const Path& path);
    void runUnknownTurn();
    std::vector<Carried> formsIn(const World& world, const Variables& start);
    World runTurns(const Failure& failure, int shift, double last);

    // reader_policy.cpp: the limit, the delay and the deadline under one failure
    Result<Policy> solve(const Failure& failure);
    Result<RetryCount> count(const Failure& failure, const Path& opened, bool triedBefore,
                             bool triesAfter);
    Result<Term> delay(const Failure& failure, const RetryCount& count, bool triedBefore);
    Term waitBeforeFirst(const Failure& failure);
    [[nodiscard]] bool followsFailure(const Failure& failure) const;
    bool isEarlierCheck(const Failure& failure);
    Result<bool> triesAfter(const Failure& failure);
    Term cutToTimeLeft(const Term& wait, double deadline);
    void applyTimeout(Policy& policy);
    void applyDeadline(Policy& policy, const Deadline& deadline);

    // reader_doubts.cpp: what may bear on the retries and is not in the policy
    Status checkUnderstood(const World& world);
    Status checkTurn(const Failure& failure);
    Status checkWhole(const Policy& policy, const Failure& failure, bool seesSleep);
    [[nodiscard]] const Tree* primer(const Tree& attempt) const;
    Status checkTakes(const Failure& failure);
    bool hasVariantOutside(const Failure& failure);

    // reader_repeat.cpp
    std::optional<Site> readRepeat();
    std::optional<Site> readSecondTry();

    CodeSurvey& m_survey;
    const SourceFile& m_file;
    code::Draft& m_draft;
    Machine m_machine;
    Cycle m_cycle;
    Path m_before;
    Variables m_start;
    std::vector<Carried> m_carried;
    std::vector<Carried> m_forms; ///< The same, as they change under the failure being solved.
    QStringList m_missing;
    QList<int> m_evidence;
    QList<Remark> m_remarks;
    double m_firstWait = 0;
    bool m_repeatsAtOnce = false;     ///< The first turn follows an earlier attempt with no wait.
    std::optional<Site::Half> m_half; ///< Its policy is filled in last.
    std::optional<Error> m_lack;      ///< What agreedPolicy() needs from outside the file.
    bool m_triesOnce = false;         ///< It could sleep, but its limit allows no retry.
};

[[nodiscard]] Error unclearFailure();
[[nodiscard]] Remark hastyOther(int line);

/// A bound on the turns that is never reached.
constexpr double anyTurn = 1e18;

} // namespace retryscope::loops
