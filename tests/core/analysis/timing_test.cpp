#include "core/analysis/goal_chance.h"
#include "core/analysis/load.h"
#include "core/analysis/outage.h"
#include "core/analysis/run.h"
#include "core/fleet/simulation.h"
#include "core/policy/timing.h"
#include "core/schedule/summary.h"
#include "tests/support/support.h"

#include <QRandomGenerator>

using namespace retryscope;
using namespace retryscope::test;

namespace {

using enum DeadlineKind;

struct Played {
    double chance = 1;
    std::vector<double> retries; ///< Their cumulative times.
    double end = 0;
};

/// Every run of a policy whose delay is `least`, `least + step` or `least + 2 step`.
void enumerate(const Timing& timing, double least, double step, Played run,
               std::vector<Played>& all)
{
    run.end += timing.attempt;
    run.chance /= 3;
    for (int draw = 0; draw < 3; ++draw) {
        const Verdict verdict = timing.afterFailure(static_cast<int>(run.retries.size()), run.end,
                                                    [&] { return least + draw * step; });
        Played next = run;
        next.end += verdict.wait;
        if (verdict.kind == Verdict::Kind::Retry) {
            next.retries.push_back(next.end - timing.attempt);
            enumerate(timing, least, step, next, all);
        } else {
            all.push_back(next);
        }
    }
}

double meanOf(const std::vector<Played>& runs, const std::function<double(const Played&)>& measure)
{
    double mean = 0;
    for (const Played& run : runs)
        mean += run.chance * measure(run);
    return mean;
}

Policy withRandomLimits(const QString& formula, QRandomGenerator& random)
{
    Policy policy = policyOf(formula, random.bounded(6));
    policy.attemptTime = random.bounded(4) == 0 ? infinity : random.bounded(3);
    if (std::isinf(policy.attemptTime) || random.bounded(2) == 0)
        policy.timeout = 1 + random.bounded(3);
    if (random.bounded(6) > 0)
        policy.deadline = 1 + random.bounded(16);
    if (policy.deadline && random.bounded(4) == 0)
        policy.retries.reset();
    policy.deadlineKind = static_cast<DeadlineKind>(random.bounded(4));
    policy.waitsAfterLast = random.bounded(2) == 0;
    return policy;
}

} // namespace

class TimingTest : public QObject {
    Q_OBJECT

private slots:
    void endsAsWorkedOutByHand_data()
    {
        QTest::addColumn<Policy>("policy");
        QTest::addColumn<double>("attempts");
        QTest::addColumn<double>("end");
        // Attempts of 1 s, 4 s apart, start at 0, 5, 10 and 15.
        const auto row = [](const char* claim, std::optional<double> deadline, DeadlineKind kind,
                            bool waits, double attempts, double end) {
            QTest::newRow(claim) << Policy{.formula = "4",
                                           .retries = 3,
                                           .attemptTime = infinity,
                                           .deadline = deadline,
                                           .timeout = 1,
                                           .deadlineKind = kind,
                                           .waitsAfterLast = waits}
                                 << attempts << end;
        };
        row("each attempt times out", {}, LooksAhead, false, 4, 16);
        row("the last wait adds a delay", {}, LooksAhead, true, 4, 20);
        row("looking ahead gives up early", 8, LooksAhead, false, 2, 6);
        row("and makes a retry that is due at the deadline", 10, LooksAhead, false, 3, 11);
        row("a loop that tests the clock sleeps first", 8, LooksAhead, true, 2, 10);
        row("looking back starts one retry late", 8, LooksBack, false, 3, 11);
        row("but not after a failure at the deadline", 6, LooksBack, false, 2, 6);
        row("nor after a long first attempt", 1, LooksBack, true, 1, 5);
        row("a cut in mid delay", 8, Cuts, false, 2, 8);
        row("a cut in mid attempt", 10.5, Cuts, false, 3, 10.5);
        row("a retry that is due at a cut is not made", 10, Cuts, false, 2, 10);
        row("a cut in the last attempt", 15.5, Cuts, false, 4, 15.5);
        row("a cut in the last wait", 18, Cuts, true, 4, 18);
        row("both give up early", 8, CutsAndLooksAhead, false, 2, 6);
        row("and cut an attempt", 5.5, CutsAndLooksAhead, false, 2, 5.5);
    }
    void endsAsWorkedOutByHand()
    {
        QFETCH(Policy, policy);
        QFETCH(double, attempts);
        QFETCH(double, end);
        const Result<Schedule> schedule = computeSchedule(policy);
        VERIFY_OK(schedule);
        QCOMPARE(schedule->expectedAttempts, attempts);
        QCOMPARE(schedule->givesUpAfter->avg, end);
        QCOMPARE(rollRun(policy, 1, defaultRows)->duration, end);
        const auto fleets = simulate(policy, {.clients = {1}, .scenario = {.outage = 100}});
        QCOMPARE(fleets->front().calls.avg, attempts);
    }

    void theEngineAgreesWithTheRuleOnEveryRun()
    {
        QRandomGenerator random(10);
        for (int trial = 0; trial < 600; ++trial) {
            const int least = 2 + random.bounded(3);
            const int step = 1 + random.bounded(3);
            const Policy policy =
                withRandomLimits(QString("%1 + %2 * rand(3)").arg(least).arg(step), random);
            std::vector<Played> runs;
            enumerate(Timing(policy), least, step, {}, runs);

            const Schedule schedule = *computeSchedule(policy);
            QCOMPARE(schedule.givesUpAfter->min, std::ranges::min(runs, {}, &Played::end).end);
            QCOMPARE(schedule.givesUpAfter->max, std::ranges::max(runs, {}, &Played::end).end);
            COMPARE_NEAR(schedule.givesUpAfter->avg, meanOf(runs, &Played::end), 1e-9);
            const double retries =
                meanOf(runs, [](const Played& run) { return run.retries.size(); });
            COMPARE_NEAR(*schedule.expectedAttempts, 1 + retries, 1e-9);
            const Load load = *computeLoad(policy, {.clients = 1});
            COMPARE_NEAR(std::reduce(load.rate.begin(), load.rate.end()), retries, 1e-9);

            const double time = 1 + random.bounded(18);
            const Outage outage = *computeOutage(policy, time);
            COMPARE_NEAR(outage.outlasts,
                         meanOf(runs,
                                [&](const Played& run) {
                                    return !run.retries.empty() && run.retries.back() >= time;
                                }),
                         1e-9);
            COMPARE_NEAR(outage.failedRetries,
                         meanOf(runs,
                                [&](const Played& run) {
                                    return std::ranges::count_if(
                                        run.retries, [&](double at) { return at < time; });
                                }),
                         1e-9);
            COMPARE_NEAR(goalChance(policy, {Goal::Kind::Within, time}, {})->values.back(),
                         meanOf(runs, [&](const Played& run) { return run.end <= time; }), 1e-9);
        }
    }

    void realDrawsAgreeWithRolledRuns_data()
    {
        QTest::addColumn<QString>("formula");
        QTest::newRow("convolved") << "uniform(1, 5)";
        QTest::newRow("sampled") << "min(6, uniform(1, 3 * max(1, prev)))";
    }
    void realDrawsAgreeWithRolledRuns()
    {
        QFETCH(QString, formula);
        constexpr int rolls = 1'500;
        QRandomGenerator random(11);
        for (int trial = 0; trial < 16; ++trial) {
            const Policy policy = withRandomLimits(formula, random);
            const Stats end = *computeSchedule(policy)->givesUpAfter;
            double sum = 0;
            for (int seed = 0; seed < rolls; ++seed) {
                const double duration = rollRun(policy, seed, defaultRows)->duration;
                QVERIFY(duration >= end.min - 1e-9 && duration <= end.max + 1e-9);
                sum += duration;
            }
            COMPARE_NEAR(sum / rolls, end.avg, 4 * end.sd / std::sqrt(rolls) + 1e-9);
        }
    }

    void aSampledEndingReachesItsTrueExtremes()
    {
        // The earliest end is a start just past 80 s with a delay of 20 s to come.
        Policy policy = policyOf("min(20, uniform(1, 3 * max(1, prev)))", std::nullopt);
        policy.deadline = 100;
        const Stats end = *computeSchedule(policy)->givesUpAfter;
        COMPARE_NEAR(end.min, 80, 1e-6);
        COMPARE_NEAR(end.max, 100, 1e-6);
        // Six delays take at most 3 + 9 + 27 + 81 + 243 + 729 s, so some runs end near 1,000 s.
        policy = policyOf("uniform(1, 3 * max(1, prev))", 6);
        policy.deadline = 1'000;
        COMPARE_NEAR(computeSchedule(policy)->givesUpAfter->max, 1'000, 1e-4);
    }

    void bothEndsOfATimeoutAreSaid()
    {
        const Policy policy{.formula = "1", .retries = 2, .timeout = 4};
        QVERIFY(summarize(policy, *computeSchedule(policy))
                    .endsWith("after 2 s if attempts fail at once, or 14 s if they time out"));
    }

    void anAttemptThatHangsIsNeverRetried()
    {
        const Policy policy{.formula = "1", .attemptTime = infinity, .deadline = 10};
        const Schedule schedule = *computeSchedule(policy);
        QVERIFY(schedule.rows.empty() && !schedule.givesUpAfter);
        QCOMPARE(schedule.expectedAttempts, 1);
        QCOMPARE(schedule.warnings.first().code, "hangs");
        QCOMPARE(computeOutage(policy, 0)->outlasts, 0);
        QCOMPARE(computeLoad(policy, {})->peakRate, 0);
        QCOMPARE(rollRun(policy, 1, defaultRows)->end, Run::End::Hangs);
    }

    void retriesWithoutAWaitEndAboutAtTheDeadline()
    {
        Policy policy{.formula = "0", .retries = {}, .deadline = 7200};
        const Schedule schedule = *computeSchedule(policy);
        QCOMPARE(summarize(policy, schedule), "Retries until the deadline; gives up after ≈2 h");
        QCOMPARE(schedule.warnings.first().code, "spins");
        policy.attemptTime = 1800;
        QVERIFY(computeSchedule(policy)->warnings.isEmpty());
        policy = {.formula = "0", .retries = {}};
        QCOMPARE(givesUpText(*computeSchedule(policy)), "never");
    }

    void retryingOnlyDeadlocksOutlastsNoOutage()
    {
        Policy policy{.formula = "600", .retries = 4};
        QCOMPARE(computeOutage(policy, 60)->outlasts, 1);
        policy.remarks << Remark{conflictsOnly, "It retries only a deadlock."};
        QCOMPARE(computeOutage(policy, 60)->outlasts, 0);
    }

    void aTimeoutShorterThanItsTripsFailsAWrite()
    {
        Policy policy = policyOf("1", 2);
        policy.timeout = 0.001;
        const auto fleets = simulate(policy, {Simulation::Server::Contention, {1}});
        QCOMPARE(fleets->front().gaveUp.avg, 1);
        QCOMPARE(fleets->front().calls.avg, 3);
    }

    void thePeakIsTheBusiestSecond_data()
    {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<double>("peak");
        QTest::addColumn<double>("tolerance");
        QTest::newRow("lockstep after a century") << "100y * n" << 6'000.0 << 0.0;
        QTest::newRow("ten whole seconds among days")
            << "n == 2 ? 1d : 30d + rand(10)" << 600.0 << 1e-6;
        QTest::newRow("spread over a day")
            << "n == 1 ? uniform(0, 1d) : 1y" << 6'000.0 / 86'400 << 7e-4;
        QTest::newRow("all within one second") << "rand() * 1ms" << 18'000.0 << 1e-3;
        QTest::newRow("sampled, and spread over a day")
            << "n == 1 ? uniform(0, 1d) : 1y + prev" << 6'000.0 / 86'400 << 7e-4;
    }
    void thePeakIsTheBusiestSecond()
    {
        QFETCH(QString, formula);
        QFETCH(double, peak);
        QFETCH(double, tolerance);
        const Load load = *computeLoad(policyOf(formula, 3), {.clients = 6'000});
        COMPARE_NEAR(load.peakRate, peak, tolerance);
        QCOMPARE(std::ranges::max(load.busiest), load.peakRate);
    }
};

QTEST_GUILESS_MAIN(TimingTest)
#include "timing_test.moc"
