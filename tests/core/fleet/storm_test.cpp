#include "core/base/workers.h"
#include "core/fleet/event_queue.h"
#include "core/fleet/storm.h"
#include "core/report/storm_report.h"
#include "tests/support/support.h"

#include <QRandomGenerator>
#include <QScopeGuard>

#include <map>

using namespace retryscope;
using namespace retryscope::test;

namespace {

Policy timingOut(const QString& formula, std::optional<int> retries, double timeout)
{
    return {.formula = formula, .retries = retries, .timeout = timeout};
}

/// A few requests, far apart, each of whose calls fails after `service`.
Scenario failing(double service = 0)
{
    return {.runs = 2,
            .rate = 0.01,
            .duration = 10'000,
            .workers = 1'000,
            .service = service,
            .serviceLaw = ServiceLaw::Fixed,
            .failShare = 1,
            .incident = Incident::None};
}

Scenario alwaysDown()
{
    Scenario scenario = failing();
    scenario.incident = Incident::Down;
    scenario.incidentStart = 0;
    scenario.incidentLength = 1e9;
    return scenario;
}

template <typename Value>
Value with(Value value, const auto& change)
{
    change(value);
    return value;
}

} // namespace

class StormTest : public QObject {
    Q_OBJECT

private slots:
    void theQueueTakesEventsAtAnyTime()
    {
        QRandomGenerator random(3);
        fleet::EventQueue queue;
        std::map<int, double> pending;
        for (int step = 0; step < 20'000; ++step) {
            if (const int client = random.bounded(1 + step / 200); !pending.contains(client)) {
                queue.schedule(client, pending[client] = random.bounded(50));
                continue;
            }
            QCOMPARE(queue.time(), std::ranges::min_element(pending, {}, [](const auto& event) {
                                       return event.second;
                                   })->second);
            QCOMPARE(queue.time(), pending.at(queue.client()));
            pending.erase(queue.client());
            queue.postpone(infinity);
        }
    }

    void makesTheCallsWorkedOutByHand_data()
    {
        QTest::addColumn<QList<Policy>>("layers");
        QTest::addColumn<Scenario>("scenario");
        QTest::addColumn<double>("calls");
        const auto row = [](const char* claim, const QList<Policy>& layers,
                            const Scenario& scenario,
                            double calls) { QTest::newRow(claim) << layers << scenario << calls; };
        const auto until = [](const QString& formula, double deadline,
                              DeadlineKind kind = DeadlineKind::LooksAhead) {
            return Policy{
                .formula = formula, .retries = {}, .deadline = deadline, .deadlineKind = kind};
        };
        using enum DeadlineKind;
        row("looking ahead allows a tie", {until("100ms", 0.3)}, failing(), 4);
        row("looking back starts one late", {until("100ms", 0.25, LooksBack)}, failing(), 4);
        row("a cut allows no tie", {until("100ms", 0.3, Cuts)}, failing(), 3);
        row("a cut ends an attempt", {until("0", 2.5, CutsAndLooksAhead)}, failing(1), 3);
        row("each request has its own prev", {until("prev + 1", 10)}, failing(), 5);
        row("a late retry has its own delay", {until("n < 40 ? 1 : 100", 250)}, failing(), 42);
        row("a reply at the timeout counts", {timingOut("1", 3, 0.1)},
            with(failing(0.1), [](Scenario& s) { s.failShare = 0; }), 1);

        const Scenario asksFor4 = with(alwaysDown(), [](Scenario& s) { s.retryAfter = 4; });
        const Policy obedient = with(until("1", 10), [](Policy& p) { p.obeysRetryAfter = true; });
        row("Retry-After can be ignored", {until("1", 10)}, asksFor4, 11);
        row("Retry-After replaces the delay", {obedient}, asksFor4, 3);
        row("only a rejection has Retry-After", {obedient},
            with(failing(), [](Scenario& s) { s.retryAfter = 4; }), 11);

        // The middle layer leaves two orphans, which call each second. The top cancels at 2.5 s.
        const Policy top = with(timingOut("0", 0, 2.5), [](Policy& p) { p.cancels = true; });
        row("cancelling reaches orphans", {top, timingOut("0", 1, 1.25), policyOf("1", 9)},
            failing(), 3 + 2);
        const Policy lingers = with(policyOf("3", 0), [](Policy& p) { p.waitsAfterLast = true; });
        row("a last wait delays the layer above", {until("0", 10), lingers}, failing(), 4);
    }
    void makesTheCallsWorkedOutByHand()
    {
        QFETCH(QList<Policy>, layers);
        QFETCH(Scenario, scenario);
        const Result<StormResult> result = simulateStorm({layers, scenario});
        VERIFY_OK(result);
        QTEST(result->amplification->min, "calls");
        QTEST(result->amplification->max, "calls");
    }

    void eachLayerHasItsOwnBudget()
    {
        // A request pays for half a retry above, and each of those attempts for one below.
        const auto budgeted = [](double ratio) {
            return Policy{.formula = "0",
                          .budget = BudgetKind::Request,
                          .budgetSize = 2,
                          .budgetRatio = ratio};
        };
        Scenario scenario = failing();
        scenario.rate = 1;
        scenario.stormClients = 1;
        COMPARE_NEAR(simulateStorm({{budgeted(0.5), budgeted(1)}, scenario})->amplification->avg,
                     1.5 * 2, 0.001);
    }

    void rejectsAsErlangBSays()
    {
        // Two workers under a load of 2 lose (2² / 2) / (1 + 2 + 2² / 2) of the calls.
        const Scenario scenario{.rate = 40, .workers = 2, .queue = 0, .incident = Incident::None};
        COMPARE_NEAR(simulateStorm({{policyOf("0", 0)}, scenario})->successShare->avg, 0.6, 0.01);
    }

    void aSpikeMultipliesTheRequests()
    {
        const Scenario scenario{.rate = 400,
                                .duration = 3.5,
                                .incident = Incident::Spike,
                                .incidentStart = 1,
                                .incidentLength = 1};
        const Traffic traffic =
            simulateStorm({{policyOf("0", 0)}, with(scenario, [](Scenario& s) { s.queue = {}; })})
                ->traffic;
        QCOMPARE(traffic.bins.size(), 4);
        for (int second = 0; second < 4; ++second)
            COMPARE_NEAR(traffic.bins[second].offered, second == 1 ? 1'200 : 400, 30);
    }

    void tipsWhereTheBacklogJustDrains()
    {
        // A stall leaves 10 r calls, which must drain to 100, a timeout's worth, within 20 s:
        // 10 r - 20 (100 - r) = 100.
        const Scenario scenario{.runs = 10,
                                .rate = 20,
                                .duration = 45,
                                .workers = 1,
                                .service = 0.01,
                                .serviceLaw = ServiceLaw::Fixed,
                                .queue = {},
                                .incidentStart = 5};
        for (const double rate : {20, 95}) {
            const Scenario from = with(scenario, [=](Scenario& s) { s.rate = rate; });
            COMPARE_NEAR(*simulateStorm({{timingOut("0", 0, 1)}, from, true})->tippingRate, 70,
                         2.5);
        }
        QCOMPARE(*simulateStorm({{policyOf("0", 0)}, scenario, true})->tippingRate, infinity);
    }

    void showsNoRecoveryFromAnIncidentThatOutlastsTheRun_data()
    {
        QTest::addColumn<double>("start");
        QTest::addColumn<bool>("recovers");
        QTest::newRow("it starts after the run") << 500.0 << false;
        QTest::newRow("it ends after the run") << 118.0 << false;
        QTest::newRow("it ends in the last ten seconds") << 108.0 << false;
        QTest::newRow("it ends just in time") << 107.0 << true;
    }

    void showsNoRecoveryFromAnIncidentThatOutlastsTheRun()
    {
        QFETCH(double, start);
        QFETCH(bool, recovers);
        // Nothing times out and the queue has room, so no second is bad.
        const auto result =
            simulateStorm({{policyOf("1", 3)},
                           {.runs = 2, .rate = 10, .incidentStart = start, .incidentLength = 3},
                           true});
        VERIFY_OK(result);
        QCOMPARE(result->recovery.has_value(), recovers);
        QCOMPARE(result->endsTooSoon, !recovers);
        QCOMPARE(std::isnan(*result->tippingRate), !recovers);
    }

    void theOfferedTimeoutCuresAStorm()
    {
        Storm storm{{timingOut("2**(n - 1)", 10, 2)}, {.runs = 4}};
        const std::optional<Warning> diagnosis = stormDiagnosis(storm, *simulateStorm(storm));
        QVERIFY(diagnosis && diagnosis->fixed);
        QVERIFY(diagnosis->fixed->timeout > 2);
        QCOMPARE(diagnosis->fixed->retries, 10);
        storm.layers = {*diagnosis->fixed};
        QCOMPARE(simulateStorm(storm)->recovered, 1.0);
    }

    void dependsOnlyOnTheSeed()
    {
        Storm storm{{timingOut("rand()", 1, 3), timingOut("uniform(0, 1 + prev)", 2, 0.5)},
                    {.runs = 5, .rate = 15, .duration = 50, .workers = 1},
                    true};
        const int before = workers()->maxThreadCount();
        const auto restore = qScopeGuard([=] { workers()->setMaxThreadCount(before); });
        const auto on = [&](int threads) {
            workers()->setMaxThreadCount(threads);
            return *simulateStorm(storm);
        };
        const StormResult alone = on(1);
        QVERIFY(on(4) == alone);
        ++storm.scenario.seed;
        QVERIFY(on(4) != alone);
    }

    void refuses_data()
    {
        QTest::addColumn<QList<Policy>>("layers");
        QTest::addColumn<Scenario>("scenario");
        QTest::addColumn<QString>("reason");
        const auto row = [](const QList<Policy>& layers, const Scenario& scenario,
                            const char* reason) {
            QTest::newRow(reason) << layers << scenario << reason;
        };
        const Policy plain = policyOf("1");
        row(QList<Policy>(9, plain), {}, "limit of 8 layers");
        row({plain}, {.workers = 100'001}, "limit of 100,000");
        row({plain}, {.rate = 1e7}, "250,000,000 calls");
        row({plain}, {.runs = 100'000, .rate = 1'000}, "2,000,000,000 calls");
        row({policyOf("0", {})}, alwaysDown(), "cannot end");
        row({policyOf("2 - n")}, failing(), "retry 3 can be negative");
        row({policyOf("1 / (3 - n)")}, failing(), "3 can be undefined: it divides");
        row({policyOf("2**n", {})}, failing(), "1e15 s");
        row({plain}, {.runs = 1, .rate = 1e6, .queue = {}, .incidentStart = 0},
            "4,000,000 requests under way");
        row(QList<Policy>(8, policyOf("0", 9)), with(alwaysDown(), [](Scenario& s) { s.runs = 1; }),
            "calls do not end");
    }
    void refuses()
    {
        QFETCH(QList<Policy>, layers);
        QFETCH(Scenario, scenario);
        QFETCH(QString, reason);
        const Result<StormResult> result = simulateStorm({layers, scenario});
        VERIFY_ERROR(result, reason);
    }

    void aFleetObeysItsBudgetAndBreaker()
    {
        const Simulation down{.clients = {10}, .scenario = {.outage = 1'000}};
        const Policy budgeted{.formula = "1", .budget = BudgetKind::Request, .budgetSize = 3};
        QCOMPARE(simulate(budgeted, down)->front().calls.avg, 10 * 4);
        Policy breaking{.formula = "1", .breakerWindow = 2, .breakerWait = 5};
        QCOMPARE(simulate(breaking, down)->front().calls.avg, 10 * 2);
        breaking.breakerWait = 1;
        QCOMPARE(simulate(breaking, down)->front().calls.avg, 10 * 11);
    }
};

QTEST_GUILESS_MAIN(StormTest)
#include "storm_test.moc"
