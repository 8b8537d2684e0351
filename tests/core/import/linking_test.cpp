#include "core/import/import.h"
#include "core/scan/scan.h"
#include "tests/support/sites.h"
#include "tests/support/support.h"

#include <QDir>
#include <QTemporaryDir>

using namespace retryscope;
using namespace retryscope::test;

namespace {

/// A repository in a temporary folder. Each of its files begins with a line `--- PATH`.
class Repository {
public:
    explicit Repository(const QString& files)
    {
        QDir(m_folder.path()).mkpath("shop/.git");
        for (const QString& file : QString(u'\n' + files).split("\n--- ").mid(1)) {
            const QString name = path(file.section(u'\n', 0, 0));
            QDir().mkpath(QFileInfo(name).path());
            writeAll(name, file.section(u'\n', 1).toUtf8() + '\n');
            m_first = m_first.isEmpty() ? name : m_first;
        }
    }

    [[nodiscard]] QString path(const QString& name) const
    {
        return QDir::cleanPath(m_folder.filePath("shop/" + name));
    }
    /// Those of its first file.
    [[nodiscard]] QList<Site> sites() const
    {
        return *findSites(QString::fromUtf8(readAll(m_first)), m_first);
    }

private:
    QTemporaryDir m_folder;
    QString m_first;
};

const QString loop = "--- app/pull.js\n"
                     "import { RETRY_DELAY } from './limits';\n"
                     "for (let i = 0; i < 3; i++) {\n"
                     "  try { await pull(); break; } catch (e) { await sleep(RETRY_DELAY); }\n"
                     "}\n";
const QString constant = "export const RETRY_DELAY = 500;";

} // namespace

class LinkingTest : public QObject {
    Q_OBJECT

private slots:
    void reads_data()
    {
        QTest::addColumn<QString>("files");
        QTest::addColumn<QString>("expected");
        const QString all = QString::fromUtf8(readAll(SOURCE_DIR "/tests/data/projects.txt"));
        for (const QString& block : all.split("\n=== ").mid(1)) {
            const QStringList heading = block.section(u'\n', 0, 0).split(" | ");
            QTest::newRow(qPrintable(heading[0])) << block.section(u'\n', 1) << heading[1];
        }
    }

    void reads()
    {
        QFETCH(QString, files);
        QFETCH(QString, expected);
        QStringList found;
        for (const Site& site : Repository(files).sites())
            found << described(site);
        QCOMPARE(found.join("; "), expected);
    }

    void namesTheOtherFileAndNoneOfItsLines()
    {
        const Repository shop(loop + "--- app/limits.js\n\n\n\n\n\n"
                                     "export const RETRY_DELAY = Number(process.env.WAIT || 500);");
        const Site site = shop.sites().value(0);
        QCOMPARE(site.source.line, 2);
        QCOMPARE(site.evidence, (QList{2, 3}));
        QCOMPARE(site.policy->remarks.size(), 2);
        QCOMPARE(site.policy->remarks[0].code, "assumed");
        QVERIFY(site.policy->remarks[0].message.startsWith("limits.js:6: "));
        QCOMPARE(site.policy->remarks[0].line, 2);
        QCOMPARE(site.policy->remarks[1],
                 (Remark{"from-project", "A part of it was read in limits.js:6.", 2}));
    }

    void followsNoLinkAndLeavesNoProject()
    {
        const Repository linked(loop + "--- ../elsewhere/limits.js\n" + constant);
        QVERIFY(QFile::link(linked.path("../elsewhere/limits.js"), linked.path("app/limits.js")));
        QCOMPARE(linked.sites()[0].missing, QStringList{"RETRY_DELAY"});

        const Repository outside(QString(loop).replace("./limits", "../../limits") +
                                 "--- ../limits.js\n" + constant);
        QCOMPARE(outside.sites()[0].missing, QStringList{"RETRY_DELAY"});
    }

    void aManifestMarksAProjectWithoutGit()
    {
        const Repository shop(loop + "--- app/limits.js\n" + constant);
        QVERIFY(QDir().rmdir(shop.path(".git")));
        QVERIFY(!shop.sites()[0].isRead());
        writeAll(shop.path("package.json"), "{}");
        QCOMPARE(described(shop.sites()[0]), "2: 0.5 0.5 last");
    }

    void aScanOfOneFolderSeesTheWholeProject()
    {
        const Repository shop(QString(loop).replace("./limits", "../lib/limits") +
                              "--- lib/limits.js\n" + constant);
        const Result<Scan> found = scan({shop.path("app")}, {});
        QCOMPARE(found->sites.size(), 1);
        QCOMPARE(found->sites[0].schedule->givesUpAfter->avg, 1.5);
    }
};

QTEST_GUILESS_MAIN(LinkingTest)
#include "linking_test.moc"
