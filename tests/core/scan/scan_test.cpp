#include "core/import/import.h"
#include "core/scan/scan.h"
#include "tests/support/support.h"

#include <QDir>
#include <QStringEncoder>
#include <QTemporaryDir>

using namespace retryscope;
using namespace retryscope::test;

namespace {

using Expected = QHash<QString, QString>;

constexpr const char* retryLoop = "for (let i = 0; i < 3; i++) {\n"
                                  "  try { return await call(); } catch (e) { await sleep(100); }\n"
                                  "}\n";

struct Repository : QTemporaryDir {
    void add(const QString& name, const QByteArray& bytes = retryLoop) const
    {
        QDir().mkpath(QFileInfo(filePath(name)).path());
        writeAll(filePath(name), bytes);
    }

    /// The files in which a policy was read, or else those that were not read.
    [[nodiscard]] QStringList files(bool read = true, const ScanOptions& options = {},
                                    const QString& below = ".") const
    {
        QStringList names;
        const Scan found = *scan({filePath(below)}, options);
        for (const ScannedSite& each : found.sites) {
            if ((each.schedule != nullptr) == read)
                names << QDir(path()).relativeFilePath(each.site.source.path);
        }
        return names;
    }
};

} // namespace

class ScanTest : public QObject {
    Q_OBJECT

private slots:
    void readsTheReferenceSources_data()
    {
        QTest::addColumn<Expected>("row");
        for (const Expected& row : readTable(dataPath("reference/sources.tsv")))
            QTest::newRow(qPrintable(row["file"])) << row;
    }
    void readsTheReferenceSources()
    {
        QFETCH(Expected, row);
        const Scan found = *scan({dataPath("reference/sources")});
        QList<ScannedSite> sites = found.sites;
        sites.removeIf([&](const ScannedSite& each) {
            return !each.site.source.path.endsWith(u'/' + row["file"]);
        });
        QCOMPARE(sites.size(), row["kind"] == "none" ? 0 : 1);
        if (sites.isEmpty())
            return;
        const auto& [site, schedule] = sites.first();
        QVERIFY2(schedule, qPrintable(describeUnread(site)));
        QCOMPARE(site.policy->retries ? QString::number(*site.policy->retries) : "unlimited",
                 row["retries"]);
        QCOMPARE(site.policy->deadline.value_or(0), row["deadline"].toDouble());
        for (const auto& [name, retry] :
             {std::pair("r1", 1), std::pair("r2", 2), std::pair("r3", 3),
              std::pair("last", site.policy->retries.value_or(10))}) {
            for (const auto& [figure, member] :
                 {std::pair("_min", &Stats::min), std::pair("_avg", &Stats::avg),
                  std::pair("_max", &Stats::max)}) {
                const QString expected = row[QString(name) + figure];
                if (!expected.isEmpty())
                    COMPARE_NEAR(schedule->rows.at(retry - 1).delay.*member, expected.toDouble(),
                                 0.002 + (schedule->isExact() ? 0 : 0.01 * expected.toDouble()));
            }
        }
    }

    void ignoresWhatGitDoes_data()
    {
        QTest::addColumn<QByteArray>("rules");
        QTest::addColumn<QStringList>("kept");
        const QStringList all{"a.js", "lib/a.js", "lib/deep/b.js"};
        QTest::newRow("a name at any depth") << QByteArray("a.js") << all.mid(2);
        QTest::newRow("anchored") << QByteArray("/a.js") << all.mid(1);
        QTest::newRow("a folder, from Windows") << QByteArray("deep/ \r\n") << all.mid(0, 2);
        QTest::newRow("only a folder") << QByteArray("a.js/\n# lib") << all;
        QTest::newRow("a star stops at a slash")
            << QByteArray("lib/*.js") << QStringList{all[0], all[2]};
        QTest::newRow("two do not") << QByteArray("lib/**/*.js") << all.mid(0, 1);
        QTest::newRow("an exception") << QByteArray("*.js\n![!a].js") << all.mid(2);
        QTest::newRow("none inside an ignored folder")
            << QByteArray("lib\n!lib/a.js") << all.mid(0, 1);
    }
    void ignoresWhatGitDoes()
    {
        QFETCH(QByteArray, rules);
        QFETCH(QStringList, kept);
        const Repository repository;
        for (const char* name : {"a.js", "lib/a.js", "lib/deep/b.js"})
            repository.add(name);
        repository.add(".gitignore", rules);
        QCOMPARE(repository.files(), kept);
    }

    void rulesReachDownFromTheRepositorysTop()
    {
        const Repository repository;
        repository.add(".git/info/exclude", "c.js");
        repository.add(".gitignore", "src/a.js\nb.js");
        repository.add("src/.gitignore", "!b.js");
        for (const char* name : {"src/a.js", "src/b.js", "src/c.js"})
            repository.add(name);
        QCOMPARE(repository.files(true, {}, "src"), QStringList{"src/b.js"});
    }

    void passesOverWhatIsNotTheProjectsOwnUnlessTold()
    {
        const Repository repository;
        for (const char* name :
             {"latest.js", "node_modules/a/a.js", "test/a.js", "testing/a.js", "a.spec.js"})
            repository.add(name);
        repository.add("made.js",
                       QByteArray("// Code generated by a tool. DO NOT EDIT.\n") + retryLoop);
        repository.add("umi.02f46a5b.js", QByteArray("f();").repeated(5'000) + retryLoop);
        QCOMPARE(repository.files(), QStringList{"latest.js"});
        QCOMPARE(repository.files(true, {.everything = true}).size(), 7);
        QCOMPARE(repository.files(true, {}, "test/a.js").size(), 1);
    }

    void followsNoLink()
    {
        const Repository repository;
        const Repository elsewhere;
        elsewhere.add("a.js");
        QVERIFY(QFile::link(elsewhere.path(), repository.filePath("folder")));
        QVERIFY(QFile::link(elsewhere.filePath("a.js"), repository.filePath("file.js")));
        QVERIFY(QFile::link(repository.path(), repository.filePath("itself")));
        QVERIFY(scan({repository.path()})->sites.isEmpty());
    }

    void readsCodeAsPeopleSaveIt()
    {
        const QString code = "class Job\n  include Sidekiq::Job\n  sidekiq_options retry: 4\nend\n";
        for (const QString& text :
             {QString(code).replace(u'\n', u'\r'), QString(code).replace(u' ', QChar::Nbsp)})
            QCOMPARE(scanText(text, "ruby")->sites.value(0).site.policy.value().retries, 4);
    }

    void listsWhatItCannotReadAndGoesOn()
    {
        const Repository repository;
        repository.add("binary.py", QByteArray("\x7f"
                                               "ELF\0\0\1",
                                               7));
        repository.add("broken.yaml", "retry_policy: {retry_on: 5xx, num_retries: [");
        repository.add("broken.js",
                       "for (let i = 0; i < 3; i++ { try { call( } catch (e) { await sleep(100 ");
        repository.add("huge.go", QByteArray(limits::fileSize + 1, ' '));
        repository.add("wide.js",
                       QStringEncoder(QStringEncoder::Utf16LE,
                                      QStringEncoder::Flag::WriteBom)(QString(retryLoop)));
        QCOMPARE(repository.files(false),
                 QStringList({"binary.py", "broken.js", "broken.yaml", "huge.go"}));
        QCOMPARE(repository.files(), QStringList{"wide.js"});
        VERIFY_ERROR(scan({repository.filePath("none")}), "no file or folder");
    }
};

QTEST_GUILESS_MAIN(ScanTest)
#include "scan_test.moc"
