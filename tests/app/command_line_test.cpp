#include "core/workspace/storage.h"
#include "tests/app/shell.h"

#include <QRegularExpression>
#include <QXmlStreamReader>

using namespace retryscope;
using namespace retryscope::test;

namespace {

Finished askJson(const QString& arguments)
{
    return Shell().run("retryscope " + arguments + " --format json");
}

void refusal(const char* arguments, const char* message)
{
    QTest::newRow(arguments) << QString(message);
}

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

private slots:
    void optionsChangeTheirPolicyOrAll()
    {
        const Finished finished = askJson("table --attempts 3 --set base=2 --formula base "
                                          "--name first --formula base --set base=5 --retries 4");
        QCOMPARE(finished.policy(0)["name"], "first");
        QCOMPARE(finished.policy(0)["retries"], 2);
        QCOMPARE(finished.policy(0)["gives_up_after"]["max"], 4);
        QCOMPARE(finished.policy(1)["gives_up_after"]["max"], 20);
    }

    void aStatedLimitWinsOverALibrarySetting()
    {
        QCOMPARE(
            askJson("table --preset celery --retries 7 --set max_retries=2").policy()["retries"],
            7);
    }

    void aBudgetsOptionsWorkInAnyOrderOrAreNamed()
    {
        QCOMPARE(askJson("table --formula 1 --budget aws").policy()["budget_size"], 500);
        QCOMPARE(askJson("table --formula 1 --budget-size 10 --budget aws")
                     .policy()["expected_attempts"],
                 3);
        QVERIFY(
            askJson("table --formula 1 --budget-size 4").err.contains("budget-size has no effect"));
    }

    void rowsOnlyListAnUnlimitedPolicy()
    {
        const QJsonValue policy =
            askJson("table --formula 1 --retries unlimited --deadline 1min --rows 3").policy();
        QVERIFY(policy["retries"].isNull());
        QCOMPARE(policy["rows"].toArray().size(), 3);
        QCOMPARE(policy["gives_up_after"]["avg"], 60);
    }

    void aFilesPlaceholderIsFilledWhereItStandsAndWhatIsLeftOutIsNamed()
    {
        const Finished finished = Shell().run(R"(cat > m.yaml <<'END'
a: {retry_strategy: {delay: '%env(DELAY)%', jitter: 0}}
b: {retry_strategy: {delay: 2000, jitter: 0}}
c: {retry_strategy: {service: mine}}
END
retryscope table --file m.yaml --set DELAY=500ms --format json)");
        QCOMPARE(finished.policy(0)["rows"][0]["delay"]["avg"], 0.5);
        QCOMPARE(finished.policy(1)["rows"][0]["delay"]["avg"], 2);
        QVERIFY(finished.err.contains("A policy is left out. Line 3"));
    }

    void aPipeIsNotReplacedByAFile()
    {
        const Finished finished =
            Shell().run("mkfifo pipe; retryscope save --formula 1 -o pipe; test -p pipe");
        QCOMPARE(finished.code, 0);
        QVERIFY(finished.err.contains("not a regular file"));
    }

    void noFileOfAnotherKindIsReplaced_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("arguments");
        QTest::newRow("the config that was read") << "app.yml"
                                                  << "save --file app.yml -o app.yml";
        QTest::newRow("by another path") << "app.yml"
                                         << "save --file app.yml -o ./link";
        QTest::newRow("any other file") << "app.yml"
                                        << "save --preset sidekiq -o app.yml";
        QTest::newRow("whatever its name") << "app.svg"
                                           << "chart --preset sidekiq -o app.svg";
    }
    void noFileOfAnotherKindIsReplaced()
    {
        QFETCH(QString, name);
        QFETCH(QString, arguments);
        const Shell shell;
        const QByteArray config = readAll(dataPath("configs/resilience4j.yaml"));
        writeAll(shell.path(name), config);
        QVERIFY(QFile::link(name, shell.path("link")));
        const Finished finished = shell.run("retryscope " + arguments);
        QCOMPARE(finished.code, 2);
        QVERIFY2(finished.err.contains("was not replaced"), qPrintable(finished.err));
        QCOMPARE(readAll(shell.path(name)), config);
    }

    void aScanNamesPlacesAndCarriesWarningsToSarif()
    {
        const Shell shell;
        writeAll(shell.path("late one.js"), readAll(dataPath("reference/inputs/late.js")));
        QVERIFY(shell.run("retryscope scan .")
                    .out.contains(QRegularExpression(
                        "late one.js:1 +own loop +5 +6.2 s +sleeps-after-last")));
        const QJsonValue policy = shell.run("retryscope scan . --format json").policy();
        QCOMPARE(policy["source"],
                 QJsonObject({{"path", "late one.js"}, {"line", 1}, {"end_line", 4}}));
        const QJsonValue result =
            shell.run("retryscope scan . --format sarif").json()["runs"][0]["results"][0];
        QCOMPARE(result["ruleId"], "sleeps-after-last");
        QCOMPARE(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"],
                 "late%20one.js");
        QCOMPARE(Shell().run("retryscope scan .").code, 0);
    }

    void onlyKeepsOnePolicyOfAFile()
    {
        const Finished one = askJson("table --file configs/whole/application.yml --only mail");
        QCOMPARE(one.json()["policies"].toArray().size(), 1);
        QCOMPARE(one.policy()["name"], "mail");
        QVERIFY(askJson("table --file configs/whole/application.yml --only none")
                    .err.contains("There are: "));
    }

    void aFileOfTheSameKindIsReplaced()
    {
        const Shell shell;
        for (const char* command : {"save -o a", "chart -o a.png", "chart -o a.svg"}) {
            for (int time = 0; time < 2; ++time)
                QCOMPARE(shell.run(QString("retryscope %1 --preset sidekiq").arg(command)).code, 0);
        }
    }

    void aSavedScenarioIsUsedAndPrinted()
    {
        const Shell shell;
        QCOMPARE(
            shell.run("retryscope save --formula 1 --retries 3 --length 10 --clients 7 -o a").code,
            0);
        const auto ask = [&](const QString& command) {
            return shell.run("retryscope " + command + " --file a --format json");
        };
        QCOMPARE(ask("outage").policy()["outlasts"], 0);
        QCOMPARE(ask("outage --length 2").policy()["outlasts"], 1);
        QCOMPARE(ask("load").policy()["peak_rate"], 7);
        const Finished fleet = ask("simulate --server capacity");
        QCOMPARE(fleet.policy()["results"][0]["calls"]["avg"], 28);
        QCOMPARE(fleet.json()["scenario"]["outage"], 10);
        QVERIFY(shell.run("retryscope load --file a")
                    .out.startsWith("Scenario: Clients 7; Outage 10 s"));
    }

    void aListGivesOneRetryForEachItemUnlessTold()
    {
        QCOMPARE(askJson("table --formula 'd[n - 1]' --set d=[1,2,3]").policy()["retries"], 3);
        QCOMPARE(
            askJson("table --retries 10 --formula 'd[n - 1]' --set d=[1,2,3]").policy()["retries"],
            10);
    }

    void aControlCharacterLeavesAnSvgWellFormed()
    {
        const Shell shell;
        QCOMPARE(shell.run("retryscope chart --formula n --name 'a\x01<b' -o a.svg").code, 0);
        QXmlStreamReader svg(readAll(shell.path("a.svg")));
        while (!svg.atEnd())
            svg.readNext();
        QVERIFY2(!svg.hasError(), qPrintable(svg.errorString()));
    }

    void aRunawayPastTheListedRowsIsNamed()
    {
        // The max is 2**(n + 1) - 2, which passes 1e15 at retry 49, while most runs have not waited
        // at all.
        const QJsonValue policy =
            askJson("table --formula 'rand() < 0.01 ? 2**n : 0' --retries unlimited --deadline 1h")
                .policy();
        QVERIFY(policy["gives_up_after"].isNull());
        QCOMPARE(policy["warnings"][0]["code"], "runaway");
        QCOMPARE(policy["warnings"][0]["retry"], 49);
    }

    void aMinThatIsOnlyApproachedMissesTheDeadline()
    {
        // Retry 3 starts after 14 s unless three draws are all exactly 0.
        const QJsonValue policy =
            askJson("table --formula '2**n + rand()' --retries 5 --deadline 14").policy();
        COMPARE_NEAR(policy["gives_up_after"]["max"].toDouble(), 8, 1e-9);
        QCOMPARE(policy["rows"][2]["reach"], 0);
        QCOMPARE(policy["warnings"][0]["retry"], 3);
    }

    void anExtremeInTheMiddleOfADrawIsCarriedOn()
    {
        const QJsonValue least = askJson("table --formula 'prev + abs(uniform(-1, 2))'").policy();
        COMPARE_NEAR(least["rows"][9]["cumulative"]["min"].toDouble(), 0, 1e-9);
        const QJsonValue most =
            askJson("table --formula 'x = rand(); prev + x * (1 - x)**2'").policy();
        COMPARE_NEAR(most["rows"][9]["delay"]["max"].toDouble(), 10 * 4 / 27.0, 1e-9);
    }

    void rowsChangeNoOtherAnswer()
    {
        for (const QString rows : {"5", "40"}) {
            const QJsonValue policy = askJson("table --formula 'min(60, int32(2**n))' --retries "
                                              "unlimited --success 0.01 --rows " +
                                              rows)
                                          .policy();
            QCOMPARE(policy["expected_attempts"], 100);
            QCOMPARE(policy["warnings"][0]["retry"], 31);
        }
    }

    void theSolverTakesALibrarysNameForTheLimit()
    {
        // The delays are 6, 21 and 86 s.
        QCOMPARE(
            askJson("solve --preset delayed-job --for max_attempts --outlast 100").json()["value"],
            4);
    }

    void valuesReadAsPeopleTypeThem()
    {
        const QJsonValue policy =
            askJson("table --formula=base --set 'base ＝ １.５秒' --retries=1,000 "
                    "--success 25% --attempt-time '1,5 s' --deadline '2h 30m'")
                .policy();
        QCOMPARE(policy["parameters"]["base"], 1.5);
        QCOMPARE(policy["retries"], 1000);
        QCOMPARE(policy["success"], 0.25);
        QCOMPARE(policy["attempt_time"], 1.5);
        QCOMPARE(policy["deadline"], 9000);

        const QJsonValue results = askJson("simulate --formula 1 --server Capacity --runs 1 "
                                           "--clients '10, 200,1,000'")
                                       .policy()["results"];
        QCOMPARE(results[1]["clients"], 200);
        QCOMPARE(results[2]["clients"], 1000);
    }

    void badInputIsRefused_data()
    {
        QTest::addColumn<QString>("message");
        refusal("tabel", "Did you mean “table”?");
        refusal("--preset sidekiq", "needs a command");
        refusal("table", "Give a policy");
        refusal("table sidekiq", "belongs to no option");
        refusal("table --preset", "--preset");
        refusal("table --preset sidekiq --retrys 3", "Did you mean “--retries”?");
        refusal("table --preset sidekiq --clients 3", "table does not take --clients");
        refusal("table --preset sidekiq --format xml", "text, csv, markdown, json");
        refusal("table --preset sidekiq --lang fr", "en, ja");
        refusal("table --preset sidekiq --set nothing=1", "nothing");
        refusal("table --preset sidekiq --unit ms", "belongs after --code");
        refusal("table --preset sidekiq --time-zone UTC", "--first-failure");
        refusal("table --preset symfony-messenger --set delay=1000", "1000ms");
        refusal("table --formula '2 ** attempt'", "\n    2 ** attempt\n         ^^^^^^^\n");
        refusal("table --formula '2 ** attempt'", "--counter attempt=0");
        refusal("table --code 'wait * 2' --language ruby --unit s", "--set wait=");
        refusal("table --code 1", "--language");
        refusal("table --formula 1 --formula '3 - n' --name late", "late: ");
        refusal("table --formula 1 --retries 100001", "100,000");
        refusal("table --formula 1 --attempts 0", "--attempts");
        refusal("table --formula 1 --success 1.5", "probability");
        refusal("table --formula 1 --counter i=2", "0, 1");
        refusal("table --file missing.yaml", "missing.yaml");
        refusal("table $(seq -f '--formula %g' 65)", "limit of 64");
        refusal("presets --retries 3", "presets does not take");
        refusal("outage --formula 1", "needs --length");
        refusal("outage --formula 1 --length -1", "negative");
        refusal("solve --formula 1 --for retries", "exactly one");
        refusal("solve --formula 1 --formula 2 --for retries --within 5", "one policy");
        refusal("load --formula 1 --clients 1000001", "1,000,000");
        refusal("simulate --formula 1 --server contention --clients 5 --capacity 1", "--capacity");
        refusal("chart --formula 1 -o a.png --size 16385x100", "16,384");
        refusal("chart --formula 1 -o a.png --view pie", "cumulative");
        refusal("chart --formula 1 -o a.gif", ".png");
    }
    void badInputIsRefused()
    {
        QFETCH(QString, message);
        const Finished finished = Shell().run(QString("retryscope ") + QTest::currentDataTag());
        QVERIFY2(finished.err.contains(message), qPrintable(finished.err));
        QCOMPARE(finished.code, 2);
        QCOMPARE(finished.out, "");
    }

    void otherFailuresExitWithOne_data()
    {
        QTest::addColumn<QString>("message");
        refusal("table --formula 1 1< resources/icons/add.svg", "standard output");
        refusal("table --formula 1 --retries 9999 --format csv 1< resources/icons/add.svg",
                "standard output");
        refusal("save --formula 1 -o missing/a.retryscope", "Cannot write");
        refusal("chart --formula 1 -o missing/a.png", "Cannot write");
        refusal("--lang en", "Cannot open a window");
    }
    void otherFailuresExitWithOne()
    {
        QFETCH(QString, message);
        const Finished finished = Shell().run(QString("retryscope ") + QTest::currentDataTag());
        QVERIFY2(finished.err.contains(message), qPrintable(finished.err));
        QCOMPARE(finished.code, 1);
    }

    void warningsGoToStandardErrorAndJson()
    {
        const Finished finished =
            askJson("outage --code 'i ^ 2' --language java --unit s --counter i=0 --length 5");
        QCOMPARE(finished.code, 0);
        QVERIFY(finished.err.contains("xor"));
        QCOMPARE(finished.policy()["warnings"][0]["code"], "xor");
    }

    void aStopThatJitterDecidesIsNotExact()
    {
        const QString budget = " --budget request --budget-size 2 --budget-refill 0.5";
        QCOMPARE(askJson("table --formula 1" + budget).policy()["exact"], true);
        QCOMPARE(askJson("table --formula 'uniform(0, 2)'" + budget).policy()["exact"], false);
    }

    void everyCommandWritesEveryFormat_data()
    {
        QTest::addColumn<QString>("field");
        QTest::newRow("table") << "cumulative_p95";
        QTest::newRow("run") << "succeeded";
        QTest::newRow("outage --length 3") << "lag_p99";
        QTest::newRow("solve --for retries --within 9") << "value";
        QTest::newRow("load --clients 5") << "rate";
        QTest::newRow("simulate --server contention --clients 2,3") << "completion_time_avg";
    }
    void everyCommandWritesEveryFormat()
    {
        QFETCH(QString, field);
        const auto output = [](const QString& format) {
            return Shell().run(QString("retryscope %1 --formula 1 --name '=<b>|' --format %2")
                                   .arg(QTest::currentDataTag(), format));
        };
        QVERIFY(output("text").out.startsWith("=<b>|\n"));
        QVERIFY(output("markdown").out.startsWith(R"(### =\<b\>\|)"));
        QVERIFY(!output("json").json().toObject().isEmpty());
        const QStringList csv = output("csv").out.split(u'\n');
        QVERIFY(csv.value(0).split(u',').contains(field));
        QVERIFY(csv.value(1).startsWith("'=<b>|,"));
    }

    void aRunRepeatsFromItsSeed()
    {
        const Finished first = askJson("run --formula 'rand()'");
        const int seed = first.policy()["seed"].toInt(-1);
        QCOMPARE(askJson(QString("run --formula 'rand()' --seed %1").arg(seed)).out, first.out);
        QVERIFY(askJson(QString("run --formula 'rand()' --seed %1").arg(seed + 1))
                    .policy()["duration"] != first.policy()["duration"]);
    }

    void japaneseCellsReadAsPublished()
    {
        const QString table = Shell()
                                  .run("retryscope table --preset sidekiq-table --lang ja "
                                       "--durations fixed --format markdown")
                                  .out;
        for (const auto& row : readTable(dataPath("sidekiq-published-table.tsv"))) {
            const QString cells = row["min_ja"] + " | " + row["avg_ja"] + " | " + row["max_ja"];
            QVERIFY2(table.contains("| " + cells + " |\n"), qPrintable(cells));
        }
    }

    void saveKeepsAWorkspacesOptions()
    {
        const Shell shell;
        const Finished finished = shell.run(
            "retryscope save --preset sidekiq --view load --clients 2,500 --length 1h "
            "--durations fixed -o a.retryscope && "
            "retryscope save --formula 1 --file a.retryscope --retries 3 -o b.retryscope");
        QVERIFY2(finished.code == 0, qPrintable(finished.err));
        const Result<OpenedFile> saved = openFile(shell.path("b.retryscope"));
        VERIFY_OK(saved);
        QCOMPARE(saved->workspace.entries.size(), 2);
        QCOMPARE(saved->workspace.entries[1].policy.retries, 3);
        QCOMPARE(saved->workspace.chart.view, "load");
        QCOMPARE(saved->workspace.scenario.clients, 2500);
        QCOMPARE(saved->workspace.scenario.outage, 3600);
        QCOMPARE(saved->workspace.table.durations, DurationStyle::Fixed);
    }

    void chartNeedsNoDisplay()
    {
        const Shell shell;
        const Finished finished = shell.run("retryscope chart --formula n -o a.png --size 512x256");
        QCOMPARE(finished.err, "");
        // A PNG file holds its width and height at offset 16.
        QCOMPARE(readAll(shell.path("a.png")).mid(16, 8).toHex(), "0000020000000100");
    }

    void theManPageHasEveryOptionOfTheHelp()
    {
        const Shell shell;
        const QString page = shell.run("retryscope --man-page").out.replace("\\-", "-");
        const QString help =
            shell.run("retryscope -h; retryscope help save; retryscope solve -h").out;
        QVERIFY(help.contains("--confidence") && help.contains("--first-failure"));
        for (const auto& option : QRegularExpression("--[a-z-]+").globalMatch(help))
            QVERIFY2(page.contains(option.captured()), qPrintable(option.captured()));
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
