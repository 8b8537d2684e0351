#include "core/import/config/config.h"
#include "core/presets/settings.h"
#include "core/text/format.h"
#include "core/workspace/storage.h"
#include "tests/support/support.h"

using namespace retryscope;
using namespace retryscope::test;

namespace {

/// `name: retries, parameters that are on, deadline, attempt time`, with `?` for a missing value.
QString brief(const Policy& policy)
{
    QStringList parts{policy.retries ? QString::number(*policy.retries) : "unlimited"};
    for (const Parameter& p : policy.parameters) {
        if (!p.isOff())
            parts << p.name + u'=' + (p.isMissing() ? u'?' + p.placeholder : formatNumber(p.value));
    }
    if (policy.deadline)
        parts << "within " + formatNumber(*policy.deadline);
    if (policy.attemptTime > 0)
        parts << "each " + formatNumber(policy.attemptTime);
    return policy.name + ": " + parts.join(u' ');
}

/// The policies of `text`, or the error that opening it gives.
Result<QList<Policy>> policiesIn(const QString& text, const QString& fileName = {})
{
    const Result<QList<Site>> sites = findConfigSites(text, fileName);
    const Result<OpenedFile> opened = sites ? openSites(*sites, {}) : sites.error();
    if (!opened)
        return opened.error();
    QList<Policy> policies;
    for (const Site& site : *sites) {
        if (site.policy)
            policies << *site.policy;
    }
    return policies;
}

QStringList briefs(const QString& text, const QString& fileName = {})
{
    const Result<QList<Policy>> found = policiesIn(text, fileName);
    if (!found)
        return {found.error().message};
    QStringList all;
    for (const Policy& policy : *found)
        all << brief(policy);
    return all;
}

QString sample(const QString& name)
{
    return QString::fromUtf8(readAll(dataPath("configs/" + name)));
}

/// Nine levels of ten aliases each: a thousand million leaves.
QString aliasBomb(const QString& leaf)
{
    QString text = "a0: &a0 " + leaf + u'\n';
    for (int level = 1; level <= 9; ++level)
        text += QString("a%1: &a%1 [%2]\n")
                    .arg(level)
                    .arg(QString("*a%1, ").arg(level - 1).repeated(10));
    return text;
}

} // namespace

class ConfigTest : public QObject {
    Q_OBJECT

private slots:
    void everyPolicyInAFileIsFound_data()
    {
        QTest::addColumn<QStringList>("expected");
        const auto file = [](const char* name, const QStringList& policies) {
            QTest::newRow(name) << policies;
        };
        file("contour.yaml", {"shop: 3 base=0.025 cap=0.25 within 20"});
        file("emissary.yaml", {"quote: 5 base=0.025 cap=0.25 within 4"});
        file("envoy-route.yaml", {"/: 4 base=0.05 cap=0.3 within 8"});
        file("grpc-service-config.json",
             {"shop.Cart: 3 base=0.3 exponent=3 jitter=0.2 cap=2 within 20"});
        file("resilience4j.yaml",
             {"billing: 4 base=0.4 exponential=1 exponent=2 randomized=1 jitter=0.25 cap=3"});
        file("step-functions.json",
             {"Charge: 5 base=4 exponent=2.5 jitter=1 cap=90 within 31536000"});
        file("symfony-messenger.yaml", {"async: 4 base=2 exponent=3 jitter=0.2 cap=30"});
        file("worker.service",
             {"worker.service: unlimited base=2 steps=3 cap=250 burst=5 window=0"});
        file("whole/envoy-configmap.yaml",
             {"shop /cart: 2 base=0.025 cap=0.25 within 15", "shop /export: 2 base=0.025 cap=0.25",
              "shop search: 5 base=1.5 cap=15 within 30", "remote_jwks: 3 base=1 cap=10 within 5"});
        file("whole/grpc.json",
             {"shop.Cart/Add and 1 more: 4 base=0.1 exponent=1.5 jitter=0.2 cap=5",
              "All methods: 0 base=1 exponent=2 jitter=0.2 cap=9 attempts=?TRIES within 60"});
        file("whole/application.yml",
             {"stock: 2 base=2 exponential=1 exponent=3 randomized=0 jitter=0.5 cap=60",
              "mail: 6 base=0.1 exponential=1 exponent=1.5 randomized=0 jitter=0.5",
              "mail (prod): 9 base=0.1 exponential=1 exponent=1.5 randomized=0 jitter=0.5",
              "search: 4 base=0.25 exponential=0 exponent=1.5 randomized=1 jitter=0.5"});
        file("whole/application.properties",
             {"stock: 3 base=?DELAY exponential=0 exponent=1.5 randomized=0 jitter=0.5"});
        file("whole/state-machine.yaml",
             {"Pay (Busy, Throttled): 6 base=?Pause exponent=2 jitter=0 within 600",
              "Pay (States.ALL): 3 base=1 exponent=2 jitter=0 within 600",
              "Ship: 0 base=1 exponent=2 jitter=0 within 600"});
        file("whole/messenger.yaml",
             {"mail: 3 base=1 exponent=2 jitter=0.1", "async: 5 base=?DELAY exponent=2 jitter=0.1",
              "async (prod): 5 base=30 exponent=2 jitter=0.1"});
        file("whole/queue.service", {"queue.service: 2 base=1.5 steps=0 burst=3 window=10"});
    }

    void everyPolicyInAFileIsFound()
    {
        QFETCH(QStringList, expected);
        const QString name = QTest::currentDataTag();
        const QString text = sample(name);
        QCOMPARE(briefs(text, name), expected);
        QCOMPARE(briefs(QChar::ByteOrderMark + QString(text).replace("\n", "\r\n"), name),
                 expected);
        QCOMPARE(briefs("```yaml\n" + text + "\n```\n", name), expected);
        QVERIFY(looksLikeConfig(text));
        QVERIFY(mayHoldConfig(text.toUtf8()));
    }

    void aPastedFragmentIsEnough_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        QTest::newRow("retrier")
            << R"({"ErrorEquals": ["A"], "MaxAttempts": 2})"
            << "AWS Step Functions: 2 base=1 exponent=2 jitter=0 within 31536000";
        QTest::newRow("route policy") << "retry_on: 5xx\nnum_retries: 2"
                                      << "Envoy: 2 base=0.025 cap=0.25 within 15";
        QTest::newRow("unit lines") << "Restart=always\nRestartSec=5"
                                    << "systemd: unlimited base=5 steps=0 burst=5 window=10";
        QTest::newRow("default unit") << "[Service]\nRestart=always"
                                      << "systemd: 4 base=0.1 steps=0 burst=5 window=10";
        QTest::newRow("strategy") << "retry_strategy: {delay: 50}"
                                  << "Symfony Messenger: 3 base=0.05 exponent=2 jitter=0.1";
    }

    void aPastedFragmentIsEnough()
    {
        QFETCH(QString, text);
        QTEST(briefs(text).join(u'\n'), "expected");
        QVERIFY(looksLikeConfig(text));
    }

    void expressionsAreNotConfigs()
    {
        for (const char* text : {"min(cap, base * 2**n)", "[5s, 1min][n - 1]", "n == 1 ? a: b",
                                 "d = 2**n;\nd / 2", "Duration::from_secs(2)", "lambda n: 2 ** n",
                                 "delay: 2 ** n", "n == 1 ?\n  first:\n  later", ""})
            QVERIFY2(!looksLikeConfig(text), text);
    }

    void aPlaceholderIsAskedFor_data()
    {
        QTest::addColumn<QString>("written");
        for (const char* written :
             {"${DELAY}", "\"${DELAY}\"", "$DELAY", "{{ DELAY | default \"5\" }}",
              "'%env(int:DELAY)%'", "@DELAY@", "!Ref DELAY", "${DELAY:?unset}"})
            QTest::newRow(written) << written;
    }

    void aPlaceholderIsAskedFor()
    {
        QFETCH(QString, written);
        const Result<QList<Policy>> found =
            policiesIn("retry_strategy: {delay: " + written + ", max_delay: " + written + "}");
        VERIFY_OK(found);
        VERIFY_ERROR(checkSupported(found->first()), "“DELAY”");
        QCOMPARE(checkSupported(found->first()).error().kind, Error::Kind::NoValue);
        VERIFY_ERROR(applySetting(found->first(), "DELAY", "500"), "500ms");
        const Result<Policy> filled = applySetting(found->first(), "DELAY", "500ms");
        VERIFY_OK(checkSupported(*filled));
        QCOMPARE(brief(*filled), "Symfony Messenger: 3 base=0.5 exponent=2 jitter=0.1 cap=0.5");
    }

    void aCountCanBeAPlaceholder()
    {
        Policy policy = policiesIn("resilience4j.retry.instances.a.maxAttempts: ${TRIES}")->first();
        VERIFY_ERROR(checkSupported(policy), "maxAttempts needs a value");
        for (const char* name : {"TRIES", "maxAttempts", "attempts"})
            QCOMPARE(brief(*applySetting(policy, name, "6")),
                     "a: 5 base=0.5 exponential=0 exponent=1.5 randomized=0 jitter=0.5");
        policy.retries = 2;
        VERIFY_OK(checkSupported(policy));
    }

    void whatFollowsAPlaceholderFollowsItsValue()
    {
        const Policy route = policiesIn("retry_back_off: {base_interval: $B}")->first();
        QCOMPARE(applySetting(route, "B", "2s")->parameter("cap")->value, 20);
        const Policy unit = policiesIn("[Service]\nRestartSec=${PAUSE}")->first();
        QCOMPARE(applySetting(unit, "PAUSE", "1")->retries, 4);
        QCOMPARE(applySetting(unit, "PAUSE", "5")->retries, std::nullopt);
    }

    void settingsAreCopiedUnderTheFilesNames()
    {
        const Policy policy = policiesIn(sample("resilience4j.yaml"))->first();
        QCOMPARE(librarySettings(policy).first(), (LibrarySetting{"waitDuration", "400"}));
    }

    void errorsNameTheLine_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("message");
        QTest::newRow("broken JSON") << "{\n\"a\": \"b\"\n\"c\": 1}"
                                     << "Line 3 is not valid";
        QTest::newRow("broken YAML") << "a:\n  b: 1\n c: 2"
                                     << "Line 3 is not valid";
        QTest::newRow("tabs") << "a:\n\tb: 1\n\tc:\n\t\td: 2\n  e: 3"
                              << "Line 2 is indented with a tab";
        QTest::newRow("a stray comma") << "\n, {}"
                                       << "Line 2 is not valid";
        QTest::newRow("a comma between documents") << "{},\n{}"
                                                   << "Line 1 is not valid";
        QTest::newRow("an open bracket") << "a: 1\nb: [1,\n  2\n"
                                         << "Line 2 is not valid";
        QTest::newRow("an open quote") << "a: 1\nb: 'c\nd: 2\n"
                                       << "Line 2 is not valid";
        QTest::newRow("no colon") << "a: 1\nb\n\nc: 2\n"
                                  << "Line 2 is not valid";
        QTest::newRow("no anchor") << "a: 1\nb: *c"
                                   << "Line 2 has an alias";
        QTest::newRow("deep brackets") << QString(100'000, u'[') << "limit of 200";
        QTest::newRow("deep blocks") << QString("- ").repeated(1'000) << "limit of 200";
        QTest::newRow("broken unit") << "[Unit]\n[Service\nRestart=always"
                                     << "Line 2 opens a section";
        QTest::newRow("bad value") << "retry_strategy:\n  delay: soon"
                                   << "Line 2: Symfony Messenger rejects “delay: soon”";
        QTest::newRow("a list for a value") << "retry_strategy:\n  delay: [1]"
                                            << "Line 2: Symfony Messenger rejects “delay: […]”";
        QTest::newRow("no unit") << "\nretry_back_off: {base_interval: 25}"
                                 << "Line 2: Envoy rejects “base_interval: 25”";
        QTest::newRow("rejected") << "retry_back_off: {base_interval: 2s, max_interval: 1s}"
                                  << "Line 1: Envoy rejects";
        QTest::newRow("in a string") << "data: |\n  a: 1\n  retry_strategy: {delay: x}"
                                     << "Line 3: Symfony Messenger rejects “delay: x”";
        QTest::newRow("a service") << "retry_strategy:\n  service: mine"
                                   << "Line 2: The retry strategy is a service";
        QTest::newRow("no base") << "resilience4j.retry.instances.a.baseConfig: b"
                                 << "Line 1: The baseConfig “b”";
        QTest::newRow("no policy") << "services: {web: {restart: always}}"
                                   << "no retry policy";
        QTest::newRow("empty") << ""
                               << "no retry policy";
        QTest::newRow("too many") << QString("- retry_strategy: {delay: 1}\n").repeated(10'099)
                                  << "line 10001, the file is past the limit of 10,000";
        QTest::newRow("too many documents")
            << QString("---\na: 1\n").repeated(100'001) << "limit of 100,000 documents";
        QTest::newRow("too many lines")
            << "[Service]\n" + QString("a\n").repeated(1'000'000) << "limit of 1,000,000 lines";
        QTest::newRow("too much Terraform")
            << "retry_config {\n  a = [" + QString("1,").repeated(1'000'000) + "]\n}"
            << "parsing steps";
        QTest::newRow("a template") << "a: 1\n{{- if .Values.b }}\nb: 2"
                                    << "Line 2 is a directive of a template";
        QTest::newRow("broken Terraform") << "retry_config {\n  a = = 1\n}"
                                          << "Line 2 is not valid Terraform";
        QTest::newRow("deep Terraform")
            << "retry_config {\n  a = " + QString(5'000, u'[') + QString(5'000, u']') + "\n}"
            << "limit of 200";
        QString locals = "retry_config {\n  a = local.a9\n}\nlocals {\n  a0 = 1\n";
        for (int level = 1; level <= 9; ++level)
            locals += QString("  a%1 = [%2]\n")
                          .arg(level)
                          .arg(QString("local.a%1, ").arg(level - 1).repeated(10));
        QTest::newRow("locals that repeat each other") << locals + u'}' << "repeat or nest";
        QTest::newRow("too deep") << QString(100'000, u'[') << "limit of 200";
        QTest::newRow("alias bomb") << aliasBomb("{retry: 1}") << "aliases";
    }

    void errorsNameTheLine()
    {
        QFETCH(QString, text);
        QFETCH(QString, message);
        const Result<QList<Policy>> found = policiesIn(text);
        VERIFY_ERROR(found, message);
    }

    void warningsAreCountedNotEndless()
    {
        QString text = "retry_on: 5xx\n";
        for (int i = 0; i < 5'000; ++i)
            text += QString("key%1: 1\n").arg(i);
        const QList<Remark> remarks = policiesIn(text)->first().remarks;
        QCOMPARE(remarks.size(), 31);
        QVERIFY(remarks.last().message.contains("Further warnings"));
    }

    void aRejectedPlaceHidesNoOther()
    {
        const Result<QList<Site>> sites =
            findConfigSites("a:\n  retry_strategy: {delay: soon}\nb:\n  retry_strategy:\n    "
                            "serializer:\n    delay: 5\n"
                            "c:\n  retry_strategy: {service: mine}");
        VERIFY_OK(sites);
        QCOMPARE(sites->size(), 3);
        QVERIFY(sites->at(0).isRejected);
        QCOMPARE(sites->at(0).source, (Source{{}, "a", 2, 2}));
        QVERIFY(!sites->at(0).reason.contains("Line"));
        QCOMPARE(sites->at(1).evidence, (QList{4, 6}));
        QVERIFY(!sites->at(2).policy && !sites->at(2).isRejected);
        QCOMPARE(sites->at(2).nearestPreset, "symfony-messenger");
    }

    void otherFilesHoldNothing_data()
    {
        QTest::addColumn<QString>("text");
        QTest::newRow("translations")
            << R"({"retry_on": "Retry on", "num_retries": "Tries", "waitDuration": "Wait"})";
        QTest::newRow("a workflow") << "steps:\n- with: {max_attempts: 3, retry_wait_seconds: 5}";
        QTest::newRow("a schema")
            << "type: object\nproperties:\n  backoffLimit:\n    type: integer\n"
               "  retryPolicy:\n    numRetries:\n      type: integer";
        QTest::newRow("a lock file") << R"({"p-retry": {"version": "6.2.0"}, "retry": "^0.13.1"})";
    }

    void otherFilesHoldNothing()
    {
        QFETCH(QString, text);
        QVERIFY(!mayHoldConfig(text.toUtf8()));
        QVERIFY(findConfigSites(text)->isEmpty());
    }

    void noRetriesAreCopiedAsContourWritesThem()
    {
        const Policy policy = policiesIn("retryPolicy: {count: -1}")->first();
        QCOMPARE(librarySettings(policy).first(), (LibrarySetting{"count", "-1"}));
    }

    void oddYamlIsRead_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        const auto row = [](const char* name, const QString& before, const QString& after = {}) {
            QTest::newRow(name) << before << after;
        };
        row("a dotted anchor", "a: &.b/c 1\nd: *.b/c\n");
        row("a tab on a blank line", "a: '1'\n\t\n\t# b\n");
        row("a tab after a dash", "a:\n-\tb\n");
        row("a tab that begins a block", "a: |\n  \tb\n");
        row("a key with no value", "a: {b:, c:}\n");
        row("Ruby's symbols", "a: [:b, :c]\n");
        row("an empty item", "a: [1,,2]\n");
        row("an escaped apostrophe", "a: \"it\\'s\"\n");
        row("a tag that touches its value", "a: !Join[b]\n");
        row("an unknown directive", "%FOO\n---\n");
        row("an early end", "...\n");
        row("control characters", "# \x1b[0m\na: \"\u0085\u2028\"\n");
        row("a fragment that moves left", "  a: 1\n");
        row("JSON Lines", "{\"a\": 1}\n{\"b\": 2}\n");
        row("the end of a heredoc", "", "EOF\n");
        row("several at once", "a: &b.c [:d]\n\t\n", "e: {f:}\n");
        row("a large map", QString("a: [1]\n").repeated(2'000));
    }

    void oddYamlIsRead()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        const auto found =
            policiesIn(before + "x *.y: {retry_strategy: {max_retries: 7}}\n" + after);
        VERIFY_OK(found);
        QCOMPARE(found->size(), 1);
        QCOMPARE(found->first().name, "x *.y");
        QCOMPARE(found->first().retries, 7);
        QCOMPARE(found->first().source->line, before.count(u'\n') + 1);
    }

    void aCopiedObjectMayKeepItsComma()
    {
        const QString machine = sample("step-functions.json");
        QCOMPARE(briefs(machine.trimmed() + ",\n"), briefs(machine));
    }

    void aliasesBesideAPolicyDoNoHarm()
    {
        const QString route = sample("envoy-route.yaml");
        QCOMPARE(briefs(aliasBomb("[lol]") + route), briefs(route));
        QCOMPARE(briefs("loop: &loop [*loop]\n" + route), briefs(route));
    }
};

QTEST_GUILESS_MAIN(ConfigTest)
#include "config_test.moc"
