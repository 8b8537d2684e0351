#include "core/workspace/storage.h"
#include "tests/support/ui/window_driver.h"
#include "ui/editor/source_section.h"

#include <QtWidgets>

using namespace retryscope;
using namespace retryscope::test;

class LinkedTest : public WindowFixture {
    Q_OBJECT

    [[nodiscard]] QString path() const { return m_home->filePath("retry.properties"); }
    void setAttempts(const QByteArray& attempts) const
    {
        writeAll(path(), "resilience4j.retry.instances.db.max-attempts=" + attempts + '\n');
    }
    [[nodiscard]] SourceSection& section() const { return *window().findChild<SourceSection*>(); }
    [[nodiscard]] bool says(const QString& text) const
    {
        return std::ranges::any_of(section().findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(text);
        });
    }

private slots:
    void init()
    {
        start();
        setAttempts("5");
        open(policiesOf(openFile(path())->workspace));
    }
    void cleanup() { stop(); }

    void aChangeIsNoticedAndTakenOnlyWhenAsked()
    {
        QVERIFY(says("retry.properties:1"));
        setAttempts("9");
        QTRY_VERIFY(says("retries 8 → 4"));
        QCOMPARE(scores("Attempts"), QStringList{"5"});
        press(section().findChild<QPushButton*>());
        QCOMPARE(scores("Attempts"), QStringList{"9"});
        QVERIFY(!says("→"));
        document().undoStack()->undo();
        QCOMPARE(scores("Attempts"), QStringList{"5"});
    }

    void aFileThatGoesIsNamed()
    {
        QVERIFY(QFile::remove(path()));
        QTRY_VERIFY(says("cannot be read"));
        QCOMPARE(scores("Attempts"), QStringList{"5"});
    }

    void theReportIsExported()
    {
        const QString report = m_home->filePath("report.html");
        chooseFile(report);
        run("Export Report…");
        QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(report), 60'000);
        QVERIFY(readAll(report).contains("<td>5</td><td>2 s</td>"));
    }
};

QTEST_MAIN(LinkedTest)
#include "linked_test.moc"
