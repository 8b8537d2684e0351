#include "core/presets/options.h"
#include "core/presets/presets.h"
#include "core/presets/settings.h"
#include "core/schedule/schedule.h"
#include "core/text/format.h"
#include "tests/support/support.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>

using namespace retryscope;
using namespace retryscope::test;

namespace {

QStringList libraryIds()
{
    return QDir(dataPath("libraries")).entryList({"*.json"}).replaceInStrings(".json", "");
}

QJsonObject reference(const QString& id)
{
    return readJson(dataPath("libraries/" + id + ".json"));
}

/// The reference gives every time in seconds, whatever the library's unit.
QString typed(const Preset& preset, const QString& name, const QJsonValue& value)
{
    if (value.isArray())
        return QString::fromUtf8(QJsonDocument(value.toArray()).toJson(QJsonDocument::Compact));
    if (!value.isDouble())
        return value.toString("none");
    const LibraryOption option = optionNamed(preset, name);
    const std::optional<Parameter> target = targetOf(preset.policy, option);
    const bool hasUnit =
        !option.unit.isEmpty() || (target && target->kind == Parameter::Kind::Duration);
    return formatNumber(value.toDouble()) + (hasUnit ? "s" : "");
}

Result<Policy> policyWith(const QString& id, const QJsonObject& settings)
{
    const Result<Preset> preset = findPreset(id);
    if (!preset)
        return preset.error();
    Result<Policy> policy = preset->policy;
    for (auto item = settings.begin(); policy && item != settings.end(); ++item)
        policy = applySetting(*policy, item.key(), typed(*preset, item.key(), item.value()));
    return policy;
}

void addCases(const QString& kind)
{
    QTest::addColumn<QString>("id");
    QTest::addColumn<QJsonObject>("expected");
    for (const QString& id : libraryIds()) {
        for (const auto& item : reference(id).value(kind).toArray()) {
            const QJsonObject expected = item.toObject();
            QTest::newRow(qPrintable(id + ": " + expected["name"].toString())) << id << expected;
        }
    }
}

/// What the formula may differ by at each retry, where it leaves out a library's last rounding.
double roundingOf(const QString& id)
{
    const QStringList rounding{"bullmq",       "dramatiq",          "dramatiq-1",
                               "npm-retry",    "p-retry",           "resilience4j",
                               "spring-retry", "symfony-messenger", "exponential-backoff"};
    return rounding.contains(id) ? 0.001 : 0;
}

} // namespace

class LibrariesTest : public QObject {
    Q_OBJECT

private slots:
    void everyCaseIsReproduced_data() { addCases("cases"); }

    void everyCaseIsReproduced()
    {
        QFETCH(QString, id);
        QFETCH(const QJsonObject, expected);
        Result<Policy> policy = policyWith(id, expected["settings"].toObject());
        VERIFY_OK(policy);
        policy->retries = expected["retries"].toInt();
        policy->deadline.reset();
        VERIFY_OK(checkSupported(*policy));
        const Result<Schedule> schedule = computeSchedule(*policy);
        VERIFY_OK(schedule);
        QCOMPARE(std::ssize(schedule->rows), *policy->retries);

        const double ourPaths = schedule->isExact() ? infinity : schedule->paths;
        const double errors = 5 * std::sqrt(1 / expected["samples"].toDouble() + 1 / ourPaths);
        for (int i = 0; i < *policy->retries; ++i) {
            const auto& [delay, total, reach] = schedule->rows[i];
            const auto figure = [&](const char* column, const char* name) {
                return expected[column][name][i].toDouble();
            };
            // The reference has six digits.
            const double slack = roundingOf(id) + 1e-5 * delay.max;
            const double totalSlack = roundingOf(id) * (i + 1) + 1e-5 * total.avg;
            QVERIFY(delay.min <= figure("delay", "min") + slack);
            QVERIFY(delay.max >= figure("delay", "max") - slack);
            COMPARE_NEAR(delay.avg, figure("delay", "avg"), errors * delay.sd + slack);
            COMPARE_NEAR(total.avg, figure("cumulative", "avg"), errors * total.sd + totalSlack);
            COMPARE_NEAR(total.sd, figure("cumulative", "sd"), 2 * errors * total.sd + totalSlack);
        }
    }

    void everyDeadlineCaseIsReproduced_data() { addCases("deadline_cases"); }

    void everyDeadlineCaseIsReproduced()
    {
        QFETCH(QString, id);
        QFETCH(const QJsonObject, expected);
        QJsonObject settings = expected["settings"].toObject();
        settings["MaxElapsedTime"] = expected["deadline"];
        const QJsonArray reach = expected["reach"].toArray();
        const Result<Schedule> schedule =
            computeSchedule(*policyWith(id, settings), static_cast<int>(reach.size()));
        VERIFY_OK(schedule);
        QCOMPARE(std::ssize(schedule->rows), reach.size());
        for (int i = 0; i < reach.size(); ++i) {
            const double chance = reach[i].toDouble();
            const double error = std::sqrt(chance * (1 - chance) / expected["samples"].toDouble());
            COMPARE_NEAR(schedule->rows[i].reach, chance, 5 * error + 0.002);
        }
    }

    void everyRunIsReproduced_data() { addCases("runs"); }

    void everyRunIsReproduced()
    {
        QFETCH(QString, id);
        QFETCH(const QJsonObject, expected);
        QStringList settings = expected["settings"].toString().split("; ", Qt::SkipEmptyParts);
        // A library does not care in which order its options are written.
        for (int pass = 0; pass < 2; ++pass, std::ranges::reverse(settings)) {
            Result<Policy> policy = findPreset(id)->policy;
            for (const QString& setting : std::as_const(settings)) {
                policy =
                    applySetting(*policy, setting.section(u'=', 0, 0), setting.section(u'=', 1));
                VERIFY_OK(policy);
            }
            policy = setField(*policy, "attempt_time",
                              formatNumber(expected["attempt_time"].toDouble()));
            VERIFY_OK(policy);
            VERIFY_OK(checkSupported(*policy));
            const Result<Schedule> schedule = computeSchedule(*policy);
            VERIFY_OK(schedule);
            QVERIFY(schedule->givesUpAfter && schedule->expectedAttempts);
            COMPARE_NEAR(*schedule->expectedAttempts, expected["attempts"].toDouble(), 1e-6);
            COMPARE_NEAR(schedule->givesUpAfter->avg, expected["gives_up_after"].toDouble(), 1e-5);
            QVERIFY(
                !expected.contains("remark") ||
                std::ranges::count(policy->remarks, expected["remark"].toString(), &Remark::code));
        }
    }

    void presetsHoldTheLibrarysDefaults()
    {
        for (const QString& id : libraryIds()) {
            Result<Policy> policy = policyWith(id, reference(id).value("defaults").toObject());
            VERIFY_OK(policy);
            policy->remarks.clear();
            for (Parameter& parameter : policy->parameters)
                parameter.follows.clear();
            Policy preset = findPreset(id)->policy;
            for (Parameter& parameter : preset.parameters)
                parameter.follows.clear();
            QVERIFY2(*policy == preset, qPrintable(id));
        }
    }

    void edgeSettingsFollowTheRule_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QJsonObject>("settings");
        QTest::addColumn<QList<double>>("longest");
        const auto row = [](const char* id, const char* claim, const QJsonObject& settings,
                            const QList<double>& longest) {
            QTest::addRow("%s: %s", id, claim) << id << settings << longest;
        };
        row("cenkalti-backoff", "the first delay is not capped",
            {{"InitialInterval", 8}, {"MaxInterval", 2}}, {12, 3, 3});
        row("aws-decorrelated-jitter", "a cap far below the base", {{"base", 10}, {"cap", 1}},
            {1, 1, 1});
        row("celery", "fractions are dropped", {{"retry_backoff", 2.9}, {"retry_backoff_max", 5.5}},
            {2, 4, 5});
        row("celery", "no backoff", {{"retry_backoff", 0}}, {180, 180});
        row("dramatiq-1", "no cap is 7 days", {{"min_backoff", 5e5}, {"max_backoff", QJsonValue()}},
            {5e5, 604'800});
        row("k8s-wait-backoff", "a limit of the user's carries on at Cap",
            {{"Duration", 2}, {"Factor", 3}, {"Cap", 10}, {"Jitter", 0}}, {2, 6, 10, 10});
        row("k8s-wait-backoff", "factor 0 is constant",
            {{"Duration", 2}, {"Factor", 0}, {"Jitter", 0}}, {2, 2, 2});
        row("sidekiq", "no jitter", {{"jitter", 0}}, {15, 16, 31});
        row("spring-retry", "each step is cut to 1 ms",
            {{"initialInterval", 0.003}, {"multiplier", 1.5}, {"random", 1}},
            {0.0045, 0.006, 0.009});
        row("systemd", "steps without a maximum", {{"RestartSteps", 3}}, {0.1, 0.1});
        row("tenacity-random-exponential", "a floor above the cap", {{"min", 5}, {"max", 2}},
            {5, 5});
    }

    void edgeSettingsFollowTheRule()
    {
        QFETCH(QString, id);
        QFETCH(QJsonObject, settings);
        QFETCH(QList<double>, longest);
        Policy policy = *policyWith(id, settings);
        policy.retries = longest.size();
        const Result<Schedule> schedule = computeSchedule(policy);
        VERIFY_OK(schedule);
        for (int i = 0; i < longest.size(); ++i)
            COMPARE_NEAR(schedule->rows[i].delay.max, longest[i], 1e-9 * longest[i]);
    }

    void aJavaScriptTimerOverflows_data()
    {
        QTest::addColumn<int>("rows");
        // 2^31 ms lies between 1 s * 2^21 and 1 s * 2^22, and 120 ms * 2^24 and 100 ms * 2^25.
        QTest::newRow("p-retry") << 22;
        QTest::newRow("npm-retry") << 22;
        QTest::newRow("axios-retry") << 24;
    }

    void aJavaScriptTimerOverflows()
    {
        const Result<Schedule> schedule =
            computeSchedule(*policyWith(QTest::currentDataTag(), {{"retries", 30}}));
        VERIFY_OK(schedule);
        QTEST(static_cast<int>(schedule->rows.size()), "rows");
        QVERIFY(std::ranges::count(schedule->warnings, "overflow", &Warning::code));
    }

    void everyPresetComputesAsItComes()
    {
        for (const Preset& preset : builtInPresets())
            QVERIFY2(computeSchedule(preset.policy), qPrintable(preset.id));
    }

    void thePublishedTableIsReproduced()
    {
        const auto table = readTable(dataPath("sidekiq-published-table.tsv"));
        const Result<Schedule> schedule = computeSchedule(findPreset("sidekiq-table")->policy);
        VERIFY_OK(schedule);
        QCOMPARE(std::ssize(schedule->rows), table.size());
        for (int i = 0; i < table.size(); ++i) {
            QCOMPARE(schedule->rows[i].cumulative.min, table[i]["min_s"].toDouble());
            QCOMPARE(schedule->rows[i].cumulative.avg, table[i]["avg_s"].toDouble());
            QCOMPARE(schedule->rows[i].cumulative.max, table[i]["max_s"].toDouble());
        }
    }
};

QTEST_GUILESS_MAIN(LibrariesTest)
#include "libraries_test.moc"
