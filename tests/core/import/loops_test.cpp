#include "core/import/source/loops.h"
#include "core/import/source/read_source.h"
#include "core/schedule/schedule.h"
#include "tests/support/sites.h"

#include <QElapsedTimer>
#include <QFile>
#include <QTest>

using namespace retryscope;
using namespace retryscope::test;

namespace {

const code::Language& languageCalled(const QString& id)
{
    return *std::ranges::find(code::languages(), id, &code::Language::id);
}

QList<Site> sitesIn(const QString& language, const QString& text)
{
    return findLoops(*SourceFile::parse(text, languageCalled(language)));
}

const code::Tree& lastCallArgument(const SourceFile& file)
{
    const auto isUse = [](const code::Tree* node) {
        return node->kind == code::Kind::Call && node->children[0].text == "use";
    };
    return (*std::ranges::find_if(file.nodes(), isUse))->children.back();
}

} // namespace

class LoopsTest : public QObject {
    Q_OBJECT

private slots:
    void reads_data()
    {
        for (const char* column : {"language", "text", "expected"})
            QTest::addColumn<QString>(column);
        QFile file(SOURCE_DIR "/tests/data/loops.txt");
        QVERIFY(file.open(QIODevice::ReadOnly));
        for (const QString& block : QString::fromUtf8(file.readAll()).split("\n=== ").mid(1)) {
            const QStringList heading = block.section(u'\n', 0, 0).split(" | ");
            QStringList languages{heading[0]};
            if (heading[0] == u"javascript")
                languages << "typescript";
            for (const QString& language : std::as_const(languages))
                QTest::newRow(qPrintable(language + ' ' + heading[1]))
                    << language << block.section(u'\n', 1) + '\n'
                    << heading[2];
        }
    }

    void reads()
    {
        QFETCH(QString, language);
        QFETCH(QString, text);
        QFETCH(QString, expected);
        QStringList found;
        QStringList details;
        for (const Site& site : sitesIn(language, text)) {
            found << described(site);
            details << (site.policy ? site.policy->formula : site.reason);
        }
        const QString actual = found.isEmpty() ? "none" : found.join("; ");
        QVERIFY2(actual == expected,
                 qPrintable(actual + " ≠ " + expected + " — " + details.join(" | ")));
        QVERIFY(found.isEmpty() || mayHoldLoop(text.toUtf8(), languageCalled(language)));
    }

    void aDefaultThatOtherFilesMayReplaceIsNamed()
    {
        const QString helper = "async function run(job, { retries } = { retries: 30 }, tries = 0) {"
                               "  try { return await job(); } catch (e) {"
                               "    if (retries <= 0) throw e;"
                               "    await sleep(500);"
                               "    return run(job, { retries: retries - 1 }, tries + 1); } }";
        const QList<Site> sites = sitesIn("javascript", helper);
        QCOMPARE(sites.size(), 1);
        QCOMPARE(sites[0].policy->retries, 30);
        QCOMPARE(sites[0].policy->remarks.size(), 1);
        QVERIFY(sites[0].policy->remarks[0].message.startsWith("“retries” can be set outside"));
    }

    void aRubyLocalCannotBeSetOutside()
    {
        const QString method = "def pull\n  tries ||= 0\n  get\nrescue IOError\n"
                               "  raise if (tries += 1) > 3\n  sleep 2\n  retry\nend\n";
        const QList<Site> sites = sitesIn("ruby", method);
        QCOMPARE(sites.size(), 1);
        QCOMPARE(sites[0].policy->retries, 3);
        QCOMPARE(sites[0].policy->remarks.size(), 0);
    }

    void aTimeoutOfOnlyAPartOfTheAttemptIsNotItsOwn_data()
    {
        QTest::addColumn<QString>("attempt");
        QTest::newRow("a step after the request")
            << "await http.GetAsync(url); shell.Run(tar, timeout: TimeSpan.FromSeconds(30));";
        QTest::newRow("a call that retries in turn")
            << "await agent.PingAsync(timeoutMs: 500, retry: 10);";
    }

    void aTimeoutOfOnlyAPartOfTheAttemptIsNotItsOwn()
    {
        QFETCH(const QString, attempt);
        const QList<Site> sites = sitesIn(
            "csharp", "class A { async Task F() { for (int i = 0; i < 3; i++) { try {" + attempt +
                          "break; } catch (Exception) { await Task.Delay(1000); } } } }");
        QVERIFY(sites.size() == 1 && sites[0].policy && !sites[0].policy->timeout);
        QVERIFY(sites[0].policy->remarks.value(0).message.contains("timeout"));
    }

    void aLimitThatThePolicyLacksIsNamed_data()
    {
        for (const char* column : {"language", "text", "remark"})
            QTest::addColumn<QString>(column);
        QTest::newRow("a context that only the attempts heed")
            << "go"
            << "func pull() { ctx, _ := context.WithTimeout(base, 3*time.Second)\n"
               "for i := 0; i < 9; i++ { if err := fetch(ctx); err == nil { return }\n"
               "time.Sleep(time.Second) } }"
            << "share one time limit";
        QTest::newRow("a helper of the file that is named for a timeout")
            << "ruby"
            << "def with_timeout(limit)\n @limit = limit\n yield\nend\n"
               "def pull(limit)\n tries = 0\n begin\n with_timeout(limit) { read_stream }\n"
               "rescue IOError\n tries += 1\n sleep 1\n retry if tries < 3\n end\nend"
            << "a timeout whose length";
        const QString loop =
            "for (let i = 0; i < this.maxRetries; i++) {"
            " try { return await fetch(url, { signal }); } catch (e) { await sleep(9e3); } }";
        const QString client =
            "class Client { maxRetries = 3; async get() { %1\n" + loop + "\n} }\n";
        QTest::newRow("a signal that all attempts share")
            << "javascript" << client.arg("const signal = AbortSignal.timeout(1e4);")
            << "share one time limit";
        QTest::newRow("a subclass's own limit")
            << "javascript" << client.arg("") + "class Patient extends Client { maxRetries = 6; }"
            << "“maxRetries” is given another value";
        QTest::newRow("a subclass's own delay, at the end of a long loop")
            << "javascript"
            << "class Client { maxDelay = 3000; async get() {\n"
               "for (let i = 0; i < 4; i++) { const size = 1;\n" +
                   QString("console.log(size);\n").repeated(70) +
                   "try { return await fetch(url); } catch (e) { await sleep(this.maxDelay); }\n"
                   "} } }\nclass Patient extends Client { maxDelay = 6000; }"
            << "“maxDelay” is given another value";
        QTest::newRow("a limit that is set afterwards")
            << "javascript" << client.arg("") + "function make(c) { c.maxRetries = 6; }"
            << "“maxRetries” is given another value";
        QTest::newRow("a global that a function sets")
            << "javascript"
            << "let maxRetries = 3;\nfunction set(n) { maxRetries = n; }\nasync function get() "
               "{\n" +
                   QString(loop).remove("this.") + "\n}"
            << "“maxRetries” is given another value";
        QTest::newRow("an entry that is merged in")
            << "javascript"
            << "const config = { maxRetries: 3 };\nObject.assign(config, { maxRetries: 6 });\n"
               "async function get() {\n" +
                   QString(loop).replace("this.", "config.") + "\n}"
            << "“maxRetries” is given another value";
        const QString python = "SETTINGS = {'max_tries': 30}\ndef get():\n %1\n"
                               " for attempt in range(SETTINGS['max_tries']):\n  try:\n"
                               "   return fetch()\n  except IOError:\n   time.sleep(2)\n";
        QTest::newRow("entries that are loaded over the defaults")
            << "python" << python.arg("pass") + "SETTINGS.update(load())"
            << "“max_tries” is given another value";
        QTest::newRow("an alarm") << "python" << python.arg("signal.alarm(10)")
                                  << "can end its attempts sooner";
        QTest::newRow("a promise that is returned from the try")
            << "javascript" << client.arg("").replace("return await", "return") << "is not awaited";
        QTest::newRow("a caller's race")
            << "javascript"
            << "async function get() {\nwhile (true) { try { return await db.open(); } catch (e) {"
               " await sleep(1000); } }\n}\nawait Promise.race([get(), rejectIn(2e4)]);"
            << "can end its attempts sooner";
        QTest::newRow("a timeout that grows")
            << "python"
            << "def get():\n timeout = 5\n for attempt in range(3):\n  try:\n"
               "   return requests.get(url, timeout=timeout)\n  except IOError:\n"
               "   timeout *= 2\n   time.sleep(1)\n"
            << "a timeout whose length";
        QTest::newRow("a failure that is not counted")
            << "python"
            << "def get():\n retries = 0\n while retries < 3:\n  try:\n   r = requests.get(url)\n"
               "   if r.status_code == 200:\n    return r\n   retries += 1\n"
               "  except IOError:\n   pass\n  time.sleep(5)\n"
            << "Only some failures count";
        QTest::newRow("a timeout around a library's call")
            << "rust"
            << "use backon::{ExponentialBuilder, Retryable};\nasync fn f() {"
               " timeout(Duration::from_secs(4), send.retry(ExponentialBuilder::default())).await; "
               "}"
            << "can end its attempts sooner";
        QTest::newRow("a token beside a library's call")
            << "csharp"
            << "using Polly;\nclass A { async Task F() {\nvar cts = new "
               "CancellationTokenSource(5000);\n"
               "await Policy.Handle<Exception>().RetryAsync(9).ExecuteAsync(Send, cts.Token);\n} }"
            << "can end its attempts sooner";
        QTest::newRow("Failsafe's timeout")
            << "java"
            << "import dev.failsafe.*;\nclass A { void f() {\nvar p = "
               "RetryPolicy.builder().build();\n"
               "Failsafe.with(p, Timeout.of(Duration.ofSeconds(5))).run(this::send);\n} }"
            << "can end its attempts sooner";
    }

    void aLimitThatThePolicyLacksIsNamed()
    {
        QFETCH(QString, language);
        QFETCH(QString, text);
        QFETCH(QString, remark);
        const QList<Site> sites = *findSourceSites(text, languageCalled(language));
        QVERIFY(sites.size() == 1 && sites[0].policy);
        QVERIFY(std::ranges::any_of(sites[0].policy->remarks, [&](const Remark& each) {
            return each.message.contains(remark);
        }));
    }

    void aLimitFromFurtherOffIsNamed_data()
    {
        for (const char* column : {"language", "text"})
            QTest::addColumn<QString>(column);
        QTest::addColumn<int>("line");
        QTest::newRow("a caller that blocks for a time")
            << "java"
            << "import reactor.util.retry.Retry;\nclass A {\n"
               "void stop() { cleanUp().block(Duration.ofMinutes(1)); }\n"
               "Mono<Void> cleanUp() {\n"
               "return delete().retryWhen(Retry.backoff(10, Duration.ofMillis(100))); } }"
            << 3;
        QTest::newRow("a context of the function around a closure")
            << "go"
            << "import \"k8s.io/apimachinery/pkg/util/wait\"\nfunc watch(most time.Duration) {\n"
               "ctx, _ := context.WithTimeout(base, most)\nrun(func() {\n"
               "wait.ExponentialBackoffWithContext(ctx, wait.Backoff{Duration: time.Second, "
               "Steps: 5}, remove)\n})\n}"
            << 3;
        QTest::newRow("a context from two callers up")
            << "go"
            << "func main() {\nctx, _ := context.WithTimeout(base, time.Minute)\nstart(ctx)\n}\n"
               "func start(ctx context.Context) { pull(ctx) }\nfunc pull(ctx context.Context) {\n"
               "for i := 0; i < 9; i++ { if err := fetch(ctx); err == nil { return }\n"
               "time.Sleep(time.Second) } }"
            << 2;
    }

    void aLimitFromFurtherOffIsNamed()
    {
        QFETCH(QString, language);
        QFETCH(QString, text);
        const QList<Site> sites = *findSourceSites(text, languageCalled(language));
        QVERIFY(sites.size() == 1 && sites[0].policy);
        const Remark remark = sites[0].policy->remarks.value(0);
        QVERIFY(remark.message.contains("can end its attempts sooner"));
        QTEST(remark.line, "line");
    }

    void anInnerRetrysTimeoutIsNotTheOuterLoops()
    {
        const QList<Site> sites = sitesIn(
            "ruby", "def http = Net::HTTP.start(host, read_timeout: 60)\n"
                    "def send_with_retry(client, tries = 0)\n client.get(path)\nrescue IOError\n"
                    " raise if (tries += 1) > 10\n sleep 5\n retry\nend\n"
                    "def token\n 5.times do |attempt|\n  response = send_with_retry(http)\n"
                    "  break if response.success?\n  sleep 2\n end\nend\n");
        QVERIFY(sites.size() == 2 && sites[1].policy);
        QCOMPARE(sites[1].policy->retries, 4);
        QVERIFY(!sites[1].policy->timeout);
    }

    void namesWhatThePolicyLeavesOut_data()
    {
        QTest::addColumn<QString>("handler");
        QTest::addColumn<QString>("remark");
        QTest::newRow("only throttling is retried")
            << "raise if tries > 3 || e.status != 429; sleep 5; retry"
            << "HTTP 429";
        QTest::newRow("only a rate limit is retried")
            << "raise if tries > 3 || !e.rate_limited; sleep 5; retry"
            << "HTTP 429";
        QTest::newRow("only some failures wait")
            << "raise if tries > 3; sleep 5 if throttled?(e); retry"
            << "retried at once";
        QTest::newRow("one rare failure does not wait")
            << "raise if tries > 3; retry if e.is_a?(Stale); sleep 5; retry"
            << "retried at once";
        QTest::newRow("only some failures are limited")
            << "raise if e.is_a?(NotFound) && tries > 3; sleep 5; retry"
            << "a limit of its own";
    }

    void namesWhatThePolicyLeavesOut()
    {
        QFETCH(QString, handler);
        QFETCH(QString, remark);
        const QList<Site> sites =
            sitesIn("ruby", "def call\n tries ||= 0\n client.send\nrescue => e\n tries += 1\n" +
                                handler + "\nend\n");
        QCOMPARE(sites.size(), 1);
        QVERIFY(sites[0].policy);
        QCOMPARE(sites[0].policy->remarks.size(), 1);
        QVERIFY2(sites[0].policy->remarks[0].message.contains(remark),
                 qPrintable(sites[0].policy->remarks[0].message));
    }

    void namesAnAttemptThatKeepsItsFailure_data()
    {
        QTest::addColumn<QString>("helper");
        QTest::addColumn<QString>("attempt");
        QTest::addColumn<bool>("swallows");
        const QString keeps = "try { await api.post(x); } catch (e) { console.error(e); }";
        QTest::newRow("it only logs") << keeps << "await push(x); return;" << true;
        QTest::newRow("its result is returned") << keeps << "return await push(x);" << true;
        QTest::newRow("its result is tested") << keeps << "if (await push(x)) return;" << false;
        QTest::newRow("another call can fail")
            << keeps << "await db.open(); await push(x); return;" << false;
        QTest::newRow("it throws again")
            << "try { await api.post(x); } catch (e) { console.error(e); throw e; }"
            << "await push(x); return;" << false;
        QTest::newRow("its promise escapes the try")
            << "try { return api.post(x); } catch (e) { console.error(e); }"
            << "await push(x); return;" << false;
    }

    void namesAnAttemptThatKeepsItsFailure()
    {
        QFETCH(QString, helper);
        QFETCH(QString, attempt);
        QFETCH(bool, swallows);
        const QString text = "async function push(x) { %1 }\n"
                             "async function save(x) { for (let tries = 0; tries < 3; tries++) {"
                             "  try { %2 } catch (e) { await sleep(500); } } }";
        const QList<Site> sites = sitesIn("javascript", text.arg(helper, attempt));
        QCOMPARE(sites.size(), 1);
        QVERIFY(sites[0].policy);
        QCOMPARE(std::ranges::count(sites[0].policy->remarks, swallowsFailures, &Remark::code),
                 swallows ? 1 : 0);
    }

    void joinsALoopAndItsBackoffObject_data()
    {
        for (const char* column : {"language", "text", "expected"})
            QTest::addColumn<QString>(column);
        const auto go = [](const char* version, const char* setUp, const char* onFailure) {
            return QString(R"(package p
import "github.com/cenkalti/backoff/%1"
func dial() {
	b := backoff.NewExponentialBackOff()
	b.InitialInterval, b.RandomizationFactor, b.Multiplier = time.Second, 0, 2
	%2
	for {
		if err := connect(); err == nil { return }
		%3
	}
})")
                .arg(version, setUp, onFailure);
        };
        const char* plain = "time.Sleep(b.NextBackOff())";
        const char* obeys = "d := b.NextBackOff(); if d == backoff.Stop { return }; time.Sleep(d)";
        QTest::newRow("v5 never runs out")
            << "go" << go("v5", "", plain) << "unlimited: 1 2 4 8 16";
        QTest::newRow("v4 runs out")
            << "go" << go("v4", "", obeys) << "unlimited: 1 2 4 8 16 ahead 900";
        QTest::newRow("v4 is told never to")
            << "go" << go("v4", "b.MaxElapsedTime = 0", plain) << "unlimited: 1 2 4 8 16";
        // After 15 minutes this loop spins, as Stop is a negative delay.
        QTest::newRow("v4's end is ignored") << "go" << go("v4", "", plain) << "unread";
        QTest::newRow("the loop has the limit")
            << "go"
            << go("v5", "tries := 0",
                  "tries++; if tries > 2 { return }; time.Sleep(b.NextBackOff())")
            << "2: 1 2";
        QTest::newRow("the delay is scaled")
            << "go" << go("v5", "", "time.Sleep(2 * b.NextBackOff())") << "unread";
        QTest::newRow("each failure resets it")
            << "go" << go("v5", "", "b.Reset(); time.Sleep(b.NextBackOff())") << "unread";
        QTest::newRow("the object counts the attempts") << "go"
                                                        << R"(package p
import "github.com/jpillora/backoff"
func dial() {
	b := &backoff.Backoff{Min: time.Second, Max: 6 * time.Second, Factor: 3, Jitter: true}
	for {
		if err := connect(); err == nil { return }
		d := b.Duration()
		if b.Attempt() > 3 { return }
		time.Sleep(d)
	}
})"
                                                        << "3: 1 1..3 1..6";
        QTest::newRow("an iterator of delays") << "rust"
                                               << R"(use tokio_retry::strategy::ExponentialBackoff;
async fn dial() -> Result<()> {
    let mut backoff = ExponentialBackoff::from_millis(2).factor(125).take(3);
    loop {
        let Err(error) = connect().await else { return Ok(()) };
        let Some(delay) = error.can_retry().then(|| backoff.next()).flatten() else { return Err(error) };
        sleep(delay).await;
    }
})"
                                               << "3: 0.25 0.5 1";
    }

    void joinsALoopAndItsBackoffObject()
    {
        QFETCH(QString, language);
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const QList<Site> sites = *findSourceSites(text, languageCalled(language));
        QCOMPARE(sites.size(), 1);
        QCOMPARE(described(sites[0]), expected);
    }

    void aJobsTimeoutIsNamedOnTheRetriesInsideIt()
    {
        const QString job = "<?php class Pull %1 {\n"
                            "  public $timeout = 30;\n"
                            "  function handle() { retry(3, fn () => pull(), 1000); } }";
        const auto remarksOf = [&](const char* base) {
            return findSourceSites(job.arg(base), languageCalled("php"))->last().policy->remarks;
        };
        QCOMPARE(remarksOf("implements ShouldQueue").value(0).line, 2);
        QVERIFY(remarksOf("").isEmpty());
    }

    void listsEachSiteOnce_data()
    {
        QTest::addColumn<QString>("language");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QStringList>("expected"); // Each site's preset, or a part of its reason.
        QTest::newRow("a loop that drives a library") << "go"
                                                      << R"(package p
import "github.com/cenkalti/backoff/v4"
func dial() {
	b := backoff.NewExponentialBackOff()
	for { if err := connect(); err == nil { return }; time.Sleep(b.NextBackOff()) }
})" << QStringList{"“NextBackOff” on line 5"};
        QTest::newRow("a known library is no outside helper")
            << "javascript"
            << "import pRetry from 'p-retry';\npRetry(() => get(), {retries: 2});"
            << QStringList{"p-retry"};
        QTest::newRow("another library's retries inside a known one's")
            << "python"
            << "from retry import retry\n@retry(tries=5)\ndef find():\n"
               " return connect(KazooRetry(max_tries=10))\n"
            << QStringList{"retry", "“KazooRetry”"};
        QTest::newRow("a library without a preset")
            << "go"
            << "func f() { again.NewRetrier(again.Limit(7)).Do(func() error { return g() }) }"
            << QStringList{"no preset"};
        QTest::newRow("a helper from another file")
            << "csharp"
            << "class A { void F() { Tolerance.Retry(3, () => Copy()); } }"
            << QStringList{"Tolerance.Retry"};
        QTest::newRow("a decorator from another file")
            << "python"
            << "from .util import retry_on_busy\n@retry_on_busy\ndef f(): pass\n"
            << QStringList{"retry_on_busy"};
        QTest::newRow("a base class from another file")
            << "java"
            << "class A { T f() { return new RetryableCallable<T>() { T once() { return g(); } "
               "}.call(); } }"
            << QStringList{"RetryableCallable"};
        QTest::newRow("a package of the project")
            << "go"
            << "func f() { retry.WithNotify(ctx, func() error { return g() }, b, n) }"
            << QStringList{"retry.WithNotify"};
        QTest::newRow("a rule of a library without a preset")
            << "java"
            << "class A { Rule f() { return new RetryRuleFixedInterval(10, 6); } }"
            << QStringList{"RetryRuleFixedInterval"};
        QTest::newRow("a call that is given a retry limit")
            << "javascript"
            << "await processAll(items, send, { concurrency: 4, maxRetries: 3 });"
            << QStringList{"processAll"};
        QTest::newRow("a hook is no helper")
            << "javascript"
            << "client.onRetry(() => count()); retryButton.on('click', () => go());"
            << QStringList();
    }

    void listsEachSiteOnce()
    {
        QFETCH(QString, language);
        QFETCH(QString, text);
        QFETCH(QStringList, expected);
        const QList<Site> sites = *findSourceSites(text, languageCalled(language));
        QCOMPARE(sites.size(), expected.size());
        for (qsizetype i = 0; i < sites.size(); ++i) {
            const QString found = sites[i].policy ? sites[i].policy->preset : sites[i].reason;
            QVERIFY2(found.contains(expected[i]), qPrintable(found));
            QVERIFY(mayHoldSourceSite(text.toUtf8(), languageCalled(language)));
        }
    }

    void namesConstantsAndFindsClosedForms()
    {
        const QList<Site> sites =
            sitesIn("python", "BASE = 0.5\n"
                              "CAP = 8\n"
                              "class Client:\n"
                              "    def get(self):\n"
                              "        delay = BASE\n"
                              "        for _ in range(6):\n"
                              "            try:\n"
                              "                return fetch()\n"
                              "            except OSError:\n"
                              "                time.sleep(delay)\n"
                              "                delay = min(delay * 2, CAP)\n");
        QCOMPARE(sites.size(), 1);
        QCOMPARE(sites[0].policy->formula, "min(BASE * 2**(n - 1), CAP)");
        QCOMPARE(sites[0].policy->parameter("CAP")->value, 8);
        QCOMPARE(sites[0].source, (Source{{}, "Client#get", 6, 11}));
        QCOMPARE(sites[0].evidence, (QList<int>{1, 2, 5, 6, 8, 10}));
    }

    void marksTheTestThatEndsTheRetries()
    {
        const QList<Site> sites = sitesIn("python", "for attempt in range(9):\n"
                                                    "    try:\n"
                                                    "        return fetch()\n"
                                                    "    except OSError:\n"
                                                    "        if attempt == 1:\n"
                                                    "            raise\n"
                                                    "        time.sleep(2)\n");
        QCOMPARE(sites.size(), 1);
        QCOMPARE(sites[0].policy->retries, 1);
        QCOMPARE(sites[0].evidence, (QList<int>{1, 3, 5, 7}));
    }

    void findsConstants()
    {
        const SourceFile go = *SourceFile::parse("package p\nconst unit = 250 * time.Millisecond\n"
                                                 "func f(k int) { use(time.Duration(k) * unit) }\n"
                                                 "func main() { f(6) }\n",
                                                 languageCalled("go"));
        QCOMPARE(go.constantOf(lastCallArgument(go)).kind, Constant::Kind::Duration);
        QCOMPARE(go.constantOf(lastCallArgument(go)).value, 1.5);
        const SourceFile python =
            *SourceFile::parse("use(2 * settings.TRIES)\n", languageCalled("python"));
        QCOMPARE(python.constantOf(lastCallArgument(python)).missing,
                 QStringList{"settings.TRIES"});
    }

    void readsACallback()
    {
        const SourceFile file =
            *SourceFile::parse("const STEP = 300;\nuse((count, error) => count * STEP);\n",
                               languageCalled("javascript"));
        const Result<Policy> policy = file.delayOf(lastCallArgument(file), {{{"0", 1}}, 1e-3});
        QVERIFY(policy);
        QCOMPARE(computeSchedule(*policy)->rows[2].delay.avg, 0.9);
    }

    void rejectsAFileWithoutClues()
    {
        QVERIFY(!mayHoldLoop("for (const e of map.entries()) await f(e); // a delay",
                             languageCalled("javascript")));
    }

    void survives_data()
    {
        QTest::addColumn<QString>("text");
        const QString loop =
            "for (let i = 0; i < 3; i++) { if (await f()) return; await sleep(%1); }\n";
        QString doubling = "const a0 = 1;\n";
        QString helpers = "function delay0(x) { return x; }\n";
        for (int i = 1; i < 3000; ++i) {
            doubling += QString("const a%1 = a%2 + a%2;\n").arg(i).arg(i - 1);
            helpers += QString("function delay%1(x) { return delay%2(x) + delay%2(x); }\n")
                           .arg(i)
                           .arg(i - 1);
        }
        QTest::newRow("nested loops")
            << QString("while (retries--) { await sleep(1); ").repeated(3000) +
                   QString("}").repeated(3000);
        QTest::newRow("nested brackets")
            << loop.arg(QString("(1 + ").repeated(5000) + "1" + QString(")").repeated(5000));
        QTest::newRow("many branches")
            << "while (retries--) {" +
                   QString("if (await f(g())) x = 1; if (retries > y) continue;").repeated(500) +
                   "await sleep(1); }";
        QTest::newRow("many loops") << loop.arg(5).repeated(3000);
        QTest::newRow("a chain of constants")
            << doubling + "async function g() {" + loop.arg("a2999") + "}";
        QTest::newRow("a chain of helpers") << helpers + loop.arg("delay2999(i)");
        QTest::newRow("constants in a circle")
            << "const a = b, b = a; async function g() {" + loop.arg("a") + "}";
    }

    void survives()
    {
        QFETCH(QString, text);
        QElapsedTimer clock;
        clock.start();
        for (const Site& site : sitesIn("javascript", text))
            QVERIFY(site.policy || !site.reason.isEmpty());
        QVERIFY(clock.elapsed() < 120'000);
    }
};

QTEST_GUILESS_MAIN(LoopsTest)
#include "loops_test.moc"
