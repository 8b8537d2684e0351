#include "core/chain/misfits.h"
#include "core/schedule/schedule.h"
#include "tests/support/support.h"

#include <QRandomGenerator>

using namespace retryscope;

namespace {

Policy layer(const QString& formula, std::optional<int> retries, std::optional<double> timeout = {},
             bool cancels = false)
{
    Policy policy = test::policyOf(formula, retries);
    policy.timeout = timeout;
    policy.cancels = cancels;
    return policy;
}

QStringList codesOf(const QList<Policy>& layers)
{
    QStringList codes;
    const Result<ChainStudy> study = studyChain(layers);
    for (const Misfit& misfit : study->misfits)
        codes << misfit.warning.code;
    return codes;
}

} // namespace

/// tests/data/reference/chains.tsv has further cases, which reference_test runs.
class ChainTest : public QObject {
    Q_OBJECT

private slots:
    void oneLayerAgreesWithTheExactEngine()
    {
        QRandomGenerator random(7);
        for (int trial = 0; trial < 60; ++trial) {
            Policy policy =
                layer(trial % 2 == 0 ? "1.5**n" : "uniform(0, 2 * n)", random.bounded(8), 3);
            policy.attemptTime = random.bounded(5);
            policy.deadline = 0.5 + random.bounded(30);
            policy.deadlineKind = static_cast<DeadlineKind>(random.bounded(4));
            policy.waitsAfterLast = random.bounded(3) == 0;
            const Schedule exact = *computeSchedule(policy);
            const Chain chain = *computeChain({policy}, policy.attemptTime, {.attempts = 2e4});
            COMPARE_NEAR(chain.givesUpAfter->avg, exact.givesUpAfter->avg,
                         1e-9 + 0.15 * exact.givesUpAfter->sd);
            COMPARE_NEAR(chain.layers[0].attempts.avg, *exact.attemptsIfAllFail,
                         trial % 2 * 0.1 + 1e-9);
        }
    }

    void theExtremesAreThoseOfTheJitter()
    {
        const Chain chain = *computeChain({layer("2 - rand()", 2), layer("uniform(0, 1)", 3)}, 0);
        COMPARE_NEAR(chain.givesUpAfter->min, 2, 1e-9);
        COMPARE_NEAR(chain.givesUpAfter->max, 13, 1e-9);
        QVERIFY(chain.paths > 0);
    }

    void theExtremesOfFiveDrawsCanOppose()
    {
        const Chain chain = *computeChain(
            {test::policyOf("1 + rand() + rand() + rand() + rand() - rand()", 1)}, 0, {});
        COMPARE_NEAR(chain.givesUpAfter->min, 0, 1e-9);
        COMPARE_NEAR(chain.givesUpAfter->max, 5, 1e-9);
    }

    void aLayerCancelsOnlyWhatItAbandons()
    {
        // The middle layer gives up at 1 s, in time for the outer one, and leaves calls at 2 to 8
        // s.
        const Chain chain =
            *computeChain({layer("0", 0, 3, true), layer("0", 0, 1), layer("2", 4)}, 0);
        QCOMPARE(chain.layers[2].attempts.avg, 5);
        QCOMPARE(chain.layers[2].orphans.avg, 4);
    }

    void aCallDueExactlyAtTheTimeoutIsAnOrphan()
    {
        const Chain chain = *computeChain({layer("0", 0, 0.3), layer("0.1", 3)}, 0);
        QCOMPARE(chain.layers[1].orphans.avg, 1);
    }

    void aLayersRunsShareItsBudgetAndBreaker()
    {
        // Four runs of the inner layer, with five tokens for all their retries.
        Policy inner = layer("1", 3);
        inner.budget = BudgetKind::Success;
        inner.budgetSize = 5;
        QCOMPARE(computeChain({layer("1", 3), inner}, 0)->layers[1].attempts.avg, 9);
        inner = layer("1", 3);
        inner.breakerWindow = 6;
        inner.breakerWait = 60;
        QCOMPARE(computeChain({layer("1", 3), inner}, 0)->layers[1].attempts.avg, 6);
    }

    void aMillionCalls()
    {
        QCOMPARE(computeChain(QList<Policy>(6, layer("1", 9)), 0)->layers.last().attempts.avg, 1e6);
    }

    void whatCannotEndIsRefused()
    {
        VERIFY_ERROR(computeChain({layer("1", 2, 5), layer("1", {})}, 0), "never end");
        VERIFY_ERROR(computeChain(QList<Policy>(8, layer("0", 99)), 0), "limit of 4,000,000");
        VERIFY_ERROR(computeChain(QList<Policy>(9, layer("0", 0)), 0), "1 to 8 layers");
        QCOMPARE(computeChain({layer("1", 2, 5, true), layer("1", {})}, 0)->layers[1].attempts.avg,
                 15);
    }

    void misfitsAreNamed_data()
    {
        QTest::addColumn<QList<Policy>>("layers");
        QTest::addColumn<QStringList>("codes");
        QTest::newRow("nested timeouts")
            << QList{layer("1", 1, 5), layer("0.5", 2, 1)} << QStringList();
        QTest::newRow("none") << QList{layer("1", 1), layer("1", 1)} << QStringList{"no-timeout"};
        QTest::newRow("a longer timeout below")
            << QList{layer("1", 1, 4), layer("1", 1, 25)} << QStringList{"outlasts-caller"};
        QTest::newRow("a long backoff below") << QList{layer("1", 1, 4), layer("3", 3, 1)}
                                              << QStringList{"outlasts-caller", "retries-in-vain"};
    }
    void misfitsAreNamed()
    {
        QFETCH(QList<Policy>, layers);
        QTEST(codesOf(layers), "codes");
        const ChainStudy study = *studyChain(layers);
        for (const auto& [index, warning] : study.misfits) {
            QList<Policy> mended = layers;
            mended[index] = *warning.fixed;
            QVERIFY2(!codesOf(mended).contains(warning.code), qPrintable(warning.fixLabel));
        }
    }
};

QTEST_GUILESS_MAIN(ChainTest)
#include "chain_test.moc"
