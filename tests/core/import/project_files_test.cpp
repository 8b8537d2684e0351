#include "core/codegen/codegen.h"
#include "core/import/import.h"
#include "core/import/project_files.h"
#include "core/policy/policy_json.h"
#include "core/presets/presets.h"
#include "core/presets/settings.h"
#include "core/schedule/schedule.h"
#include "tests/support/support.h"

#include <QDir>
#include <QTemporaryDir>

using namespace retryscope;
using namespace retryscope::test;

// The delays are worked out from each library's source at the tag of that version.
namespace {

/// A repository in a temporary folder, with a folder `app`.
class Project {
public:
    Project()
    {
        QDir(m_folder.path()).mkpath("project/.git");
        QDir(m_folder.path()).mkpath("project/app");
    }

    [[nodiscard]] QString path(const QString& name) const
    {
        return QDir::cleanPath(m_folder.filePath("project/" + name));
    }
    void write(const QString& name, const QString& text) const
    {
        writeAll(path(name), text.toUtf8());
    }
    [[nodiscard]] QString versionsOf(const QString& package) const
    {
        return ProjectFiles(path("app/main")).pinOf(package).values.join(u' ');
    }

private:
    QTemporaryDir m_folder;
};

/// A lock file's name and text.
std::pair<QString, QString> lockFor(const QString& suffix, const QString& name,
                                    const QString& version)
{
    static const QHash<QString, std::pair<QString, QString>> forms{
        {"rb", {"Gemfile.lock", "GEM\n  specs:\n    %1 (%2)\n"}},
        {"py", {"requirements.txt", "%1==%2\n"}},
        {"go", {"go.mod", "require (\n\t%1 v%2\n)\n"}},
        {"rs", {"Cargo.lock", "[[package]]\nname = \"%1\"\nversion = \"%2\"\n"}},
        {"ex", {"mix.lock", R"(%{"%1": {:hex, :%1, "%2", "aa"}})"}},
        {"js", {"package-lock.json", R"({"packages": {"node_modules/%1": { "version": "%2"}}})"}},
        {"yaml", {"composer.lock", R"({"packages": [{"name": "%1", "version": "v%2"}]})"}}};
    return {forms[suffix].first, forms[suffix].second.arg(name, version)};
}

/// The preset and its first three delays, or the reason that there are none.
QString summaryOf(const Site& site)
{
    if (!site.policy)
        return site.reason;
    const Result<Schedule> schedule = computeSchedule(*site.policy);
    if (!schedule)
        return schedule.error().message;
    QStringList words{site.policy->preset};
    for (const Row& row : schedule->rows) {
        const QString least = QString::number(row.delay.min, 'g', 5);
        const QString most = QString::number(row.delay.max, 'g', 5);
        words << (least == most ? least : least + ".." + most);
    }
    if (site.policy->deadline)
        words.insert(1, site.policy->deadlineKind == DeadlineKind::LooksBack ? "back" : "ahead");
    return words.mid(0, 4).join(u' ');
}

/// Adds a row for each version of `package`, with the summary that `code` has under it.
void rows(const char* suffix, const char* package, const QString& code,
          const QList<std::pair<const char*, const char*>>& outcomes)
{
    static int count = 0;
    for (const auto& [version, summary] : outcomes)
        QTest::addRow("%d: %s %s", ++count, package, version)
            << suffix << code << package << version << summary;
}

} // namespace

class ProjectFilesTest : public QObject {
    Q_OBJECT

private slots:
    void readsLockFiles_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("package");
        QTest::addColumn<QString>("versions");
        const auto row = [](const char* file, const char* text, const char* package,
                            const char* versions) {
            QTest::addRow("%s: %s", file, versions) << file << text << package << versions;
        };
        row("Gemfile.lock",
            "    sidekiq-cron (1.9.1)\n      sidekiq (>= 4.2.1)\n    sidekiq (7.2.4)\n\n"
            "DEPENDENCIES\n  sidekiq (~> 7.0)\n",
            "gem:sidekiq", "7.2.4");
        row("gems.locked", "    sidekiq (8.0.0.beta1)\n", "gem:sidekiq", "8.0.0");
        row("Cargo.lock",
            "name = \"backon\"\nversion = \"0.4.4\"\n\nname = \"backon\"\nversion = \"1.5.2\"\n",
            "cargo:backon", "0.4.4 1.5.2");
        row("go.mod", "require a.io/b/v4 v4.6.1 // indirect\nrequire a.io/b v3.0.0\n",
            "go:a.io/b/v4", "4.6.1");
        row("go.mod", "require (\n\ta.io/b v2.2.1+incompatible\n\ta.io/b/v4 v4.3.0\n)\n",
            "go:a.io/b", "2.2.1");
        row("mix.lock",
            R"("oban_web": {:hex, :oban_web, "2.1.0", [{:oban, "~> 2.1"}]},)"
            R"("oban": {:hex, :oban, "2.17.4"})",
            "hex:oban", "2.17.4");
        row("package-lock.json",
            R"("node_modules/@nestjs/bull": { "version": "10.0.1" },)"
            R"("node_modules/bull": { "version": "4.12.0" })",
            "npm:bull", "4.12.0");
        row("package-lock.json", R"("dependencies": { "ky": { "version": "0.33.3" } })", "npm:ky",
            "0.33.3");
        row("pnpm-lock.yaml", "packages:\n  '@smithy/core@3.39.0':\n    resolution: {}\n",
            "npm:@smithy/core", "3.39.0");
        row("pnpm-lock.yaml", "packages:\n  /ky/0.30.0:\n  /sky/2.0.0:\n", "npm:ky", "0.30.0");
        row("yarn.lock", "ky@^1.0.0, ky@^1.1.0:\n  version \"1.1.3\"\n", "npm:ky", "1.1.3");
        row("yarn.lock", "\"ky@npm:^1.0.0\":\n  version: 1.7.2\n", "npm:ky", "1.7.2");
        row("uv.lock", "[[package]]\nname = \"tenacity\"\nversion = \"8.5.0\"\n", "pypi:tenacity",
            "8.5.0");
        row("Pipfile.lock", R"("celery": { "hashes": ["a"], "version": "==5.2.7" })", "pypi:celery",
            "5.2.7");
        row("requirements.txt", "# Google_API_core==1.0\nGoogle_API_core[grpc] == 2.10.2 \\\n",
            "pypi:google-api-core", "2.10.2");
        row("requirements.txt", "celery>=4.4\ncelery==5.*\n", "pypi:celery", "");
        row("pyproject.toml", "dependencies = [\"a\", \"dramatiq[redis]==1.17.0\"]\n",
            "pypi:dramatiq", "1.17.0");
    }

    void readsLockFiles()
    {
        QFETCH(const QString, file);
        QFETCH(QString, text);
        QFETCH(const QString, package);
        QFETCH(const QString, versions);
        const Project project;
        project.write(file, text);
        QCOMPARE(project.versionsOf(package), versions);
        project.write(file, QChar(QChar::ByteOrderMark) + text.replace("\n", "\r\n"));
        QCOMPARE(project.versionsOf(package), versions);
    }

    void takesTheNearestPinInTheRepository()
    {
        const Project project;
        project.write("../requirements.txt", "celery==3.0\n");
        QCOMPARE(project.versionsOf("pypi:celery"), "");
        QVERIFY(QFile::link(project.path("../requirements.txt"), project.path("pyproject.toml")));
        QVERIFY(
            QFile::rename(project.path("pyproject.toml"), project.path("app/requirements.txt")));
        QCOMPARE(project.versionsOf("pypi:celery"), "");
        project.write("requirements.txt", "celery==4.0\n");
        QCOMPARE(project.versionsOf("pypi:celery"), "4.0");
        project.write("app/pyproject.toml", "dependencies = ['celery==5.0']\n");
        QCOMPARE(project.versionsOf("pypi:celery"), "5.0");
    }

    void usesThePinnedRelease_data()
    {
        QTest::addColumn<QString>("suffix");
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("package");
        QTest::addColumn<QString>("version");
        QTest::addColumn<QString>("summary");
        const QString job = "class A\n  include Sidekiq::Job\n  %1\n  def perform; end\nend\n";
        rows("rb", "sidekiq", job.arg("sidekiq_options retry: 5"),
             {{"8.0.0", "sidekiq 15..24 16..35 31..60"},
              {"7.3.9", "sidekiq-7 15..24 16..34 31..58"},
              {"6.2.2", "sidekiq-7 15..24 16..34 31..58"},
              {"6.2.1", "sidekiq-5 15..44 16..74 31..118"},
              {"2.4.0", "Gemfile.lock pins sidekiq 2.4.0, whose retries are not modelled."}});
        rows("rb", "sidekiq", job.arg("sidekiq_retry_in { |count| 60 * count }"),
             {{"7.3.9", "sidekiq-7 15..24 60..78 120..147"}, {"5.2.9", "sidekiq-5 15..44 60 120"}});
        rows("rb", "sidekiq", job.arg("sidekiq_options retry_for: 3600"),
             {{"8.1.0", "sidekiq back 15..24 16..35"},
              {"8.0.9", "Gemfile.lock pins sidekiq 8.0.9, whose retries are not modelled."}});
        rows("rb", "activejob", "class A < ApplicationJob\n  retry_on E, wait: 10\nend\n",
             {{"6.1.0", "activejob 10..11.5 10..11.5 10..11.5"}, {"6.0.6", "activejob 10 10 10"}});
        rows("py", "dramatiq",
             "import dramatiq\n@dramatiq.actor(min_backoff=1000)\ndef f(): send()\n",
             {{"2.0.0", "dramatiq 1..2 2..4 4..8"}, {"1.18.0", "dramatiq-1 0.5..1 1..2 2..4"}});
        rows("py", "tenacity",
             "from tenacity import *\n@retry(wait=wait_random_exponential(min=3))\ndef f(): g()\n",
             {{"9.0.0", "tenacity-random-exponential 3 3 3..4"},
              {"8.5.0", "tenacity-random-exponential 0..3 0..3 0..4"}});
        rows("py", "google-api-core", "from google.api_core.retry import Retry\nRetry(initial=2)\n",
             {{"2.11.0", "google-api-core ahead 0..2 0..4"},
              {"2.10.2", "google-api-core ahead 0..4 0..8"},
              {"1.34.1", "google-api-core ahead 0..2 0..4"},
              {"1.33.2", "google-api-core ahead 0..4 0..8"}});
        rows("py", "celery", "@app.task(autoretry_for=(E,), retry_backoff=0.5)\ndef f(): g()\n",
             {{"5.3.1", "celery 0..1 0..2 0..4"},
              {"5.3.0", "celery 180 180 180"},
              {"4.4.3", "requirements.txt pins celery 4.4.3, whose retries are not modelled."}});
        const QString avast =
            "package a\nimport \"github.com/avast/retry-go%1\"\nfunc f() {\n"
            "retry.Do(g, retry.Attempts(%2), retry.DelayType(retry.BackOffDelay))\n}\n";
        const char* const module = "github.com/avast/retry-go/v4";
        rows("go", module, avast.arg("/v4").arg(5),
             {{"4.7.0", "avast-retry-go 0.1 0.2 0.4"},
              {"4.6.1", "avast-retry-go 0.2 0.4 0.8"},
              {"4.6.0", "avast-retry-go 0.1 0.2 0.4"}});
        rows("go", module, avast.arg("/v4").arg(0),
             {{"4.6.1", "avast-retry-go 0.2 0.4 0.8"}, {"4.6.0", "avast-retry-go 0.2 0.4 0.8"}});
        rows("go", module, avast.arg("").arg(5), {{"4.6.1", "avast-retry-go 0.1 0.2 0.4"}});
        const QString cenkalti = "package a\nimport \"github.com/cenkalti/backoff%1\"\n"
                                 "func f() { backoff.Retry(g, backoff.NewExponentialBackOff()) }\n";
        rows("go", "github.com/cenkalti/backoff", cenkalti.arg(""),
             {{"2.2.1+incompatible", "cenkalti-backoff-v4 back 0.25..0.75 0.375..1.125"}});
        rows("go", "github.com/cenk/backoff", cenkalti.arg("").replace("cenkalti", "cenk"),
             {{"2.2.1+incompatible", "cenkalti-backoff-v4 back 0.25..0.75 0.375..1.125"}});
        rows("go", "github.com/cenkalti/backoff", cenkalti.arg("/v4"),
             {{"2.2.1+incompatible", "cenkalti-backoff-v4 ahead 0.25..0.75 0.375..1.125"}});
        rows("rs", "retry-policies",
             "use reqwest_retry::policies::ExponentialBackoff;\n"
             "fn f() { let p = ExponentialBackoff::builder().build_with_max_retries(3); }\n",
             {{"0.2.0", "reqwest-retry 0..1 0..2 0..4"},
              {"0.1.2", "reqwest-retry 0..3 0..9 0..27"}});
        rows("rs", "backon",
             "use backon::ExponentialBuilder;\n"
             "fn f() { g.retry(ExponentialBuilder::default().with_jitter()); }\n",
             {{"1.4.1", "backon 1..2 2..4 4..8"}, {"1.4.0", "backon 1..2 2..3 4..5"}});
        const QString crate =
            "use retry::{delay::*, retry};\n"
            "fn f() { retry(%1::from_millis(2500).map(jitter).take(2), || g()); }\n";
        rows("rs", "retry", crate.arg("Exponential"),
             {{"2.2.0", "rust-retry 0..2.5 0..5"},
              {"1.3.1", "Cargo.lock pins retry 1.3.1, whose retries are not modelled."}});
        // Whole seconds are rounded up apart from the rest.
        rows("rs", "retry", crate.arg("Fixed"), {{"2.1.0", "rust-retry 1..2.5 1..2.5"}});
        const QString worker = "defmodule A do\n  use Oban.Worker, max_attempts: 4\n  %1\nend\n";
        rows("ex", "oban", worker.arg(""),
             {{"2.15.0", "oban 17..18 19..20 23..25"},
              {"2.14.2", "oban 16..18 18..20 21..25"},
              {"2.7.2", "oban 15..18 17..20 20..25"},
              {"2.1.0", "oban 17 19 23"},
              {"1.2.0", "oban 17 19 23"}});
        rows("ex", "oban", worker.arg("def backoff(job), do: 5 * job.attempt"),
             {{"2.7.2", "oban 5 10 15"}});
        rows("js", "ky", "import ky from 'ky';\nky.get(url, {retry: 3});\n",
             {{"1.2.0", "ky 0.3 0.6 1.2"}, {"1.1.3", "ky 0.3 0.6"}});
        rows("js", "ky", "import ky from 'ky';\nky.get(url, {retry: {limit: config.most}});\n",
             {{"1.1.3", "package-lock.json pins ky 1.1.3, whose retries are not modelled."}});
        rows("js", "p-retry", "import pRetry from 'p-retry';\npRetry(run, {maxRetryTime: 2500});\n",
             {{"7.0.0", "p-retry back 1 1.5"}, {"6.2.1", "p-retry back 1 2"}});
        rows("js", "@smithy/core",
             "import {S3} from '@aws-sdk/client-s3';\nnew S3({region, maxAttempts: 4});\n",
             {{"3.40.0", "aws-sdk 0..0.05 0..0.1 0..0.2"},
              {"3.39.0", "aws-sdk 0..0.1 0..0.2 0..0.4"}});
        const QString queue =
            "queue.add('a', data, {attempts: 4, backoff: {type: 'exponential', delay: 1000}});\n";
        rows("js", "bullmq", queue, {{"3.4.1", "bullmq 1 2 4"}, {"3.4.0", "bullmq 1 3 7"}});
        rows("js", "bull", queue, {{"4.15.0", "bull 1 3 7"}});
        rows(
            "yaml", "symfony/messenger",
            "framework:\n  messenger:\n    transports:\n      async:\n        retry_strategy:\n"
            "          max_retries: 2\n",
            {{"7.1.0", "symfony-messenger 0.9..1.1 1.8..2.2"}, {"6.4.8", "symfony-messenger 1 2"}});
    }

    void usesThePinnedRelease()
    {
        QFETCH(const QString, suffix);
        QFETCH(const QString, code);
        QFETCH(const QString, package);
        QFETCH(const QString, version);
        const Project project;
        const auto [name, text] = lockFor(suffix, package, version);
        project.write(name, text);
        const Result<QList<Site>> sites = findSites(code, project.path("app/main." + suffix));
        VERIFY_OK(sites);
        QCOMPARE(sites->size(), 1);
        QTEST(summaryOf(sites->first()), "summary");
    }

    void takesTheProjectsRetryLimit_data()
    {
        QTest::addColumn<QString>("config");
        QTest::addColumn<QString>("initializer");
        QTest::addColumn<QString>("options");
        QTest::addColumn<int>("retries"); // -1 if it is asked for.
        const auto row = [](const char* name, const char* config, const char* initializer,
                            const char* options, int retries) {
            QTest::newRow(name) << config << initializer << options << retries;
        };
        const char* const nine = ":timeout: 4\n:max_retries: 9 # two hours\n";
        const char* const three = "Sidekiq.default_job_options = {\n  'retry' => 3\n}\n";
        row("neither", "# :max_retries: 2\n", "# config[:max_retries] = 2\n", "queue: :a", 25);
        row("the config", nine, "", "queue: :a", 9);
        row("the job's own", nine, three, "retry: 5", 5);
        row("a job that does not retry", nine, three, "retry: false", 0);
        row("default options", nine, three, "queue: :a", 3);
        row("true passes over default options", nine, three, "retry: true", 9);
        row("default options of true", nine, "Sidekiq.default_job_options = {retry: true}",
            "queue: :a", 9);
        row("the server's block", nine, "Sidekiq.configure_server { |c| c[:max_retries] = 7 }",
            "queue: :a", 7);
        row("a template", ":max_retries: <%= ENV['N'] %>\n", "", "queue: :a", -1);
        row("environments", "staging:\n  max_retries: 1\nproduction:\n  max_retries: 9\n", "",
            "queue: :a", -1);
    }

    void takesTheProjectsRetryLimit()
    {
        QFETCH(const QString, config);
        QFETCH(const QString, initializer);
        QFETCH(const QString, options);
        const Project project;
        QVERIFY(QDir().mkpath(project.path("config/initializers")));
        project.write("config/sidekiq.yml", config);
        project.write("config/initializers/sidekiq.rb", initializer);
        const Result<QList<Site>> sites =
            findSites("class A\n  include Sidekiq::Job\n  sidekiq_options " + options + "\nend\n",
                      project.path("app/a.rb"));
        VERIFY_OK(sites);
        const Site& site = sites->first();
        QTEST(site.missing.isEmpty() ? site.policy.value().retries.value() : -1, "retries");
    }

    void writesTheCallOfThePinnedRelease()
    {
        const Project project;
        project.write("Gemfile.lock", "    sidekiq (7.3.9)\n");
        Policy policy =
            findSites("class A\n  include Sidekiq::Job\nend\n", project.path("app/a.rb"))
                ->first()
                .policy.value();
        policy.retries = 9;
        const Result<QString> code = policyCode(policy, "ruby");
        VERIFY_OK(code);
        QVERIFY2(code->contains("sidekiq_options retry: 9"), qPrintable(*code));
    }

    void keepsThePinnedReleaseThroughChangesAndSaving()
    {
        const Project project;
        project.write("go.mod", "require github.com/avast/retry-go/v4 v4.6.1\n");
        const Result<QList<Site>> sites = findSites(
            "package a\nimport \"github.com/avast/retry-go/v4\"\nfunc f() { retry.Do(g) }\n",
            project.path("app/a.go"));
        const Result<Policy> fixed =
            applySetting(sites->first().policy.value(), "DelayType", "FixedDelay");
        VERIFY_OK(fixed);
        QCOMPARE(fixed->formula, "min(cap, base)");
        const Result<Policy> saved = policyFromJson(toJson(*fixed));
        VERIFY_OK(saved);
        const Result<Policy> doubling = applySetting(*saved, "DelayType", "BackOffDelay");
        VERIFY_OK(doubling);
        // That release starts at twice Delay.
        QCOMPARE(doubling->formula, "min(cap, base * 2**n)");
        QVERIFY(librarySettings(*doubling).contains(LibrarySetting{"Attempts", "10"}));
        QVERIFY(librarySettings(*doubling).contains(LibrarySetting{"Delay", "0.1s"}));
        QVERIFY(policyCode(*doubling, "go")->contains("retry.DelayType(retry.BackOffDelay)"));
    }

    void saysThatAnEditedFormulaTakesNoOtherVariant()
    {
        Policy policy = findPreset("avast-retry-go")->policy;
        policy.formula = "base * n";
        const Result<Policy> fixed = applySetting(policy, "DelayType", "FixedDelay");
        VERIFY_OK(fixed);
        QCOMPARE(fixed->remarks.last().code, "no-effect");
    }

    void saysWhichReleaseItTook()
    {
        const Project project;
        const QString code = "import ky from 'ky';\nky.get(url, {retry: 3});\n";
        project.write("yarn.lock", "ky@^1.0.0:\n  version \"1.1.3\"\n");
        QVERIFY(
            findSites(code, project.path("app/main.js"))
                ->first()
                .policy.value()
                .remarks.contains(Remark{
                    "from-project", "These are the retries of ky 1.1.3, which yarn.lock pins."}));
        // Its `retry` counts the first attempt too, so today's settings would mislead.
        QCOMPARE(settingsText(findSites(code, project.path("app/main.js"))->first().policy.value()),
                 "");
        project.write("yarn.lock",
                      "ky@^1.0.0:\n  version \"1.1.3\"\nky@^1.7.0:\n  version \"1.7.2\"\n");
        QCOMPARE(findSites(code, project.path("app/main.js"))->first().reason,
                 "yarn.lock pins several versions of ky, which wait differently: 1.1.3, 1.7.2.");
    }
};

QTEST_GUILESS_MAIN(ProjectFilesTest)
#include "project_files_test.moc"
