#include "core/analysis/goals.h"
#include "core/analysis/solver.h"
#include "core/import/import.h"
#include "tests/support/support.h"

using namespace retryscope;
using test::policyOf;
using Kind = Goal::Kind;

namespace {

Policy withBase(const QString& formula, double base, std::optional<int> retries)
{
    Policy policy = policyOf(formula, retries);
    policy.parameters << Parameter{
        .name = "base", .kind = Parameter::Kind::Duration, .value = base};
    return policy;
}

Policy withDeadline(Policy policy, double deadline, DeadlineKind kind)
{
    policy.deadline = deadline;
    policy.deadlineKind = kind;
    return policy;
}

QStringList labelsOf(const QList<Fix>& fixes)
{
    QStringList labels;
    for (const Fix& fix : fixes)
        labels << fix.label;
    return labels;
}

Policy kubernetesBackoff(const QString& fields)
{
    const QString code = "package a\nimport \"k8s.io/apimachinery/pkg/util/wait\"\n"
                         "func f() { wait.ExponentialBackoff(wait.Backoff{%1}, g) }\n";
    return findSites(code.arg(fields), "a.go")->at(0).policy.value();
}

} // namespace

class GoalsTest : public QObject {
    Q_OBJECT

private slots:
    void theWorstCase_data()
    {
        QTest::addColumn<Policy>("policy");
        QTest::addColumn<double>("wait");
        QTest::addColumn<double>("calls");
        // Retries start at 2, 6, 14 and 30 s.
        const Policy doubling = policyOf("2**n", 4);
        QTest::newRow("a limit") << doubling << 16.0 << 5.0;
        QTest::newRow("no retries") << policyOf("2**n", 0) << 0.0 << 1.0;
        QTest::newRow("jitter") << policyOf("uniform(0, 10 * n)", 3) << 30.0 << 4.0;
        QTest::newRow("looks ahead")
            << withDeadline(doubling, 10, DeadlineKind::LooksAhead) << 4.0 << 3.0;
        QTest::newRow("looks back")
            << withDeadline(doubling, 10, DeadlineKind::LooksBack) << 8.0 << 4.0;
        QTest::newRow("cuts") << withDeadline(doubling, 11, DeadlineKind::Cuts) << 5.0 << 3.0;
        QTest::newRow("capped for ever") << policyOf("min(60, 2**n)", {}) << 60.0 << infinity;
        QTest::newRow("growing for ever") << policyOf("n", {}) << infinity << infinity;
    }
    void theWorstCase()
    {
        QFETCH(Policy, policy);
        const Result<WorstCase> worst = computeWorstCase(policy);
        VERIFY_OK(worst);
        QTEST(worst->longestWait, "wait");
        QTEST(worst->mostCalls, "calls");
    }

    void aGoalOfTimeCountsTheShareOfRuns()
    {
        const Policy policy = policyOf("uniform(0, 100)", 1);
        COMPARE_NEAR(judge(policy, {Kind::Outlast, 25})->value, 0.75, 1e-4);
        QVERIFY(!judge(policy, {Kind::Outlast, 25})->isMet);
        QVERIFY(judge(policy, {Kind::Outlast, 25, 0.7})->isMet);
        COMPARE_NEAR(judge(policy, {Kind::Within, 25})->value, 0.25, 1e-4);
        QVERIFY(judge(policy, {Kind::MaxWait, 100})->isMet);
        QVERIFY(!judge(policy, {Kind::MaxWait, 99})->isMet);
    }

    void aPolicyThatNeverGivesUpOutlastsAnything()
    {
        QVERIFY(judge(policyOf("uniform(96, 144)", {}), {Kind::Outlast, 259'200})->value == 1);
    }

    void aFixIsARoundNumber()
    {
        // Seven equal waits need 15 h 51 min 26 s each to fill 111 h; waits of 1 h need 111.
        const Policy policy = withBase("base", 3'600, 7);
        const Goal goal{Kind::Outlast, 111 * 3'600};
        QCOMPARE(labelsOf(fixesForGoal(policy, goal, {})),
                 (QStringList{"Set retries to 111", "Set base to 16 h"}));
    }

    void aFixKeepsTheGoalsThatAreMet()
    {
        const QList<Fix> fixes = fixesForGoal(withBase("base", 3'600, 7),
                                              {Kind::Outlast, 111 * 3'600}, {{Kind::MaxCalls, 15}});
        QCOMPARE(labelsOf(fixes), QStringList{"Set base to 16 h"});
    }

    void thousandsOfRetriesAreTheLastFix()
    {
        // 100 s take 10,000 waits of 10 ms, or 100 of 1 s.
        const QList<Fix> fixes =
            fixesForGoal(kubernetesBackoff("Steps: 101, Duration: 10 * time.Millisecond"),
                         {Kind::Outlast, 100}, {});
        QCOMPARE(fixes.first().label, "Set base to 1 s");
        QCOMPARE(fixes.last().label, "Set retries to 10,000 (attempts: 10,001)");
        QCOMPARE(fixes.last().policy.parameter("steps")->value, 10'001);
    }

    void noFixSetsALimitThatTheLibraryWouldNotReach()
    {
        // It ends after waits of 2, 4, 8 and 16 s, because the next would pass the cap.
        const Policy policy = kubernetesBackoff(
            "Steps: 10, Duration: 2 * time.Second, Factor: 2, Cap: 30 * time.Second");
        const Goal goal{Kind::Outlast, 600};
        const QStringList labels = labelsOf(fixesForGoal(policy, goal, {}));
        QCOMPARE(labels.filter("Set cap").size(), 1);
        QCOMPARE(labels.filter("retries"), QStringList());
        QVERIFY(solve(policy, goal, "retries").error().message.contains("other settings"));
    }

    void aCapAllowsForJitterAfterIt()
    {
        Policy policy = withBase("min(cap, base * 2**n) * uniform(0.5, 1.5)", 1, 20);
        policy.parameters << Parameter{
            .name = "cap", .kind = Parameter::Kind::Duration, .value = 600};
        QCOMPARE(labelsOf(fixesForGoal(policy, {Kind::MaxWait, 90}, {})),
                 QStringList{"Set cap to 1 min"});
    }
};

QTEST_GUILESS_MAIN(GoalsTest)
#include "goals_test.moc"
