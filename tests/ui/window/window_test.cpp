#include "core/presets/presets.h"
#include "core/workspace/examples.h"
#include "core/workspace/storage.h"
#include "tests/support/ui/window_driver.h"
#include "ui/theme/policy_style.h"

#include <QLabel>
#include <QToolBar>
#include <QtWidgets>

using namespace retryscope;
using namespace retryscope::test;

namespace {

/// The classes of the controls in sight that take the focus but have no name.
QStringList namelessControls(const QWidget& parent)
{
    QStringList nameless;
    for (QWidget* child : parent.findChildren<QWidget*>()) {
        if (child->isVisible() && (child->focusPolicy() & Qt::TabFocus) && !child->focusProxy() &&
            QAccessible::queryAccessibleInterface(child)->text(QAccessible::Name).isEmpty())
            nameless << child->metaObject()->className();
    }
    return nameless;
}

} // namespace

class WindowTest : public WindowFixture {
    Q_OBJECT

    /// The first policy's summary, which the scorecard gives to screen readers.
    QString sentence()
    {
        const QAbstractItemModel& model = *scorecard().model();
        return settle(window()) ? model.index(0, 2).data(Qt::AccessibleDescriptionRole).toString()
                                : QString();
    }

    void addPreset(const QString& search)
    {
        onDialog([&](QDialog& dialog) { retype(control(dialog, "Search"), search); });
        run("Add from Preset…");
    }

    QString saveAs(const QString& name)
    {
        chooseFile(m_home->filePath(name));
        run("Save As…");
        return m_home->filePath(name + ".retryscope");
    }

private slots:
    void init() { start({1280, 696}); }
    void cleanup() { stop(); }

    void opensOnThePublishedTableWithItsKnobsInSight()
    {
        QCOMPARE(sentence(), "25 retries; gives up after 20 d 11 h (20 d 9 h to 20 d 13 h)");
        QCOMPARE(scores("Attempts"), QStringList{"26"});
        QCOMPARE(scores("Gives up after"), QStringList{"20 d 11 h"});
        QCOMPARE(window().size(), QSize(1280, 696));
        QVERIFY(!window().isWindowModified());
        for (const char* name :
             {"Formula", "exponent", "base", "jitter", "cap", "retries", "Retry table"})
            QVERIFY2(isWhollyInSight(*control(window(), name)), name);
    }

    void theFirstPolicyAddedReplacesTheUntouchedOpeningOne()
    {
        const QStringList opening = names();
        type("Outlast an outage of", "1 h");
        addPreset("celery");
        QCOMPARE(names(), QStringList{findPreset("celery")->policy.name});
        QCOMPARE(scores("Outlasts 1 h").value(0).left(1), "✗");
        run("Add a Blank Formula");
        QCOMPARE(names().size(), 2);
        document().undoStack()->setIndex(1);
        QCOMPARE(names(), opening);
    }

    void anEditedOpeningPolicyStays()
    {
        const QString opening = names().first();
        type("retries", "7");
        run("Add a Blank Formula");
        QCOMPARE(names(), QStringList({opening, "My policy"}));
        QVERIFY(shows(window(), "Added “My policy”."));
    }

    void thePolicyOfAFileStaysThoughItIsTheOpeningOne()
    {
        const QString path = saveAs("mine");
        run("New");
        dropFile(window(), path);
        QTRY_COMPARE(window().session().path(), path);
        run("Add a Blank Formula");
        QCOMPARE(names().size(), 2);
    }

    void anEmptyWindowOffersTheWaysIn()
    {
        run("Remove");
        QVERIFY(settle(window()));
        QVERIFY(!scorecard().isVisible());
        const QWidget& page = *window().centralWidget();
        for (const char* way : {"Add from Preset…", "Add from Code…", "Scan a Folder…"}) {
            QVERIFY2(isWhollyInSight(*control(page, way)), way);
            bool hasAsked = false;
            onDialog([&](QDialog& dialog) {
                hasAsked = true;
                dialog.reject();
            });
            press(control(page, way));
            QVERIFY2(hasAsked, way);
        }
        press(control(page, "Add a Blank Formula"));
        QCOMPARE(names(), QStringList{"My policy"});
        QVERIFY(scorecard().isVisible());
    }

    void eachExampleSaysWhatToLookAt()
    {
        for (const Example& example : examples()) {
            run(example.title);
            const QString note = document().workspace().note;
            QVERIFY2(!note.isEmpty() && shows(window(), note), qPrintable(example.title));
            press(control(window(), "Close the note"));
            QVERIFY(!shows(window(), note));
        }
    }

    void anEditShowsAndIsUndoneFromTheKeyboard()
    {
        type("retries", "3");
        QVERIFY(sentence().startsWith("3 retries"));
        QVERIFY(window().isWindowModified());
        QTest::keySequence(&window(), QKeySequence::Undo);
        QVERIFY(sentence().startsWith("25 retries"));
        QVERIFY(!window().isWindowModified());
    }

    void policiesAreDuplicatedRenamedMovedHiddenAndRemoved()
    {
        const QString first = names().first();
        QTest::keyClick(&window(), Qt::Key_D, Qt::ControlModifier);
        run("Rename");
        retype(QApplication::focusWidget(), "<b>x</b>");
        QTRY_COMPARE(names(), QStringList({first, "<b>x</b>"}));
        run("Move Up");
        QCOMPARE(names(), QStringList({"<b>x</b>", first}));
        QVERIFY(!command(window(), "Move Up")->isEnabled());
        run("Visible");
        QCOMPARE(document().visible().size(), 1);
        QTest::keyClick(control(window(), "Policies"), Qt::Key_Delete);
        QCOMPARE(names(), QStringList{first});
        run("Remove");
        QVERIFY(settle(window()));
        QVERIFY(!command(window(), "Duplicate")->isEnabled());
        document().undoStack()->setIndex(0);
        QVERIFY(document().workspace() == openingWorkspace());
    }

    void theSixtyFifthPolicyIsRefused()
    {
        QVERIFY(document().addPolicies(QList<Policy>(63, policyOf("1"))));
        run("Duplicate");
        QVERIFY(dismissMessage().contains("limit of 64"));
        QCOMPARE(names().size(), 64);
    }

    void savedWorkOpensAgainFromTheRecentFiles()
    {
        type("retries", "7");
        const QString path = saveAs("mine");
        QVERIFY(!window().isWindowModified());
        QVERIFY(window().windowTitle().startsWith("mine.retryscope"));
        run("New");
        QCOMPARE(document().currentPolicy()->retries, 25);
        run(QDir::toNativeSeparators(path));
        QTRY_COMPARE(document().currentPolicy()->retries, 7);
        QCOMPARE(window().session().path(), path);
    }

    void aNameWithADotStillGetsItsSuffix() { QVERIFY(openFile(saveAs("sidekiq 7.3"))); }

    void aTimeoutIsSetInTheEditor()
    {
        type("retries", "1");
        press(control(window(), "Timeouts and deadline"));
        type("timeout", "4s");
        type("attempt time", "hang");
        QCOMPARE(document().currentPolicy()->attemptLength(), 4);
        type("deadline", "10s");
        choose(control(window(), "at deadline"), "Cuts the run off");
        QVERIFY2(sentence().endsWith("gives up after 10 s"), qPrintable(sentence()));
    }

    void savingTakesAValueThatIsStillBeingTyped()
    {
        const QString path = saveAs("mine");
        auto* field = control<QLineEdit>(front(*m_windows), "retries");
        field->setFocus();
        field->selectAll();
        QTest::keyClicks(field, "9");
        run("Save");
        QCOMPARE(openFile(path)->workspace.entries.first().policy.retries, 9);
    }

    void unsavedWorkIsDiscardedOnlyOnRequest()
    {
        type("retries", "7");
        answerWith(QMessageBox::Cancel);
        run("New");
        QCOMPARE(document().currentPolicy()->retries, 7);
        answerWith(QMessageBox::Discard);
        run(examples().first().title);
        QVERIFY(document().workspace() == openFile(examples().first().path)->workspace);
        QVERIFY(window().session().path().isEmpty());
    }

    void aFailedSaveKeepsTheWorkUnsaved()
    {
        QVERIFY(QDir(m_home->path()).mkdir("gone"));
        saveAs("gone/mine");
        QVERIFY(QDir(m_home->filePath("gone")).removeRecursively());
        type("retries", "7");
        answerWith(QMessageBox::Save);
        run("New");
        QVERIFY(dismissMessage().contains("Cannot write"));
        QCOMPARE(document().currentPolicy()->retries, 7);
        QVERIFY(window().isWindowModified());
    }

    void someoneElsesSaveIsNotOverwrittenUnasked()
    {
        const QString path = saveAs("shared");
        writeAll(path, "theirs");
        QFile file(path);
        QVERIFY(file.open(QIODevice::Append));
        QVERIFY(file.setFileTime(QDateTime::currentDateTime().addSecs(60),
                                 QFile::FileModificationTime));
        answerWith(QMessageBox::Cancel);
        run("Save");
        QCOMPARE(readAll(path), "theirs");
    }

    void aConfigAddsItsPoliciesWhenDroppedOrPasted()
    {
        const auto accept = [](QDialog& dialog) { dialog.accept(); };
        onDialog(accept);
        dropFile(window(), dataPath("configs/grpc-service-config.json"));
        QTRY_VERIFY(document().currentPolicy()->source);
        QCOMPARE(names().size(), 1);
        QApplication::clipboard()->setText(readAll(dataPath("configs/envoy-route.yaml")));
        front(*m_windows);
        onDialog(accept);
        QTest::keySequence(control(window(), "Policies"), QKeySequence::Paste);
        QTRY_COMPARE(names().size(), 2);
        QCOMPARE(document().undoStack()->count(), 2);
        QVERIFY(window().session().path().isEmpty());
    }

    void aFileFromFinderIsOpened()
    {
        onDialog([](QDialog& dialog) { dialog.accept(); });
        QFileOpenEvent event(dataPath("configs/grpc-service-config.json"));
        QApplication::sendEvent(qApp, &event);
        QTRY_VERIFY(document().currentPolicy()->source);
        QCOMPARE(document().currentPolicy()->preset, "grpc-retry");
    }

    void aFolderIsScannedAndItsOpenValuesAreAskedFor()
    {
        QVERIFY(QDir(m_home->path()).mkpath("app/jobs"));
        writeAll(m_home->filePath("app/jobs/worker.py"), "import time\n"
                                                         "def fetch(call, pause):\n"
                                                         "    for attempt in range(4):\n"
                                                         "        try:\n"
                                                         "            return call()\n"
                                                         "        except OSError:\n"
                                                         "            if attempt == 3:\n"
                                                         "                raise\n"
                                                         "            time.sleep(pause)\n");
        writeAll(m_home->filePath("app/worker.service"),
                 readAll(dataPath("configs/worker.service")));
        bool sawSource = false;
        onDialog([&](QDialog& dialog) {
            sawSource =
                control<QPlainTextEdit>(dialog, "Source")->toPlainText().contains("range(4)");
            auto* list = control<QTreeView>(dialog, "Policies Found");
            list->model()->setData(list->model()->index(1, 0), Qt::Unchecked, Qt::CheckStateRole);
            retype(control(dialog, "pause"), "5");
            dialog.accept();
        });
        dropFile(window(), m_home->filePath("app"));
        QTRY_COMPARE(names().last(), "fetch");
        QVERIFY(sawSource && settle(window()));
        QCOMPARE(document().outcome(document().current()).schedule->givesUpAfter->avg, 15);
        QCOMPARE(document().currentPolicy()->source->line, 3);
    }

    void pastedCodeIsOfferedForTranslation()
    {
        QApplication::clipboard()->setText("Math.pow(2, attempt) * 1000");
        onDialog([](QDialog& dialog) { dialog.accept(); });
        run("Paste Code or Config");
        QTRY_VERIFY(document().currentPolicy()->code);
        QCOMPARE(document().currentPolicy()->code->text, "Math.pow(2, attempt) * 1000");
    }

    void aDamagedFileLeavesTheWorkAlone()
    {
        type("retries", "7");
        const Workspace before = document().workspace();
        writeAll(m_home->filePath("bad.retryscope"), "{\n\"format\": oops");
        dropFile(window(), m_home->filePath("bad.retryscope"));
        QVERIFY(dismissMessage().contains("bad.retryscope: Line 2"));
        QVERIFY(document().workspace() == before);
    }

    void aLinkedPolicyWithAGoalGivesItsCheckCommand()
    {
        const QString path = m_home->filePath("job.rb");
        writeAll(path, "class Job\n  include Sidekiq::Job\n  sidekiq_options retry: 14\nend\n");
        QVERIFY(document().addPolicies(policiesOf(openFile(path)->workspace)));
        type("Outlast an outage of", "24 h");
        chooseFile(m_home->filePath("our goals"));
        run("Save and Copy a Check for CI");
        QCOMPARE(QApplication::clipboard()->text(),
                 "retryscope check --file 'our goals.retryscope' --only Job");
        QCOMPARE(openFile(m_home->filePath("our goals.retryscope"), "Job")
                     ->workspace.entries.first()
                     .goals.first()
                     .value,
                 86'400);
    }

    void aPolicyIsKeptAsAPresetAndItsSettingsCopied()
    {
        type("retries", "7");
        run("Keep as Preset");
        QCOMPARE(userPresets().size(), 1);
        QCOMPARE(userPresets().first().policy.retries, 7);
        const QLabel* notice = window().findChild<QToolBar*>()->findChild<QLabel*>();
        QVERIFY(notice->text().endsWith("is now among your presets."));
        window().showNormal();
        window().resize(1366, 768);
        QTRY_VERIFY(notice->visibleRegion().boundingRect().width() >= notice->sizeHint().width());
        run("Settings Only");
        QVERIFY(QApplication::clipboard()->text().contains("max_retries: 7\n"));
        run("Go");
        QVERIFY(QApplication::clipboard()->text().contains("const retryLimit = 7.0\n"));
        addPreset("p-retry");
        run("JavaScript");
        QVERIFY(QApplication::clipboard()->text().contains("minTimeout: 1000,\n"));
    }

    void aNewLanguageKeepsTheWorkAndItsHistory()
    {
        type("retries", "7");
        const QPointer<MainWindow> old = &window();
        run("日本語");
        QTRY_VERIFY(!old);
        QCOMPARE(QLocale().language(), QLocale::Japanese);
        QCOMPARE(window().size(), QSize(1280, 696));
        QVERIFY(window().isWindowModified());
        QTest::keySequence(&front(*m_windows), QKeySequence::Undo);
        QCOMPARE(document().currentPolicy()->retries, 25);
    }

    void theThemeChangesAtOnceAndBack()
    {
        const QColor system = window().palette().color(QPalette::Base);
        run("Dark");
        QTRY_VERIFY(isDark(window().palette()));
        QVERIFY(command(window(), "Dark")->isChecked());
        run("System");
        QTRY_COMPARE(window().palette().color(QPalette::Base), system);
    }

    void theLayoutCanBeReset()
    {
        const QWidget* table = control(window(), "Retry table");
        const QRect usual = table->rect();
        for (QSplitter* splitter : window().findChildren<QSplitter*>())
            splitter->setSizes({2, 1});
        QTRY_VERIFY(table->rect() != usual);
        run("Reset Layout");
        QTRY_COMPARE(table->rect(), usual);
    }

    void everyControlHasAName()
    {
        run("More Goals");
        run("Roll a Run");
        run("Formulas");
        for (QTabBar* tabs : window().findChildren<QTabBar*>()) {
            for (int tab = 0; tab < tabs->count(); ++tab) {
                tabs->setCurrentIndex(tab);
                QVERIFY(settle(window()));
                QCOMPARE(namelessControls(window()), QStringList());
            }
        }
        for (const char* text : {"Add from Preset…", "Add from Code…"}) {
            QStringList nameless{"no dialog"};
            onDialog([&](QDialog& dialog) {
                nameless = namelessControls(dialog);
                dialog.reject();
            });
            run(text);
            QCOMPARE(nameless, QStringList());
        }
    }

    void noTwoCommandsShareAShortcut()
    {
        QHash<QKeySequence, const QAction*> owners;
        for (const QAction* action : window().findChildren<QAction*>()) {
            for (const QKeySequence& keys : action->shortcuts()) {
                QVERIFY2(owners.value(keys, action) == action, qPrintable(keys.toString()));
                owners[keys] = action;
            }
        }
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
