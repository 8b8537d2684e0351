#include "core/report/clock.h"
#include "core/report/columns.h"
#include "core/report/run_log.h"
#include "core/report/schedule_table.h"
#include "core/report/sheet_writers.h"
#include "core/report/table_report.h"
#include "core/text/plain_text.h"
#include "tests/support/support.h"

#include <QJsonDocument>
#include <QScopeGuard>

using namespace retryscope;

namespace {

/// A policy whose retry `n` starts at `n` times the given seconds.
Scheduled steady(const QString& name, int retries, Stats delay, int paths = 0)
{
    Schedule schedule{.paths = paths};
    for (int n = 1; n <= retries; ++n)
        schedule.rows.push_back({delay, {n * delay.min, n * delay.avg, n * delay.max, delay.sd}});
    return {{{.name = name, .formula = "1", .retries = retries}},
            std::make_shared<const Schedule>(schedule)};
}

QString written(const std::function<void(QTextStream&)>& write)
{
    QString text;
    QTextStream out(&text);
    write(out);
    return text;
}

QString tableAs(ReportFormat format, const QList<Scheduled>& policies)
{
    const Report report = tableReport(policies, {}, TableLayout::SideBySide);
    return written([&](QTextStream& out) { writeReport(out, report, format); });
}

QStringList cellsOf(const Sheet& sheet, int row)
{
    QStringList cells;
    for (const Sheet::Column& column : sheet.columns)
        cells << cellText(column.cell(row));
    return cells;
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private slots:
    void usersTextStaysText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("terminal");
        QTest::addColumn<QString>("markdown");
        QTest::addColumn<QString>("csv");
        QTest::newRow("markup") << "<b>x</b>"
                                << "<b>x</b>"
                                << R"(\<b\>x\</b\>)"
                                << "<b>x</b>";
        QTest::newRow("formula") << "=1+1"
                                 << "=1+1"
                                 << "=1+1"
                                 << "'=1+1";
        QTest::newRow("formula after a space") << " @a"
                                               << " @a"
                                               << " @a"
                                               << "' @a";
        QTest::newRow("number") << "-1.5"
                                << "-1.5"
                                << "-1.5"
                                << "-1.5";
        QTest::newRow("bar") << "a|b"
                             << "a|b"
                             << R"(a\|b)"
                             << "a|b";
        QTest::newRow("newline") << "a\nb"
                                 << R"(a\nb)"
                                 << R"(a\\nb)"
                                 << "\"a\nb\"";
        QTest::newRow("quotes") << "a,\"b\""
                                << "a,\"b\""
                                << "a,\"b\""
                                << "\"a,\"\"b\"\"\"";
        QTest::newRow("escape") << "\x1b(0"
                                << R"(\x1b(0)"
                                << R"(\\x1b(0)"
                                << R"(\x1b(0)";
    }
    void usersTextStaysText()
    {
        QFETCH(QString, text);
        QTEST(printable(text), "terminal");
        QTEST(markdownText(text), "markdown");
        QTEST(spreadsheetText(text, u','), "csv");
        const QString json = tableAs(ReportFormat::Json, {steady(text, 1, {1, 1, 1})});
        QCOMPARE(QJsonDocument::fromJson(json.toUtf8())["policies"][0]["name"].toString(), text);
    }

    void textLinesUpAroundWideCharacters()
    {
        const QStringList times{"1秒", "100 ms"};
        const Sheet sheet{2,
                          {{{}, "n", [](int row) { return row + 1.0; }},
                           {"待ち", "最小", [&](int row) { return times[row]; }},
                           {"待ち", "max", [](int) { return 12.5; }}}};
        QCOMPARE(written([&](QTextStream& out) { writeAligned(out, sheet); }), "   --- 待ち ---\n"
                                                                               "n    最小   max\n"
                                                                               "1     1秒  12.5\n"
                                                                               "2  100 ms  12.5\n");
    }

    void minRoundsDownAndMaxUp()
    {
        const ScheduleTable table({steady("a", 1, {1.239, 1.244, 1.251})}, {});
        QCOMPARE(cellsOf(table.alone(0), 0), QStringList({"1", "1.23 s", "1.24 s", "1.26 s"}));
    }

    void laterPoliciesShowTheirDifference()
    {
        const ScheduleTable table({steady("a", 2, {5, 5, 5}), steady("b", 3, {1, 5, 9})},
                                  {.difference = true});
        QCOMPARE(cellsOf(table.alone(1), 1),
                 QStringList({"2", "2 s", "10 s", "18 s", "−8 s", "0 s", "+8 s"}));
        QCOMPARE(cellsOf(table.sideBySide(), 2),
                 QStringList({"3", "", "", "", "3 s", "15 s", "27 s", "", "", ""}));
    }

    void sampledFiguresAreMarked()
    {
        const Scheduled sampled = steady("a", 1, {1, 2, 3, 0.5}, 10'000);
        QCOMPARE(cellsOf(ScheduleTable({sampled}, {}).alone(0), 0).at(2), "≈2 s");
        const QJsonValue json =
            QJsonDocument::fromJson(tableAs(ReportFormat::Json, {sampled}).toUtf8())["policies"][0];
        QCOMPARE(json["exact"], false);
        QCOMPARE(json["rows"][0]["cumulative"]["standard_error"], 0.005);
        QVERIFY(json["gives_up_after"].isNull());
    }

    void csvHoldsEveryFieldInAnyLocale()
    {
        const auto restore = qScopeGuard([before = QLocale()] { QLocale::setDefault(before); });
        QLocale::setDefault(QLocale(QLocale::German));
        QCOMPARE(tableAs(ReportFormat::Csv, {steady("a", 1, {0.1 + 0.2, 1234.5, 2e6})}),
                 "policy,retry,reach,delay_min,delay_avg,delay_max,cumulative_min,cumulative_avg,"
                 "cumulative_max,cumulative_sd,cumulative_p05,cumulative_p50,cumulative_p95,"
                 "cumulative_p99\n"
                 "a,1,1,0.3,1234.5,2000000,0.3,1234.5,2000000,0,0,0,0,0\n");
    }

    void csvKeepsOneShapeForSampledAndExact()
    {
        const QStringList lines =
            tableAs(ReportFormat::Csv, {steady("a", 1, {}), steady("b", 1, {}, 100)})
                .split(u'\n', Qt::SkipEmptyParts);
        QCOMPARE(lines.size(), 3);
        QVERIFY(lines[0].endsWith(",cumulative_standard_error,exact"));
        for (const QString& line : lines)
            QCOMPARE(line.count(u','), lines[0].count(u','));
    }

    // New York's clocks went from 02:00 to 03:00 on 9 March 2025, and back from 02:00 to 01:00 on
    // 2 November.
    void clockTimesCrossDaylightSaving_data()
    {
        QTest::addColumn<QString>("start");
        QTest::addColumn<double>("seconds");
        QTest::addColumn<QString>("shown");
        QTest::newRow("spring") << "2025-03-09 01:30" << 3600.0 << "2025-03-09 03:30:00 EDT";
        QTest::newRow("autumn") << "2025-11-02 00:30" << 7200.0 << "2025-11-02 01:30:00 EST";
        QTest::newRow("a day") << "2025/3/8 12:00:00" << 86400.0 << "2025-03-09 13:00:00 EDT";
        QTest::newRow("from UTC") << "2025-03-09T06:59:59Z" << 1.0 << "2025-03-09 03:00:00 EDT";
        QTest::newRow("offset") << "2025-11-02 01:30-04:00" << 3600.0 << "2025-11-02 01:30:00 EST";
        QTest::newRow("Japanese") << "２０２５年３月９日 １時３０分" << 0.0
                                  << "2025-03-09 01:30:00 EST";
    }
    void clockTimesCrossDaylightSaving()
    {
        QFETCH(QString, start);
        QFETCH(double, seconds);
        const QTimeZone zone("America/New_York");
        const Result<QDateTime> time = parseClockTime(start, zone);
        VERIFY_OK(time);
        QCOMPARE(*parseClockTime(clockTimeText(*time), zone), *time);
        const ScheduleTable table({steady("a", 1, {seconds, seconds, seconds})},
                                  {.firstFailure = *time});
        QTEST(cellsOf(table.alone(0), 0).at(2), "shown");
    }

    void doubtfulClockTimesAreRefused()
    {
        const QTimeZone zone("America/New_York");
        VERIFY_ERROR(parseClockTime("2025-03-09 02:30", zone), "skip");
        VERIFY_ERROR(parseClockTime("2025-11-02 01:30", zone), "2025-11-02 01:30:00-05:00");
        for (const char* text : {"01/02/2025 10:00", "2025-02-30 10:00", "25:00", "1:30 pm", ""})
            VERIFY_ERROR(parseClockTime(text, zone), "is not a time");
        QVERIFY(!clockTimeAfter(clockTimeNow(zone), 1e15, Rounding::Up).isValid());
    }

    void timeZonesReadAsTyped()
    {
        QCOMPARE(parseTimeZone("asia/tokyo")->id(), "Asia/Tokyo");
        QCOMPARE(parseTimeZone("New York")->id(), "America/New_York");
        QCOMPARE(parseTimeZone("UTC+5:30")->offsetFromUtc(QDateTime::currentDateTimeUtc()), 19'800);
        VERIFY_ERROR(parseTimeZone("Europe/Berlim"), "Europe/Berlin");
    }

    void aRunReadsAsALog()
    {
        const Run run{{{1, 1}, {2, 3}}, Run::End::Succeeded, 3};
        QStringList log;
        for (int attempt = 1; attempt <= attemptCount(run); ++attempt)
            log << describeAttempt(run, attempt);
        QCOMPARE(log, QStringList({"failed, waiting 1 s", "failed, waiting 2 s", "succeeded"}));
        QCOMPARE(summarizeRun(run), "Succeeded at attempt 3, after 3 s.");
    }
};

QTEST_GUILESS_MAIN(ReportTest)
#include "report_test.moc"
