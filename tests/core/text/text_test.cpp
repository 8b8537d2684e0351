#include "core/text/format.h"
#include "core/text/parse.h"
#include "tests/support/support.h"

#include <QRandomGenerator>

using namespace retryscope;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void readsDurationsAsTyped_data()
    {
        QTest::addColumn<double>("seconds");
        QTest::newRow("250ms") << 0.25;
        QTest::newRow("1.5 s") << 1.5;
        QTest::newRow("2h 30m") << 9000.0;
        QTest::newRow(" 90 ") << 90.0;
        QTest::newRow("1,5 s") << 1.5;
        QTest::newRow("１．５秒") << 1.5;
        QTest::newRow("１.５秒") << 1.5;
        QTest::newRow("1時間30分") << 5400.0;
        QTest::newRow("2 Days") << 172800.0;
        QTest::newRow("1\u00a0min") << 60.0;
        QTest::newRow("500µs") << 0.0005;
        QTest::newRow("1,000,000 ms") << 1000.0;
        QTest::newRow("1e3ms") << 1.0;
    }
    void readsDurationsAsTyped()
    {
        QFETCH(double, seconds);
        const Result<double> read = parseDuration(QTest::currentDataTag());
        VERIFY_OK(read);
        QCOMPARE(*read, seconds);
    }

    void refusesWhatIsNotADuration_data()
    {
        QTest::addColumn<QString>("cause");
        QTest::newRow("-1s") << "negative";
        QTest::newRow("1,500 s") << "two ways";
        QTest::newRow("5 parsecs") << "not a duration";
        QTest::newRow("1h 30") << "not a duration";
        QTest::newRow("5s 5min") << "several durations";
        QTest::newRow("nan") << "not a duration";
        QTest::newRow("1e16") << "limit";
    }
    void refusesWhatIsNotADuration()
    {
        QFETCH(QString, cause);
        VERIFY_ERROR(parseDuration(QTest::currentDataTag()), cause);
    }

    void readsListsAsTyped_data()
    {
        QTest::addColumn<QList<double>>("items");
        QTest::newRow("[2h 30min, 5h]") << QList{9'000.0, 18'000.0};
        QTest::newRow("100,200,300") << QList{100.0, 200.0, 300.0};
        QTest::newRow("10,60,300,900") << QList{10.0, 60.0, 300.0, 900.0};
        QTest::newRow("1,2,4, 8") << QList{1.0, 2.0, 4.0, 8.0};
        QTest::newRow("1,5s; 3s") << QList{1.5, 3.0};
        QTest::newRow("5s\n5min") << QList{5.0, 300.0};
        QTest::newRow("1 000, 2 000") << QList{1'000.0, 2'000.0};
    }
    void readsListsAsTyped()
    {
        const Result<QList<double>> read = parseDurationList(QTest::currentDataTag());
        VERIFY_OK(read);
        QTEST(*read, "items");
    }

    void refusesListsThatReadTwoWays_data()
    {
        QTest::addColumn<QString>("cause");
        for (const char* list :
             {"[5s 5min 30min]", "[100 200 300]", "1 5 10", "[1min 90s]", "1s, 5s 5s"})
            QTest::newRow(list) << "commas";
        QTest::newRow("[1,000ms,2,000ms]") << "write 1000";
        QTest::newRow("[500, 1,500]") << "write 1500";
        QTest::newRow("[1,500ms]") << "write 1500";
        QTest::newRow("0,5s, 3s") << "write 0.5";
    }
    void refusesListsThatReadTwoWays()
    {
        QFETCH(QString, cause);
        VERIFY_ERROR(parseDurationList(QTest::currentDataTag()), cause);
    }

    void readsClientCounts_data()
    {
        QTest::addColumn<QList<int>>("counts");
        QTest::newRow("10,50,100") << QList{10, 50, 100};
        QTest::newRow("100,200,300") << QList{100, 200, 300};
        QTest::newRow("1,10,500") << QList{1, 10, 500};
        QTest::newRow("10,100") << QList{10, 100};
        QTest::newRow("2, 500") << QList{2, 500};
        QTest::newRow("10,000") << QList{10'000};
        QTest::newRow("1,000, 2,500") << QList{1'000, 2'500};
    }
    void readsClientCounts()
    {
        const Result<QList<int>> read = parseClientCounts(QTest::currentDataTag());
        VERIFY_OK(read);
        QTEST(*read, "counts");
    }

    void namesBothReadingsOfACount()
    {
        for (const char* counts : {"2,500", "2 500", "２，５００", "1,000,2,500", "2,500,5,000"})
            VERIFY_ERROR(parseClientCounts(counts), "write 2500, and for two write “2, 500”");
    }

    void readsProbabilities()
    {
        QCOMPARE(*parseProbability("99%"), 0.99);
        QCOMPARE(*parseProbability("0,5"), 0.5);
        VERIFY_ERROR(parseProbability("1.01"), "not a probability");
        VERIFY_ERROR(parseProbability("-0.1"), "not a probability");
    }

    void writesDurationsAsPeopleSayThem_data()
    {
        QTest::addColumn<double>("seconds");
        QTest::addColumn<Rounding>("rounding");
        QTest::newRow("20 d 11 h") << 1'768'270.0 << Rounding::Nearest;
        QTest::newRow("20 d 9 h") << 1'763'395.0 << Rounding::Down;
        QTest::newRow("20 d 13 h") << 1'773'145.0 << Rounding::Up;
        QTest::newRow("250 ms") << 0.25 << Rounding::Nearest;
        QTest::newRow("300 ms") << 0.1 + 0.1 + 0.1 << Rounding::Up;
        QTest::newRow("1 min") << 59.99 << Rounding::Nearest;
        QTest::newRow("1 h") << 3599.9 << Rounding::Nearest;
        QTest::newRow("0 s") << 0.0 << Rounding::Down;
    }
    void writesDurationsAsPeopleSayThem()
    {
        QFETCH(double, seconds);
        QFETCH(Rounding, rounding);
        QCOMPARE(formatDuration(seconds, DurationStyle::Human, rounding), QTest::currentDataTag());
    }

    void aDurationTooLongToCountInMillisecondsReadsBack()
    {
        QVERIFY(*parseDuration(exactDuration(666'666'666'666'660)) == 666'666'666'666'660);
    }

    void shortenedBoundsStillBound()
    {
        QRandomGenerator random(1);
        for (int i = 0; i < 2'000; ++i) {
            const double seconds = std::pow(10, random.bounded(18.0) - 5);
            const auto shown = [&](Rounding rounding) {
                return *parseDuration(formatDuration(seconds, DurationStyle::Human, rounding));
            };
            QVERIFY(shown(Rounding::Down) <= seconds && seconds <= shown(Rounding::Up));
            COMPARE_NEAR(*parseDuration(exactDuration(seconds)), seconds, seconds * 1e-14);
        }
    }

    void onlyCertaintyReadsAsCertain()
    {
        QCOMPARE(formatChance(1), "100%");
        QCOMPARE(formatChance(1 - 1e-9), ">99.9%");
        QCOMPARE(formatChance(0.078125), "7.8%");
        QCOMPARE(formatChance(1e-9), "<0.1%");
        QCOMPARE(markSampled(formatChance(1e-9), true), "<0.1%");
        QCOMPARE(markSampled(formatChance(0.5), true), "≈50%");
    }
};

QTEST_GUILESS_MAIN(TextTest)
#include "text_test.moc"
