#include "core/formula/compiler.h"
#include "core/schedule/schedule.h"
#include "tests/support/support.h"

using namespace retryscope;
using test::policyOf;

class FormulaTest : public QObject {
    Q_OBJECT

private slots:
    void meansWhatTheLanguageSays_data()
    {
        QTest::addColumn<double>("atRetry3");
        const std::pair<const char*, double> rows[] = {
            {"25_000 + 1e3 + 1.5", 26'001.5},
            {"250ms + 1.5s + 2min + 1h + 1d", 90'121.75},
            {"2 + 3 * 4", 14},
            {"2**3**2", 512},
            {"2^n", 8},
            {"10 + -2**2", 6},
            {"2**-1", 0.5},
            {"7 / 2", 3.5},
            {"10 + -7 // 2", 6},
            {"-7 % 3", 2},
            {"5 + 7 % -3", 3},
            {"1 << n + 1", 16},
            {"(1 < n < 3) + (1 < n <= 3) * 2", 2},
            {"!n == 2", 1},
            {"n > 5 || n != 2 && n >= 3", 1},
            {"n == 1 ? 10 : n == 2 ? 20 : 30", 30},
            {"min(5, n, 4) + max(1, 2)", 5},
            {"clamp(n, 4, 9)", 4},
            {"round(2.5) - round(-2.5)", 6},
            {"floor(2.7) + ceil(2.1) + abs(trunc(-2.7))", 7},
            {"sqrt(16) + log(exp(2)) + log2(8) + pow(2, 3) + tanh(0)", 17},
            {"fib(1) + fib(2) + fib(n + 7)", 57},
            {"xor(n, 2) + int32(5) + int64(6)", 12},
            {"[5s, 5min, 30min, 1h][n - 1]", 1'800},
            {"[1, 2][n - 1]", 2},
            {"d = n * 2; e = d + 1; d * e", 42},
            {"retry_count + retry_limit", 12},
            {"prev + n", 6},
            {"x = 10 * n; prev(x) + 1", 21},
            {"max = 4; max(max, 1)", 4},
            {"n > 0 ? 1 : 1 / 0", 1},
        };
        for (const auto& [formula, value] : rows)
            QTest::newRow(formula) << value;
    }
    void meansWhatTheLanguageSays()
    {
        QFETCH(double, atRetry3);
        const Result<Schedule> schedule = computeSchedule(policyOf(QTest::currentDataTag()));
        VERIFY_OK(schedule);
        QCOMPARE(schedule->rows[2].delay.avg, atRetry3);
    }

    void marksWhatIsWrong_data()
    {
        QTest::addColumn<QString>("marked");
        QTest::addColumn<QString>("cause");
        QTest::newRow("2 * (n + 1") << "("
                                    << "has no “)”";
        QTest::newRow("2 n") << "n"
                             << "operator";
        QTest::newRow("2 * $") << "$"
                               << "no meaning";
        QTest::newRow("1 + retry_cuont") << "retry_cuont"
                                         << "“retry_count”";
        QTest::newRow("unifrom(1, 2)") << "unifrom"
                                       << "“uniform”";
        QTest::newRow("1 + clamp(n, 2)") << "clamp(n, 2)"
                                         << "too few";
        QTest::newRow("1 + [1, 2]") << "[1, 2]"
                                    << "list";
        QTest::newRow("5 + 1 / (4 - n)") << "1 / (4 - n)"
                                         << "retry 4";
        QTest::newRow("1 + rand(3 - n)") << "rand(3 - n)"
                                         << "retry 3";
        QTest::newRow("1 + uniform(n, 2)") << "uniform(n, 2)"
                                           << "retry 3";
        QTest::newRow("1 + 1 / rand(500)") << "1 / rand(500)"
                                           << "divides by zero";
        QTest::newRow("1 + sqrt(rand() - 1e-6)") << "sqrt(rand() - 1e-6)"
                                                 << "negative";
        QTest::newRow("1 + uniform(2, prev + 2 * rand())") << "uniform(2, prev + 2 * rand())"
                                                           << "reversed";
    }
    void marksWhatIsWrong()
    {
        QFETCH(QString, marked);
        QFETCH(QString, cause);
        const QString formula = QTest::currentDataTag();
        const Result<Schedule> schedule = computeSchedule(policyOf(formula));
        VERIFY_ERROR(schedule, cause);
        QCOMPARE(formula.mid(schedule.error().range.start, schedule.error().range.length), marked);
    }

    void aDelayThatCanBeNegativeNamesItsRetry()
    {
        VERIFY_ERROR(computeSchedule(policyOf("5 + uniform(-n, n)")), "retry 6 can be negative");
        VERIFY_ERROR(computeSchedule(policyOf("(rand() - 0.3)**2 - 1e-5")), "negative");
        VERIFY_ERROR(computeSchedule(policyOf("uniform(0, 1) + 3 - prev")),
                     "retry 2 can be negative");
    }

    void aCounterStartsWhereItIsTold()
    {
        Policy policy = policyOf("2**attempt + n");
        policy.counters = {{"attempt", 1}, {"n", 0}};
        QCOMPARE(computeSchedule(policy)->rows[0].delay.avg, 2);
    }

    void refusesPastItsLimits()
    {
        const auto nested = [](int depth) {
            return QString(depth, u'(') + u'1' + QString(depth, u')');
        };
        VERIFY_OK(compile(policyOf(nested(100))));
        VERIFY_ERROR(compile(policyOf(nested(101))), "100");
        const QString longest = QString("+1").repeated(4'096);
        QCOMPARE(computeSchedule(policyOf(longest))->rows[0].delay.avg, 4'096);
        VERIFY_ERROR(compile(policyOf(longest + u' ')), "8,192");
        VERIFY_ERROR(computeSchedule(policyOf("1", 100'001)), "100,000");
    }
};

QTEST_GUILESS_MAIN(FormulaTest)
#include "formula_test.moc"
