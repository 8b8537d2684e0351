#include "core/base/workers.h"
#include "core/fleet/event_queue.h"
#include "core/fleet/run.h"
#include "core/fleet/second_queue.h"
#include "core/fleet/simulation.h"
#include "core/formula/compiler.h"
#include "tests/support/support.h"

#include <QRandomGenerator>
#include <QScopeGuard>
#include <QThreadPool>
#include <QtConcurrentRun>

#include <numbers>
#include <numeric>

using namespace retryscope;
using namespace retryscope::test;

namespace {

constexpr std::optional<int> unlimited;

Simulation recovery(int clients, qint64 capacity, double outage, std::optional<int> runs = {})
{
    return {.clients = {clients},
            .scenario = {.outage = outage, .capacity = capacity, .runs = runs}};
}

Simulation contention(int clients, std::optional<int> runs = {})
{
    return {
        .server = Simulation::Server::Contention, .clients = {clients}, .scenario = {.runs = runs}};
}

Policy timed(const QString& formula, double attemptTime, std::optional<double> deadline = {})
{
    return {.formula = formula, .retries = {}, .attemptTime = attemptTime, .deadline = deadline};
}

Result<FleetResult> simulateOne(const Policy& policy, const Simulation& simulation)
{
    const auto results = simulate(policy, simulation);
    return results ? Result(results->front()) : results.error();
}

auto usingThreads(int count)
{
    QThreadPool* const pool = workers();
    const int before = pool->maxThreadCount();
    pool->setMaxThreadCount(count);
    return qScopeGuard([=] { pool->setMaxThreadCount(before); });
}

} // namespace

class SimulationTest : public QObject {
    Q_OBJECT

private slots:
    void recoversAsWorkedOutByHand_data()
    {
        QTest::addColumn<Policy>("policy");
        QTest::addColumn<Simulation>("simulation");
        QTest::addColumn<double>("calls");
        QTest::addColumn<double>("completion");
        QTest::addColumn<double>("gaveUp");
        const auto row = [](const char* claim, const Policy& policy, const Simulation& simulation,
                            double calls, double completion, double gaveUp = 0) {
            QTest::newRow(claim) << policy << simulation << calls << completion << gaveUp;
        };
        const Policy tenths = policyOf("100ms", unlimited);
        Policy lucky = policyOf("1");
        lucky.success = 1;

        row("room for all needs no retry", policyOf("-1"), recovery(50, 50, 0), 50, 0);
        row("ten delays of 100 ms land in second 1", tenths, recovery(2, 1, 0), 12, 1);
        row("three of 300 ms meet an outage's end", policyOf("0.3"), recovery(1, 1, 0.9), 4, 0.9);
        row("ties hold after 100,000 delays", tenths, recovery(1, 1, 10'000), 100'001, 10'000);
        row("a part of a second has its whole capacity", tenths, recovery(5, 5, 0.5), 30, 0.5);
        row("the retry limit", policyOf("1", 2), recovery(10, 2, 0), 10 + 8 + 6, 2, 0.4);
        row("no retries", policyOf("1", 0), recovery(10, 3, 0), 10, 0, 0.7);
        row("zero delays use up the retries", policyOf("0", 5), recovery(4, 1, 0), 19, 0, 0.75);
        row("a retry may start at the deadline", timed("0.1", 0, 0.3), recovery(2, 1, 0.3), 8, 0.3,
            0.5);
        row("a deadline absorbs an overflow", timed("2**5000", 0, 9), recovery(2, 1, 0), 2, 0, 0.5);
        row("attempts take time", timed("1", 0.5), recovery(1, 1, 4), 4, 4.5);
        row("attempts count towards the deadline", timed("1", 1, 3), recovery(4, 1, 0), 7, 2, 0.5);
        row("attempt time moves a zero delay on", timed("0", 0.25), recovery(1, 1, 1), 5, 1);
        row("prev", policyOf("prev + 1"), recovery(100, 100, 7), 500, 1 + 2 + 3 + 4);
        row("two prevs", policyOf("a = prev(a) + 1; a + prev + prev"), recovery(1, 1, 6), 4,
            1 + 4 + 11);
        row("a delay never needed cannot fail", policyOf("1 / (2 - n)"), recovery(1, 1, 1), 2, 1);
        row("the chance of success is ignored", lucky, recovery(1, 1, 2), 3, 2);
        row("a million clients", policyOf("1"), recovery(1'000'000, 600'000, 0), 1'400'000, 1);
    }

    void recoversAsWorkedOutByHand()
    {
        QFETCH(Policy, policy);
        QFETCH(Simulation, simulation);
        const auto result = simulateOne(policy, simulation);
        VERIFY_OK(result);
        QTEST(result->calls.avg, "calls");
        QTEST(result->completionTime->avg, "completion");
        QTEST(result->gaveUp.avg, "gaveUp");
        QCOMPARE(result->calls.ci95, 0);
    }

    void answersThePublicQuestion()
    {
        const auto rows = readTable(dataPath("reference/questions.tsv"));
        const auto row = std::ranges::find_if(rows, [](const auto& question) {
            return question["command"].startsWith("simulate --formula 1 ");
        });
        QVERIFY(row != rows.end());
        const auto result = simulateOne(policyOf("1", unlimited), recovery(1'000, 100, 10));
        VERIFY_OK(result);
        QCOMPARE(result->calls.avg, row->value("answer").toDouble());
        QCOMPARE(result->completionTime->avg, 19);

        std::vector<Traffic::Bin> expected(10, {1'000, 0, 1'000, 0});
        for (int left = 1'000; left > 0; left -= 100)
            expected.push_back({double(left), 100, double(left), 100});
        QCOMPARE(result->traffic, (Traffic{1, expected}));
    }

    void agreesWithCountingInWholeMilliseconds()
    {
        QRandomGenerator random(7);
        for (int trial = 0; trial < 300; ++trial) {
            const int step = 50 * random.bounded(8);
            const int attemptTime = 100 * random.bounded(3);
            const int deadline = 100 * random.bounded(300);
            const int outage = 100 * random.bounded(40);
            const int clients = random.bounded(1, 200);
            const int capacity = random.bounded(1, 40);

            int waiting = clients;
            int calls = 0;
            QHash<int, int> servedIn;
            for (int n = 1, time = 0; n <= 31 && time <= deadline;
                 time += attemptTime + step * n++) {
                const int served =
                    time < outage ? 0 : std::min(waiting, capacity - servedIn[time / 1'000]);
                calls += waiting;
                waiting -= served;
                servedIn[time / 1'000] += served;
            }

            Policy policy = timed(QString("%1ms * n").arg(step), attemptTime / 1e3, deadline / 1e3);
            policy.retries = 30;
            const auto result = simulateOne(policy, recovery(clients, capacity, outage / 1e3));
            VERIFY_OK(result);
            QCOMPARE(result->calls.avg, calls);
            QCOMPARE(std::round(result->gaveUp.avg * clients), waiting);
            QCOMPARE(result->completionTime.has_value(), waiting < clients);
        }
    }

    void withNoCapacityEveryClientGivesUp()
    {
        const auto result = simulateOne(policyOf("rand()", 3), recovery(10, 0, 0));
        VERIFY_OK(result);
        QCOMPARE(result->calls.avg, 40);
        QCOMPARE(result->gaveUp.avg, 1);
        QVERIFY(!result->completionTime);
    }

    void eachClientHasItsOwnPrev()
    {
        // A client keeps its first choice, so it makes 11 calls or 3, and the last one at 10 s.
        const Policy policy = policyOf("n > 1 ? prev : rand() < 0.5 ? 1 : 5");
        const auto result = simulateOne(policy, recovery(1'000, 1'000, 10));
        VERIFY_OK(result);
        QCOMPARE(result->completionTime->max, 10);
        COMPARE_NEAR(result->calls.avg, 7'000, 5 * 4 * std::sqrt(1'000 / 100));
        COMPARE_NEAR(result->calls.sd, 4 * std::sqrt(1'000), 40);
    }

    void intervalsHoldTheTrueMean()
    {
        // On average it takes e uniform draws to add up to 1.
        const double mean = 50 * (1 + std::numbers::e);
        Simulation simulation = recovery(50, 50, 1, 4);
        int held = 0;
        for (simulation.scenario.seed = 0; simulation.scenario.seed < 1'000;
             ++simulation.scenario.seed) {
            const Estimate calls = simulateOne(policyOf("rand()", unlimited), simulation)->calls;
            held += std::abs(calls.avg - mean) <= calls.ci95 ? 1 : 0;
        }
        COMPARE_NEAR(held, 950, 25);
        QCOMPARE(simulateOne(policyOf("rand()"), recovery(50, 50, 1, 1))->calls.ci95, infinity);
    }

    void wideBinsKeepTheCallsAndTheSpikes()
    {
        // Some runs end near 3,000 s and others near 9,000 s, so their bins differ in width.
        const Policy policy = policyOf("n == 1 ? 2000 + rand(7000) : 1", 1);
        const auto result = simulateOne(policy, recovery(3, 3, 1));
        VERIFY_OK(result);
        const Traffic& traffic = result->traffic;
        QCOMPARE(traffic.bin, 4);
        QCOMPARE(traffic.bins.front(), (Traffic::Bin{.offered = 0.75, .offeredPeak = 3}));
        const auto total = [&](double Traffic::Bin::*rate) {
            return traffic.bin * std::transform_reduce(traffic.bins.begin(), traffic.bins.end(),
                                                       0.0, std::plus(), std::mem_fn(rate));
        };
        QCOMPARE(total(&Traffic::Bin::offered), 6.0);
        QCOMPARE(total(&Traffic::Bin::served), 3.0);
    }

    void aLoneWriterNeedsFourTrips()
    {
        Simulation simulation = contention(1, 2'500);
        simulation.scenario.networkDelay = 0.5;
        const auto result = simulateOne(policyOf("1"), simulation);
        VERIFY_OK(result);
        QCOMPARE(result->calls.max, 1);
        COMPARE_NEAR(result->completionTime->avg, 2, 5 * 0.2 / 50);
        COMPARE_NEAR(result->completionTime->sd, 0.2, 0.015);
        QVERIFY(result->traffic.bins.empty());
    }

    void theLoserOfTwoWritersObeysItsPolicy()
    {
        const auto patient = simulateOne(timed("10", 5), contention(2));
        VERIFY_OK(patient);
        QCOMPARE(patient->calls.avg, 3);
        COMPARE_NEAR(patient->completionTime->avg, 15 + 8 * 0.01, 0.01);
        for (const Policy& policy : {timed("10", 5, 15), policyOf("10", 0)})
            QCOMPARE(simulateOne(policy, contention(2))->gaveUp.avg, 0.5);
    }

    void reproducesTheAwsSimulator_data()
    {
        QTest::addColumn<QString>("formula");
        const QString v = "v = min(2s, 5ms * 2**n); ";
        QTest::newRow("None") << "0";
        QTest::newRow("Exponential") << v + "v";
        QTest::newRow("EqualJitter") << v + "uniform(v / 2, v)";
        QTest::newRow("FullJitter") << v + "uniform(0, v)";
        QTest::newRow("Decorr") << "min(2s, uniform(5ms, 3 * max(prev, 5ms)))";
    }

    void reproducesTheAwsSimulator()
    {
        QFETCH(QString, formula);
        auto rows = readTable(dataPath("contention.csv"), u',');
        rows.removeIf([](const auto& row) { return row["strategy"] != QTest::currentDataTag(); });
        QVERIFY(!rows.isEmpty());
        for (const auto& row : rows) {
            const int clients = row["clients"].toInt();
            const double time = row["completion_time_ms"].toDouble() / 1e3;
            const double calls = row["calls"].toDouble();
            const double timeTolerance = clients < 50 ? 0.15 : clients < 100 ? 0.10 : 0.07;
            const auto result = simulateOne(policyOf(formula, unlimited), contention(clients, 400));
            VERIFY_OK(result);
            COMPARE_NEAR(result->completionTime->avg, time, time * timeTolerance);
            COMPARE_NEAR(result->calls.avg, calls, calls * (clients < 50 ? 0.03 : 0.015) + 1);
        }
    }

    void dependsOnlyOnTheSeed()
    {
        const Policy policy = policyOf("uniform(0, 1 + prev)", unlimited);
        for (Simulation simulation : {contention(70, 30), recovery(300, 20, 3, 30)}) {
            const auto on = [&](int threads) {
                const auto restore = usingThreads(threads);
                return *simulateOne(policy, simulation);
            };
            const FleetResult alone = on(1);
            QCOMPARE(on(2), alone);
            QCOMPARE(on(7), alone);

            Simulation sweep = simulation;
            sweep.clients.insert(sweep.clients.begin(), 5);
            QCOMPARE(simulate(policy, sweep)->back(), alone);
            simulation.scenario.seed += 1U << 31;
            QVERIFY(on(2) != alone);
        }
    }

    void moreRunsExtendFewer()
    {
        const Estimate one = *simulateOne(policyOf("rand()"), contention(9, 1))->completionTime;
        const Estimate two = *simulateOne(policyOf("rand()"), contention(9, 2))->completionTime;
        QVERIFY((one.avg == two.min) != (one.avg == two.max));
    }

    void runsFromInsideAFullPool()
    {
        const auto restore = usingThreads(2);
        const auto job = [] { return simulateOne(policyOf("rand()"), contention(50))->calls; };
        const QFuture<Estimate> first = QtConcurrent::run(workers(), job);
        const QFuture<Estimate> second = QtConcurrent::run(workers(), job);
        QCOMPARE(first.result(), second.result());
    }

    void progressRisesToOne()
    {
        Simulation simulation = recovery(20'000, 5'000, 2, 2);
        simulation.clients.push_back(10);
        std::vector<double> shares;
        const auto results = simulate(policyOf("rand()"), simulation, {},
                                      [&](double share) { shares.push_back(share); });
        VERIFY_OK(results);
        QVERIFY(std::ranges::is_sorted(shares));
        QVERIFY(shares.front() < 0.05);
        QCOMPARE(shares.back(), 1);
    }

    void stopsInTheMiddleOfARun()
    {
        std::stop_source source;
        double reached = 0;
        const auto results = simulate(policyOf("rand()"), recovery(50'000, 1, 9, 2),
                                      source.get_token(), [&](double share) {
                                          reached = share;
                                          source.request_stop();
                                      });
        QVERIFY(!results);
        QCOMPARE(results.error().kind, Error::Kind::Cancelled);
        QVERIFY(reached < 0.05);
    }

    void refusesBeforeAnyRun_data()
    {
        QTest::addColumn<Policy>("policy");
        QTest::addColumn<Simulation>("simulation");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* claim, const QString& formula, const Simulation& simulation,
                            const QString& reason) {
            QTest::newRow(claim) << policyOf(formula, unlimited) << simulation << reason;
        };
        constexpr int million = 1'000'000;
        QString manyStates = "0";
        for (int i = 0; i < 13; ++i)
            manyStates = QString("a%1 = rand(); %2 + prev(a%1)").arg(i).arg(manyStates);

        row("no capacity", "1", recovery(million, 0, 0), "no capacity");
        row("zero delay, server down", "0", recovery(1'000, 9, 1), "cannot end");
        row("zero delay, server full", "0", recovery(1'000, 9, 0), "cannot end");
        row("zero delay, a million clients", "0", recovery(million, 9, 1), "cannot end");
        row("tiny delays", "1e-6 * rand()", recovery(1'000, 9, 1, 1), "100,000 retries");
        row("one retry too many", "100ms", recovery(1, 1, 10'000.1), "100,000 retries");
        row("a long outage", "rand()", recovery(million, million, 600), "250,000,000 calls");
        row("little capacity", "rand()", recovery(million, 100, 0), "250,000,000 calls");
        row("lockstep wastes capacity", "60", recovery(million, 1'000, 0), "250,000,000 calls");
        row("a million writers", "rand()", contention(million), "250,000,000 calls");
        row("writers in waves", "min(60, 2**n)", contention(million), "250,000,000 calls");
        row("little jitter", "60 + rand() / 50", recovery(million, 500, 0), "250,000,000 calls");
        row("many runs", "0", contention(1'000, 100'000), "2,000,000,000 calls");
        row("a runaway", "2**n", recovery(100'000, 1, 0), "Retry 49 would start");
        row("a negative delay", "2 - n", recovery(1, 1, 9), "retry 3 can be negative");
        row("an undefined delay", "1 / (3 - n)", recovery(1, 1, 9),
            "3 can be undefined: it divides");
        row("an unknown name", "base", recovery(1, 1, 0), "base");
        row("too much state", manyStates, recovery(million, 1, 0), "12,000,000 values");
        row("no counts", "1", {.clients = {}}, "1,000 client counts");
        row("no clients", "1", contention(0), "1,000,000");
        row("too many clients", "1", contention(million + 1), "1,000,000");
        row("no runs", "1", contention(1, 0), "runs: It must be a whole number from 1");
        row("a negative capacity", "1", recovery(1, -1, 0), "capacity");
        row("an undefined outage", "1", recovery(1, 1, undefined), "outage");
    }

    void refusesBeforeAnyRun()
    {
        QFETCH(Policy, policy);
        QFETCH(Simulation, simulation);
        QFETCH(QString, reason);
        bool began = false;
        const auto results = simulate(policy, simulation, {}, [&](double) { began = true; });
        VERIFY_ERROR(results, reason);
        QVERIFY(!began);
    }

    void theSecondQueueServesWhomASortedOneDoes()
    {
        constexpr int clients = 300;
        // Each delay depends only on the client and the retry, so the order of the events cannot
        // change it.
        const auto servedAt = [](double scale, const auto& makeQueue) {
            const auto delay = [=](int client, int retry) {
                return scale * QRandomGenerator(client * 1'000 + retry).generateDouble() * retry;
            };
            fleet::CapacityServer server(recovery(clients, 7, 3.4 * scale));
            auto queue = makeQueue(server, [&](int client) { return delay(client, 1); });
            std::vector<int> calls(clients);
            std::vector<double> times(clients);
            while (!queue.isEmpty()) {
                const int client = queue.client();
                times[client] = queue.time();
                queue.postpone(server.receive(client, times[client]).served
                                   ? infinity
                                   : times[client] + delay(client, ++calls[client] + 1));
            }
            return times;
        };
        for (const double scale : {0.05, 1.0, 30.0, 1e5, 1e12}) {
            QCOMPARE(servedAt(scale,
                              [](const auto& server, const auto& first) {
                                  return fleet::SecondQueue(clients, first, server);
                              }),
                     servedAt(scale, [](const auto&, const auto& first) {
                         return fleet::EventQueue(clients, first);
                     }));
        }
    }

    void scoutsForeseeTheCallsWithoutOverstatingThem()
    {
        for (const char* formula :
             {"0.3", "7", "min(60, 2**n)", "60 + rand()", "rand() * min(30, 2**n)",
              "min(20, uniform(0.1, 3 * max(0.1, prev)))", "n > 1 ? prev : 0.1 + 9 * rand()",
              "rand() < 0.1 ? 60 * rand() : 60"}) {
            for (const Simulation& simulation :
                 {recovery(5'000, 40, 20.5, 1), recovery(5'000, 2'000, 0, 1),
                  contention(1'500, 1)}) {
                const Policy policy = policyOf(formula, unlimited);
                const fleet::FleetProgram program(*compile(policy));
                const auto foreseen =
                    fleet::foreseeCalls({policy, program, simulation, simulation.clients[0], 1},
                                        [](const fleet::FleetProgress&) { return true; });
                const double ratio = *foreseen / simulateOne(policy, simulation)->calls.avg;
                QVERIFY2(
                    ratio > 0.25 && ratio < 1.2,
                    qPrintable(QString("%1, %2 calls: %3").arg(formula).arg(*foreseen).arg(ratio)));
            }
        }
    }

    void aRareFaultIsTheSameOnAnyThreads()
    {
        const auto on = [](int threads) {
            const auto restore = usingThreads(threads);
            return simulateOne(policyOf("rand() - 1e-5"), recovery(5'000, 5'000, 2));
        };
        const auto alone = on(1);
        VERIFY_ERROR(alone, "negative");
        QCOMPARE(on(5).error().message, alone.error().message);
    }
};

QTEST_GUILESS_MAIN(SimulationTest)
#include "simulation_test.moc"
