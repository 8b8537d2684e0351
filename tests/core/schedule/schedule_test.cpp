#include "core/import/code/translate.h"
#include "core/presets/presets.h"
#include "core/schedule/summary.h"
#include "tests/support/closed_forms.h"
#include "tests/support/support.h"

#include <numbers>

using namespace retryscope;
using namespace retryscope::test;

namespace {

Policy withDeadline(const QString& formula, std::optional<int> retries, double deadline,
                    double attemptTime = 0)
{
    Policy policy = policyOf(formula, retries);
    policy.deadline = deadline;
    policy.attemptTime = attemptTime;
    return policy;
}

Warning warningOf(const Policy& policy, const QString& code)
{
    const QList<Warning> warnings = computeSchedule(policy)->warnings;
    const auto found = std::ranges::find(warnings, code, &Warning::code);
    return found == warnings.end() ? Warning{} : *found;
}

Policy cappedAt(double cap, const QString& formula)
{
    Policy policy = policyOf(formula, 12);
    policy.parameters << makeParameter("cap", Parameter::Kind::Duration, cap);
    return policy;
}

} // namespace

class ScheduleTest : public QObject {
    Q_OBJECT

private slots:
    void attemptsTakeTheirTime()
    {
        Policy policy = policyOf("1", 2);
        policy.attemptTime = 15;
        const Schedule schedule = *computeSchedule(policy);
        QCOMPARE(schedule.rows[0].cumulative.avg, 1);
        QCOMPARE(schedule.rows[1].cumulative.avg, 17);
        QCOMPARE(schedule.givesUpAfter->max, 47);
        policy.retries = 0;
        QCOMPARE(computeSchedule(policy)->givesUpAfter->avg, 15);
    }

    void successThinsTheRetries()
    {
        Policy policy = policyOf("1", 3);
        policy.success = 1.0 / 3;
        const Schedule schedule = *computeSchedule(policy);
        QCOMPARE(schedule.rows[1].reach, 4.0 / 9);
        QCOMPARE(*schedule.giveUpProbability, 16.0 / 81);
        QCOMPARE(*schedule.expectedAttempts, 65.0 / 27);
    }

    void unlimitedRetriesNeverGiveUp()
    {
        Policy policy = policyOf("1", std::nullopt);
        QCOMPARE(computeSchedule(policy, 7)->rows.size(), 7);
        QVERIFY(!computeSchedule(policy)->givesUpAfter &&
                !computeSchedule(policy)->expectedAttempts);
        policy.success = 0.01;
        QCOMPARE(*computeSchedule(policy)->expectedAttempts, 100);
        QCOMPARE(*computeSchedule(policy)->giveUpProbability, 0);
    }

    void aRetryExactlyAtTheDeadlineIsMade()
    {
        const Schedule schedule = *computeSchedule(withDeadline("100ms", 5, 0.3));
        QCOMPARE(schedule.rows[2].reach, 1);
        QCOMPARE(schedule.rows[3].reach, 0);
        QCOMPARE(schedule.givesUpAfter->min, 0.3);
        QCOMPARE(schedule.givesUpAfter->max, 0.3);
        QCOMPARE(*computeSchedule(withDeadline("100ms", std::nullopt, 9'000))->expectedAttempts,
                 90'001);
    }

    void theDeadlineRunsFromTheFirstAttemptsStart()
    {
        // Attempts start at 0, 3, 6 and 9, and the next would start at 12.
        const Schedule schedule = *computeSchedule(withDeadline("1", 10, 11, 2));
        QCOMPARE(*schedule.expectedAttempts, 4);
        QCOMPARE(schedule.givesUpAfter->avg, 11);
        QCOMPARE(computeSchedule(withDeadline("1", 10, 1, 2))->givesUpAfter->avg, 2);
    }

    void wholeNumberDelaysKeepTheirMassAtTheDeadline()
    {
        const Schedule schedule = *computeSchedule(withDeadline("randint(1, 6)", 8, 12));
        Enumerated sum{{0, 1}};
        double lastStart = 0;
        for (const Row& row : schedule.rows) {
            for (const auto& [value, chance] : sum)
                lastStart += value <= 12
                                 ? chance * static_cast<double>(value * std::max(0L, value - 6)) / 6
                                 : 0;
            sum = plusDraw(sum, 1, 1, 6);
            COMPARE_NEAR(row.reach, chanceUpTo(sum, 12), 1e-12);
        }
        for (const auto& [value, chance] : sum)
            lastStart += value <= 12 ? chance * static_cast<double>(value) : 0;
        COMPARE_NEAR(schedule.givesUpAfter->avg, lastStart, 1e-9);
        QCOMPARE(schedule.givesUpAfter->min, 7);
        QCOMPARE(schedule.givesUpAfter->max, 12);
    }

    void reachMatchesIrwinHall_data()
    {
        QTest::addColumn<double>("deadline");
        for (const double deadline : {0.01, 0.999, 1.0, 2.5, 40.0})
            QTest::addRow("%g", deadline) << deadline;
    }
    void reachMatchesIrwinHall()
    {
        QFETCH(double, deadline);
        const Schedule schedule = *computeSchedule(withDeadline("rand()", 100, deadline));
        for (int n = 1; n <= 100; ++n)
            COMPARE_NEAR(schedule.rows[n - 1].reach, irwinHall(n, deadline), 0.002);
    }

    void aDeadlineEndsUnlimitedRetriesWhateverTheRows()
    {
        // Uniform delays pass 1 after e draws on average, and the last start before is at e - 2.
        for (const int rows : {1, 50}) {
            const Schedule schedule =
                *computeSchedule(withDeadline("rand()", std::nullopt, 1), rows);
            COMPARE_NEAR(*schedule.expectedAttempts, std::numbers::e, 0.002);
            COMPARE_NEAR(schedule.givesUpAfter->avg, std::numbers::e - 2, 0.001);
            QCOMPARE(*schedule.giveUpProbability, 1);
        }
    }

    void aDeadlineThatIsNeverReachedIsSaidAtOnce()
    {
        QVERIFY(!computeSchedule(withDeadline("0", std::nullopt, 1))->givesUpAfter);
        VERIFY_ERROR(computeSchedule(withDeadline("1ms * rand()", std::nullopt, 3'600)), "100,000");
    }

    void aRunawayEndsAtTheRowBefore()
    {
        // 2 + 4 + ... + 2**49 is the first sum past 1e15.
        const Policy policy = policyOf("2**n", 100);
        QCOMPARE(computeSchedule(policy)->rows.size(), 48);
        QVERIFY(!computeSchedule(policy)->givesUpAfter);
        const Warning warning = warningOf(policy, "runaway");
        QCOMPARE(warning.retry, 49);
        QCOMPARE(computeSchedule(*warning.fixed)->rows.size(), 100);
        QCOMPARE(computeSchedule(withDeadline("2**n", 100, 20))->givesUpAfter->max, 14);
    }

    void anOverflowUnderACapIsFound()
    {
        const Warning warning =
            warningOf(policyOf("min(int32(5000 * 2**retry_count), 20000)", 30), "overflow");
        QCOMPARE(warning.retry, 20);
        QCOMPARE(computeSchedule(*warning.fixed)->rows.back().delay.avg, 20'000);
        QCOMPARE(
            warningOf(policyOf("min(9, int32(2**n * uniform(0, 1.01)))", 40), "overflow").retry,
            31);
    }

    void aCaretIsMendedToThePowerThatWasMeant()
    {
        const Result<Policy> policy =
            translateCode({"100 * 2 ^ (tries + 1)", "java", "s", {{"tries", 1}}});
        VERIFY_OK(policy);
        QCOMPARE(computeSchedule(*warningOf(*policy, "xor").fixed)->rows[2].delay.avg, 1'600);
        QCOMPARE(warningOf(policyOf("xor(n, 2)"), "xor").retry, 0);
    }

    void jitterAndCapAreCheckedBothWays()
    {
        const Policy before = cappedAt(120, "min(cap, 2**n * uniform(1, 1.5))");
        QCOMPARE(warningOf(before, "jitter-lost-at-cap").retry, 7);
        QCOMPARE(warningOf(before, "exceeds-cap").retry, 0);
        const Policy after = cappedAt(120, "min(cap, 2**n) * uniform(0.8, 1.2)");
        QCOMPARE(warningOf(after, "exceeds-cap").retry, 7);
        QCOMPARE(warningOf(after, "jitter-lost-at-cap").retry, 0);
        QVERIFY(computeSchedule(cappedAt(120, "uniform(0, min(cap, 2**n))"))->warnings.isEmpty());
        QVERIFY(computeSchedule(cappedAt(120, "min(cap, 2**n)"))->warnings.isEmpty());
    }

    void retriesPastTheDeadlineAreNamed()
    {
        const Warning warning = warningOf(withDeadline("1ms * 100**n", 5, 60), "unreachable");
        QCOMPARE(warning.retry, 3);
        QCOMPARE(warning.fixed->retries, 2);
    }

    void oneSentenceAnswersTheFirstQuestion()
    {
        const Policy policy = findPreset("sidekiq-table")->policy;
        QCOMPARE(summarize(policy, *computeSchedule(policy)),
                 "25 retries; gives up after 20 d 11 h (20 d 9 h to 20 d 13 h)");
    }

    void stopsWhenAsked()
    {
        std::stop_source source;
        source.request_stop();
        QCOMPARE(computeSchedule(policyOf("1"), 25, source.get_token()).error().kind,
                 Error::Kind::Cancelled);
    }
};

QTEST_GUILESS_MAIN(ScheduleTest)
#include "schedule_test.moc"
