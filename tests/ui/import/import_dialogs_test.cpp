#include "core/presets/presets.h"
#include "tests/support/ui/ui_support.h"
#include "ui/import/code_dialog.h"
#include "ui/import/preset_picker.h"

#include <QtWidgets>

using namespace retryscope;
using namespace retryscope::test;

class ImportDialogsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QStandardPaths::setTestModeEnabled(true); }

    void aSearchFindsItsPreset_data()
    {
        QTest::addColumn<QString>("id");
        QTest::newRow("CELERY") << "celery";
        QTest::newRow("sidekiq") << "sidekiq";
        QTest::newRow("full aws") << "aws-full-jitter";
        QTest::newRow("retry_backoff_max") << "celery";
    }

    void aSearchFindsItsPreset()
    {
        PresetPicker picker;
        picker.show();
        retype(control(picker, "Search"), QTest::currentDataTag());
        QCOMPARE(picker.result(), QDialog::Accepted);
        QTEST(picker.policy()->preset, "id");
    }

    void thePickerPreviewsAndBrowsesFromTheSearchField()
    {
        PresetPicker picker;
        picker.show();
        QVERIFY(QTest::qWaitForWindowActive(&picker));
        QWidget* search = control(picker, "Search");
        QTest::keyClicks(search, "exponential uncapped");
        QTRY_VERIFY(shows(picker, "Delays: 1\u00a0s, 2\u00a0s, 4\u00a0s"));

        QTest::keyClicks(search, "zzz");
        QVERIFY(!control(picker, "Add")->isEnabled());
        control<QLineEdit>(picker, "Search")->clear();
        QSet<QString> seen;
        for (qsizetype i = builtInPresets().size(); i > 0; --i) {
            seen << picker.policy()->preset;
            QTest::keyClick(search, Qt::Key_Down);
        }
        QCOMPARE(seen.size(), builtInPresets().size());
    }

    void anOwnPolicyIsListedFirstAndCanBeRemoved()
    {
        Policy mine = policyOf("7");
        mine.name = "<b>mine</b>";
        const Result<Preset> saved = saveUserPreset(mine);
        VERIFY_OK(saved);
        PresetPicker picker;
        picker.show();
        QCOMPARE(picker.policy()->name, mine.name);
        QTimer::singleShot(0, [] { press(control(*QApplication::activeModalWidget(), "Remove")); });
        press(control(picker, "Remove…"));
        QVERIFY(userPresets().isEmpty());
        QVERIFY(picker.policy()->name != mine.name);
    }

    void codeIsTranslatedAsItIsTyped()
    {
        CodeDialog dialog({});
        dialog.show();
        QVERIFY(!control(dialog, "Add")->isEnabled());
        QTest::keyClicks(control(dialog, "Code"), "Math.pow(2, attempt) * 1000");
        choose(control(dialog, "Unit"), "in milliseconds");
        choose(control(dialog, "Counter at the first retry"), "from 1");
        QTRY_VERIFY(shows(dialog, "Delays: 2\u00a0s, 4\u00a0s, 8\u00a0s"));
        choose(control(dialog, "Counter"), "None");
        QVERIFY(dialog.policy()->parameter("attempt"));
    }

    void whatIsNotUnderstoodIsMarked()
    {
        CodeDialog dialog("2 ** attempt + lookUp(attempt)");
        dialog.show();
        const auto marks = control<QPlainTextEdit>(dialog, "Code")->extraSelections();
        QVERIFY(marks.first().cursor.selectedText().startsWith("lookUp"));
        QVERIFY(!dialog.policy());
    }
};

QTEST_MAIN(ImportDialogsTest)
#include "import_dialogs_test.moc"
