#include "core/analysis/histogram.h"
#include "core/analysis/load.h"
#include "core/analysis/outage.h"
#include "core/analysis/run.h"
#include "core/analysis/solver.h"
#include "core/presets/presets.h"
#include "core/presets/settings.h"
#include "tests/support/closed_forms.h"
#include "tests/support/support.h"

#include <numbers>
#include <numeric>

using namespace retryscope;
using namespace retryscope::test;

namespace {

constexpr auto outlast = Goal::Kind::Outlast;
constexpr auto within = Goal::Kind::Within;

Policy withX(const QString& formula, int retries)
{
    Policy policy = policyOf(formula, retries);
    policy.parameters << makeParameter("x", Parameter::Kind::Number, 1);
    return policy;
}

} // namespace

class AnalysisTest : public QObject {
    Q_OBJECT

private slots:
    void aRetryExactlyAtTheEndOutlastsTheOutage()
    {
        const Outage outage = *computeOutage(policyOf("100ms", 8), 0.8);
        QCOMPARE(outage.outlasts, 1);
        QCOMPARE(outage.lag->max, 0);
        QCOMPARE(outage.failedRetries, 7);
        QVERIFY(!computeOutage(policyOf("100ms", 7), 0.8)->lag);
        QCOMPARE(computeOutage(policyOf("0", 1), 0)->outlasts, 1);
        QCOMPARE(computeOutage(policyOf("1", 0), 0)->outlasts, 0);
    }

    void lagFollowsRenewalTheory()
    {
        // Far out, the wait for the next of uniform delays has density 2 (1 - x).
        const Outage outage = *computeOutage(policyOf("rand()", std::nullopt), 300);
        QCOMPARE(outage.outlasts, 1);
        const double sd = std::sqrt(1.0 / 18);
        COMPARE_NEAR(outage.lag->avg, 1.0 / 3, 0.002 * sd);
        COMPARE_NEAR(outage.lag->p95, 1 - std::sqrt(0.05), 0.01 * sd);
        COMPARE_NEAR(outage.lag->p99, 0.9, 0.01 * sd);
        QCOMPARE(outage.lag->min, 0);
        COMPARE_NEAR(outage.lag->max, 1, 1e-6);
        COMPARE_NEAR(outage.failedRetries, 600 - 1.0 / 3, 0.01);
    }

    void wholeNumberLagsAreEnumerated()
    {
        // Of the 36 pairs of dice, 6 make 7, 5 make 8 and so on: 21 in all.
        const Outage outage = *computeOutage(policyOf("randint(1, 6)", 2), 7);
        QCOMPARE(outage.outlasts, 21.0 / 36);
        QCOMPARE(outage.lag->avg, 35.0 / 21);
        QCOMPARE(outage.lag->p95, 4);
        QCOMPARE(outage.lag->max, 5);
    }

    void theDeadlineCanComeBeforeTheRetryThatWouldOutlast()
    {
        Policy policy = policyOf("uniform(0, 10)", 1);
        policy.deadline = 9;
        policy.attemptTime = 1;
        const Outage outage = *computeOutage(policy, 5);
        COMPARE_NEAR(outage.outlasts, 0.3, 0.002);
        COMPARE_NEAR(outage.lag->max, 3, 1e-6);
        QCOMPARE(computeOutage(policy, 8.5)->outlasts, 0);
    }

    void aLagIsNeverALooseBound_data()
    {
        QTest::addColumn<QString>("formula");
        QTest::addColumn<double>("length");
        QTest::addColumn<double>("min");
        QTest::addColumn<double>("max");
        QTest::newRow("retry 2 only approaches 8, and retry 3 starts from 14 to 17")
            << "2**n + rand()" << 8.0 << 6.0 << 9.0;
        QTest::newRow("retry 2 only approaches 10, and retry 3 starts from 12 to 15")
            << "uniform(4, 5)" << 10.0 << 2.0 << 5.0;
        QTest::newRow("the first long delay ends from 10 to 13")
            << "10 * rand(2) + rand()" << 8.0 << 2.0 << 5.0;
        QTest::newRow("a cap at the end has a chance of its own")
            << "min(4, uniform(3, 5))" << 8.0 << 0.0 << 4.0;
    }
    void aLagIsNeverALooseBound()
    {
        QFETCH(QString, formula);
        QFETCH(double, length);
        QFETCH(double, min);
        QFETCH(double, max);
        const Result<Outage> outage = computeOutage(policyOf(formula, 3), length);
        VERIFY_OK(outage);
        COMPARE_NEAR(outage->lag->min, min, 1e-9);
        COMPARE_NEAR(outage->lag->max, max, 1e-9);
    }

    void aMaxThatIsOnlyApproachedDoesNotOutlast()
    {
        const Result<Outage> outage = computeOutage(policyOf("1 + rand()", 1), 2);
        QCOMPARE(outage->outlasts, 0);
        QVERIFY(!outage->lag);
    }

    void theLeastValueIsFoundUnderADeadline()
    {
        // Retry 5 starts at 31 x, which must lie from 3,480 to 3,600.
        Policy policy = withX("x * 2**(n - 1)", 5);
        policy.deadline = 3'600;
        const Result<Solution> solution = solve(policy, {outlast, 3'480}, "x");
        VERIFY_OK(solution);
        COMPARE_NEAR(solution->value, 3'480.0 / 31, 1e-3);
    }

    void manyLengthsAgreeWithIrwinHall()
    {
        const std::vector<double> lengths{0.5, 2, 3, 4, 7};
        const std::vector<Outage> outages = *computeOutages(policyOf("rand()", 6), lengths);
        for (std::size_t i = 0; i < lengths.size(); ++i)
            COMPARE_NEAR(outages.at(i).outlasts, 1 - irwinHall(6, lengths[i]), 0.002);
    }

    /// With a deadline of 4 s, one of 3 s is outlasted unless a single delay leaps over both. No
    /// delay here is long enough for that, so the chance is that of the last retry alone.
    void manySampledLengthsAgreeWithIrwinHall()
    {
        Policy policy = policyOf("prev > 2 ? 0 : rand()", 6);
        policy.deadline = 4;
        const std::vector<double> lengths{0.5, 2, 2.5, 3};
        const std::vector<Outage> outages = *computeOutages(policy, lengths);
        for (std::size_t i = 0; i < lengths.size(); ++i) {
            QVERIFY(outages.at(i).paths > 0);
            COMPARE_NEAR(outages.at(i).outlasts, 1 - irwinHall(6, lengths[i]), 0.015);
        }
    }

    void manyLengthsAgreeWithEachAlone_data()
    {
        QTest::addColumn<QString>("formula");
        for (const char* formula :
             {"uniform(0, min(20, 2**n))", "n * 2**rand()", "9 * rand()**3", "min(12, 1 / rand())",
              "min(6, 2**n * uniform(0, rand()))", "min(20, uniform(1, 3 * max(prev, 1)))"})
            QTest::newRow(formula) << formula;
    }
    void manyLengthsAgreeWithEachAlone()
    {
        QFETCH(QString, formula);
        const Policy policy = policyOf(formula, 30);
        const std::vector<double> lengths{0.7, 3, 10, 25, 50};
        const std::vector<Outage> full = *computeOutages(policy, lengths);
        const std::vector<Outage> brief =
            *computeOutages(policy, lengths, {}, std::vector<double>());
        for (std::size_t i = 0; i < lengths.size(); ++i) {
            const Stats alone = *computeOutage(policy, lengths[i])->lag;
            COMPARE_NEAR(brief.at(i).lag->avg, alone.avg, 0.03 * alone.sd);
            COMPARE_NEAR(full.at(i).lag->p50, alone.p50, 0.1 * alone.sd);
        }
    }

    void anOutageThatCannotEndIsRefused()
    {
        VERIFY_ERROR(computeOutage(policyOf("0", std::nullopt), 1), "time never passes");
        VERIFY_ERROR(computeOutage(policyOf("1ms", std::nullopt), 86'400), "100,000");
        VERIFY_ERROR(computeOutage(policyOf("1"), -1), "from 0");
    }

    void solvesForRetries()
    {
        QCOMPARE(solve(policyOf("6 * 2**(n - 1)"), {outlast, 86'400})->value, 14);
        QCOMPARE(solve(policyOf("100ms"), {within, 0.3})->value, 3);
        int least = 1;
        while (1 - irwinHall(least, 10) < 0.99)
            ++least;
        QCOMPARE(solve(policyOf("rand()"), {outlast, 10})->policy.retries, least);
        QCOMPARE(solve(policyOf("uniform(1, 100)"), {outlast, 50, 1})->value, 50);
        QCOMPARE(solve(policyOf("retry_limit"), {outlast, 50})->value, 8);
    }

    void solvesForAParameterEitherWayRound()
    {
        const Solution doubling = *solve(withX("x * 2**(n - 1)", 10), {outlast, 3'600, 0.99}, "x");
        QVERIFY(doubling.isLeast && doubling.value >= 3'600.0 / 1'023);
        COMPARE_NEAR(doubling.value, 3'600.0 / 1'023, 1e-4);
        const Solution rate = *solve(withX("100 / x", 3), {outlast, 30, 0.99}, "x");
        QVERIFY(!rate.isLeast);
        QCOMPARE(rate.value, 10);
        COMPARE_NEAR(solve(withX("uniform(0, x)", 1), {within, 9, 0.9}, "x")->value, 10, 0.02);
    }

    void saysWhyThereIsNoSolution()
    {
        VERIFY_ERROR(solve(withX("min(10, x)", 3), {outlast, 60, 0.99}, "x"), "No value of x");
        VERIFY_ERROR(solve(withX("min(10, x)", 3), {within, 60, 0.99}, "x"), "Every value of x");
        VERIFY_ERROR(solve(withX("abs(x - 5)", 1), {outlast, 2, 0.99}, "x"), "not monotonic");
        VERIFY_ERROR(solve(withX("x", 1), {outlast, 2, 1.5}, "x"), "confidence");
        Policy policy = policyOf("1");
        policy.deadline = 5;
        VERIFY_ERROR(solve(policy, {outlast, 60}), "deadline");
    }

    void namesTheCapThatBlocksAGoal()
    {
        Policy policy = findPreset("aws-full-jitter")->policy;
        policy.retries = 5;
        VERIFY_ERROR(solve(policy, {outlast, 60}, "base"), "stop growing at cap = 2");
        VERIFY_ERROR(solve(policy, {outlast, 60}, "exponent"), "stop growing at cap = 2");
        VERIFY_ERROR(solve(withX("min(10, x)", 3), {outlast, 60}, "x"), "caps the delays at 10 s");
        Policy named = withX("min(longest, x)", 3);
        named.parameters << makeParameter("longest", Parameter::Kind::Duration, 7);
        VERIFY_ERROR(solve(named, {outlast, 60}, "x"), "stop growing at longest = 7");
        QVERIFY(!solve(withX("1 + 0 * x", 3), {outlast, 60}, "x").error().message.contains("cap"));
    }

    void aSecondBoundaryComesWithACaveat()
    {
        const Solution solution =
            *solve(withX("max(0, 5 - abs(x - 5))", 1), {outlast, 2, 0.99}, "x");
        QCOMPARE(solution.value, 2);
        QVERIFY(solution.caveat.contains("not monotonic"));
    }

    void aSolutionKeepsToItsLibrary()
    {
        const Policy grpc = findPreset("grpc-retry")->policy;
        VERIFY_ERROR(solve(grpc, {outlast, 60}), "allows 5 at most");
        // The shortest delays are 80, 160 and 320 ms.
        const Solution attempts = *solve(grpc, {outlast, 0.5}, "maxAttempts");
        QCOMPARE(attempts.value, 4);
        QCOMPARE(attempts.setting, "maxAttempts=4");
        // Three delays of 1, 2 and 4 times `delay`, which Symfony takes in whole milliseconds.
        const Policy symfony =
            *applySetting(findPreset("symfony-messenger")->policy, "jitter", "0");
        const Solution delay = *solve(symfony, {outlast, 10}, "delay");
        QCOMPARE(delay.setting, "delay=1429");
        QVERIFY(delay.sentence.contains("delay to at least 1429 ms"));
        // Another of the library's ways to wait, with delays of 1 s.
        const Policy constant =
            *applySetting(findPreset("backon")->policy, "builder", "ConstantBuilder");
        QCOMPARE(solve(constant, {outlast, 60})->setting, "with_max_times=60");
    }

    void aSampledSolutionSaysSo()
    {
        const Policy policy = policyOf("min(20, uniform(1, 3 * max(1, prev)))");
        const Solution solution = *solve(policy, {outlast, 10});
        QVERIFY(!solution.isExact && solution.sentence.contains(u'≈'));
        VERIFY_ERROR(solve(policy, {outlast, 10, 0.999'999}), "cannot support a confidence");
    }

    void aRunFailsUntilTheOutageEnds()
    {
        const Run run = *rollRun(policyOf("2"), 1, 25, 5);
        QCOMPARE(run.end, Run::End::Succeeded);
        QCOMPARE(run.duration, 6);
    }

    void aRunRepeatsFromItsSeed()
    {
        const Policy policy = policyOf("uniform(1, 2)", 5);
        const Run run = *rollRun(policy, 3, 25);
        QCOMPARE(run.end, Run::End::OutOfRetries);
        QCOMPARE(run.retries.size(), 5);
        QCOMPARE(rollRun(policy, 3, 25)->duration, run.duration);
        QVERIFY(rollRun(policy, 4, 25)->duration != run.duration);
    }

    void runsSucceedAsOftenAsTold()
    {
        Policy policy = policyOf("1", 3);
        policy.success = 1.0 / 3;
        int gaveUp = 0;
        for (quint64 seed = 0; seed < 2'000; ++seed)
            gaveUp += rollRun(policy, seed, 25)->end == Run::End::OutOfRetries ? 1 : 0;
        COMPARE_NEAR(gaveUp / 2'000.0, 16.0 / 81, 0.03);
    }

    void aRunStopsAtTheDeadline()
    {
        Policy policy = policyOf("1", std::nullopt);
        policy.attemptTime = 2;
        policy.deadline = 9;
        const Run run = *rollRun(policy, 1, 2);
        QCOMPARE(run.end, Run::End::Deadline);
        QCOMPARE(run.retries.back().cumulative, 7);
        QCOMPARE(run.duration, 11);
    }

    void lockstepLoadLandsInItsOwnBin()
    {
        const Load load = *computeLoad(policyOf("100ms", 30), {.clients = 50, .bin = 0.1});
        QCOMPARE(load.rate.size(), 31);
        QCOMPARE(load.rate[0], 0);
        for (const double rate : std::span(load.rate).subspan(1))
            QCOMPARE(rate, 500);
    }

    void loadFollowsTheRenewalDensity()
    {
        // Uniform delays come at the rate e**t until t = 1, and at 2 in the long run.
        const Load load = *computeLoad(policyOf("rand()", std::nullopt), {50, 1'000, 0.05});
        QCOMPARE(load.rate.size(), 1'000);
        for (int k = 0; k < 20; ++k)
            COMPARE_NEAR(load.rate[k], 20'000 * (std::exp((k + 1) / 20.0) - std::exp(k / 20.0)),
                         15);
        COMPARE_NEAR(load.rate.back(), 2'000, 2);
    }

    void loadHasNoRippleAtAnEdge()
    {
        for (const double bin : {0.01, 0.7, 1.0}) {
            const Load load =
                *computeLoad(policyOf("uniform(30, 90)", 1), {.clients = 6'000, .bin = bin});
            COMPARE_NEAR(load.peakRate, 100, 0.5);
            COMPARE_NEAR(std::reduce(load.rate.begin(), load.rate.end()) * bin, 6'000, 1);
        }
    }

    void loadWithoutEndIsRefused()
    {
        VERIFY_ERROR(computeLoad(policyOf("1", std::nullopt), {}), "no end");
        VERIFY_ERROR(computeLoad(policyOf("1"), {1e9, 10, 1}), "1,000,000 bins");
    }

    void twoDrawsMakeATriangle()
    {
        const Histogram histogram = *computeHistogram(policyOf("rand()"), 2, 4);
        QCOMPARE(histogram.high, 2);
        const std::array expected{0.125, 0.375, 0.375, 0.125};
        for (std::size_t i = 0; i < expected.size(); ++i)
            COMPARE_NEAR(histogram.chances.at(i), expected[i], 0.002);
    }
};

QTEST_GUILESS_MAIN(AnalysisTest)
#include "analysis_test.moc"
