#include "core/import/code/translate.h"
#include "core/presets/presets.h"
#include "core/text/language.h"
#include "tests/support/ui/ui_support.h"
#include "ui/controls/layout.h"
#include "ui/controls/value_slider.h"
#include "ui/document/document.h"
#include "ui/editor/policy_editor.h"

#include <QtWidgets>

using namespace retryscope;
using namespace retryscope::test;

class EditorTest : public QObject {
    Q_OBJECT

    void open(const Policy& policy)
    {
        m_document.reset({{Entry{policy}}});
        QTRY_VERIFY(!m_document.isComputing());
    }

    void open(const QString& preset) { open(findPreset(preset)->policy); }
    [[nodiscard]] Policy policy() const { return *m_document.currentPolicy(); }
    [[nodiscard]] double valueOf(const QString& name) const
    {
        return policy().parameter(name)->value;
    }
    [[nodiscard]] int steps() const { return m_document.undoStack()->count(); }
    QLineEdit* field(const QString& name) { return control<QLineEdit>(m_editor, name); }
    QPlainTextEdit* formula() { return control<QPlainTextEdit>(m_editor, "Formula"); }

    void typeFormula(const QString& text)
    {
        formula()->setFocus();
        formula()->selectAll();
        QTest::keyClicks(formula(), text);
        if (QWidget* popup = QApplication::activePopupWidget())
            QTest::keyClick(popup, Qt::Key_Escape);
    }

    /// Where each of the named controls is, once the layouts have caught up.
    QList<QRect> placesOf(const QStringList& names)
    {
        QTest::qWait(20);
        QList<QRect> places;
        for (const QString& name : names) {
            const QWidget* widget = control(m_editor, name);
            places << QRect(widget->mapTo(&m_editor, QPoint()), widget->size());
        }
        return places;
    }

    [[nodiscard]] QList<double> delays() const { return policy().parameter("delays")->items; }

    Document m_document{{}};
    PolicyEditor m_editor{m_document};

private slots:
    void initTestCase()
    {
        installLanguage("en");
        QAction* undo = m_document.undoStack()->createUndoAction(&m_editor);
        undo->setShortcut(QKeySequence::Undo);
        m_editor.addAction(undo);
        m_editor.resize(350, 520);
        m_editor.show();
        QVERIFY(QTest::qWaitForWindowActive(&m_editor));
    }

    void init() { open("sidekiq-table"); }

    void theOpeningPolicyIsAllInSight()
    {
        for (const char* name : {"Formula", "Growth", "Randomness", "exponent", "base", "jitter",
                                 "cap", "retries", "attempts"}) {
            QTRY_VERIFY2(isWhollyInSight(*control(m_editor, name)), name);
        }
        QCOMPARE(control<QComboBox>(m_editor, "Growth")->currentText(), "Polynomial");
        QCOMPARE(field("base")->text(), "15 s");
        QCOMPARE(field("attempts")->text(), "26");
    }

    void everyPresetFitsTheColumnAndIsNotChangedByLooking()
    {
        const QScrollArea* form = m_editor.findChild<QScrollArea*>();
        QVERIFY(form->isAncestorOf(formula()));
        for (const Preset& preset : builtInPresets()) {
            open(preset.policy);
            QTRY_VERIFY2(form->widget()->width() <= form->viewport()->width(),
                         qPrintable(preset.id));
            QVERIFY2(!shows(m_editor, "Not used"), qPrintable(preset.id));
            QCOMPARE(steps(), 0);
        }
    }

    void guardsAreFoldedUntilUsedAndShowWhatBears()
    {
        const auto inSight = [this] {
            QStringList names;
            for (const QLineEdit* edit : m_editor.findChildren<QLineEdit*>()) {
                if (edit->isVisible())
                    names << edit->accessibleName();
            }
            return names;
        };
        QVERIFY(!inSight().contains("breaker"));
        open("aws-sdk");
        QCOMPARE(field("tokens")->text(), "500");
        QVERIFY(inSight().contains("retry cost"));
        QVERIFY(!inSight().contains("ratio") && !inSight().contains("trips at"));
        choose(control(m_editor, "budget"), "gRPC throttling");
        retype(field("breaker"), "20");
        QVERIFY(inSight().contains("ratio") && inSight().contains("trips at"));
        QVERIFY(!inSight().contains("retry cost"));
        QCOMPARE(policy().budgetSize, 10);
        QCOMPARE(policy().breakerWindow, 20);
    }

    void fieldsTakeWhatPeopleType_data()
    {
        QTest::addColumn<double>("seconds");
        QTest::addColumn<QString>("shown");
        QTest::newRow("250ms") << 0.25 << "250 ms";
        QTest::newRow("1,5 s") << 1.5 << "1.5 s";
        QTest::newRow("2h 30m") << 9000.0 << "2 h 30 min";
    }

    void fieldsTakeWhatPeopleType()
    {
        retype(field("base"), QTest::currentDataTag());
        QTEST(valueOf("base"), "seconds");
        QTEST(field("base")->text(), "shown");
        QTest::keySequence(field("base"), QKeySequence::Undo);
        QCOMPARE(valueOf("base"), 15);
    }

    void aRefusedValueStaysForMending()
    {
        retype(field("retries"), "200000");
        QVERIFY(shows(m_editor, "100,000"));
        QCOMPARE(field("retries")->text(), "200000");
        QCOMPARE(steps(), 0);
        QTest::keyClick(field("retries"), Qt::Key_Escape);
        QCOMPARE(field("retries")->text(), "25");
        QVERIFY(!shows(m_editor, "100,000"));
    }

    void aBareNumberIsRefusedWhereTheLibraryCountsMilliseconds()
    {
        open("symfony-messenger");
        retype(field("base"), "2000");
        QVERIFY(shows(m_editor, "2000ms"));
        QCOMPARE(steps(), 0);
    }

    void oneDragIsOneStep()
    {
        const QPointer slider = control(m_editor, "base slider");
        drag(slider, 0.7, 0);
        QCOMPARE(valueOf("base"), 0);
        drag(slider, 0.2, 1);
        QCOMPARE(valueOf("base"), 3600);
        QCOMPARE(steps(), 2);
    }

    void keysStepToRoundValues()
    {
        retype(field("base"), "17 s");
        QWidget* slider = control(m_editor, "base slider");
        QTest::keyClick(slider, Qt::Key_Right);
        QCOMPARE(valueOf("base"), 18);
        slider = control(m_editor, "exponent slider");
        QTest::keyClick(slider, Qt::Key_Left);
        QCOMPARE(field("exponent")->text(), "3.9");
        QTest::keyClick(slider, Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE(field("exponent")->text(), "2.9");
        QTest::keyClick(slider, Qt::Key_PageUp);
        QCOMPARE(field("exponent")->text(), "3.9");
    }

    void anyScaleHasAFewRisingStops()
    {
        using Kind = SliderScale::Kind;
        for (const Kind kind : {Kind::Duration, Kind::Number, Kind::Whole}) {
            for (const double low : {-1e300, -5.0, 0.0, 1e-9, 40.0, 1e15}) {
                for (const double high : {-1.0, 0.0, 1e-6, 1.0, 1e5, 1e300}) {
                    const std::vector<double> stops = SliderScale{kind, low, high}.stops();
                    QVERIFY(!stops.empty() && stops.size() < 600 && std::ranges::is_sorted(stops));
                }
            }
        }
    }

    void theWheelChangesNothing()
    {
        for (const char* name : {"base slider", "Growth"}) {
            QWheelEvent wheel({5, 5}, {5, 5}, {}, {0, -120}, {}, {}, Qt::NoScrollPhase, false);
            control(m_editor, name)->setFocus();
            QApplication::sendEvent(control(m_editor, name), &wheel);
        }
        QCOMPARE(steps(), 0);
    }

    void aCapIsAddedByADragAndCanBeSwitchedOff()
    {
        const QPointer slider = control(m_editor, "cap slider");
        drag(slider, 0.9, 0.5);
        QCOMPARE(control(m_editor, "cap slider"), slider);
        QCOMPARE(steps(), 1);
        QVERIFY(policy().formula.startsWith("min(cap, "));
        const double cap = valueOf("cap");
        press(control(m_editor, "Use cap"));
        QCOMPARE(field("cap")->text(), "none");
        press(control(m_editor, "Use cap"));
        QCOMPARE(valueOf("cap"), cap);
    }

    void retriesAndAttemptsFollowEachOther()
    {
        retype(field("attempts"), "4");
        QCOMPARE(field("retries")->text(), "3");
        press(control(m_editor, "Unlimited retries"));
        QCOMPARE(policy().retries, std::nullopt);
        retype(field("rows to list"), "40");
        QCOMPARE(m_document.workspace().unlimitedRows, 40);
        press(control(m_editor, "Unlimited retries"));
        QCOMPARE(policy().retries, 3);
    }

    void retriesAttemptsAndUnlimitedShareARow()
    {
        const QList<QRect> row = placesOf({"retries", "attempts", "Unlimited retries"});
        for (int i = 1; i < row.size(); ++i) {
            COMPARE_NEAR(row[i].center().y(), row[0].center().y(), 2);
            QVERIFY(row[i].left() > row[i - 1].right());
        }
    }

    void aCountTypedOverUnlimitedSetsALimit()
    {
        auto* unlimited = control<QCheckBox>(m_editor, "Unlimited retries");
        for (const auto& [name, retries] : {std::pair("attempts", 14), std::pair("retries", 15)}) {
            press(unlimited);
            QCOMPARE(field("retries")->text(), "∞");
            QCOMPARE(field("attempts")->text(), "∞");
            retype(field(name), "15");
            QCOMPARE(policy().retries, retries);
            QVERIFY(!unlimited->isChecked());
        }
    }

    void theLargestCountsShowWhole()
    {
        retype(field("retries"), "100000");
        for (const char* name : {"retries", "attempts"}) {
            QTRY_VERIFY2_WITH_TIMEOUT(
                field(name)->fontMetrics().horizontalAdvance(field(name)->text()) + 4 <=
                    field(name)->width(),
                name, 200);
        }
    }

    void aListIsEditedItemByItem()
    {
        open("svix");
        QCOMPARE(field("delays 2")->text(), "5 min");
        retype(field("delays 2"), "90s");
        QCOMPARE(delays(), QList<double>({5, 90, 1'800, 7'200, 18'000, 36'000, 36'000}));

        field("delays 1")->selectAll();
        QTest::keyClick(field("delays 1"), Qt::Key_Backspace);
        QTest::keyClick(field("delays 1"), Qt::Key_Return);
        QCOMPARE(delays(), QList<double>({90, 1'800, 7'200, 18'000, 36'000, 36'000}));

        retype(field("delays 1"), "1s, 2s");
        QCOMPARE(field("delays 1")->text(), "1 s");
        press(control(m_editor, "Add a delay"));
        QCOMPARE(QApplication::focusWidget(), field("delays 8"));
        retype(field("delays 8"), "1d");
        QCOMPARE(delays(), QList<double>({1, 2, 1'800, 7'200, 18'000, 36'000, 36'000, 86'400}));
        QCOMPARE(policy().retries, 8);

        retype(field("delays 3"), "soon");
        QVERIFY(shows(m_editor, "soon"));
        QCOMPARE(steps(), 5);
    }

    void aListKeepsItsLastItem()
    {
        Policy single = findPreset("svix")->policy;
        single.parameter("delays")->items = {5};
        open(single);
        field("delays 1")->selectAll();
        QTest::keyClick(field("delays 1"), Qt::Key_Backspace);
        QTest::keyClick(field("delays 1"), Qt::Key_Return);
        QCOMPARE(delays(), QList<double>{5});
        QVERIFY(!field("delays 1")->accessibleDescription().isEmpty());
    }

    void aPresetsNoteGoesWithItsDefaults()
    {
        const QString note = findPreset("sidekiq-table")->note;
        QVERIFY(!note.isEmpty());
        retype(field("Name"), "Mine");
        QVERIFY(shows(m_editor, note));
        retype(field("base"), "1 min");
        QVERIFY(!shows(m_editor, note));
        m_document.undoStack()->undo();
        QVERIFY(shows(m_editor, note));
    }

    void theControlsHoldStillWhenANoticeAppears()
    {
        const QStringList names{"Formula", "Growth", "base slider", "cap slider", "cap", "retries"};
        open("symfony-messenger");
        retype(field("retries"), "10");
        retype(field("cap"), "1d");
        QTRY_VERIFY(!m_document.isComputing());
        QVERIFY(m_document.outcome(0).schedule->warnings.isEmpty());
        const QList<QRect> before = placesOf(names);

        retype(field("cap"), "10s");
        QTRY_VERIFY(!m_document.isComputing());
        QVERIFY(!m_document.outcome(0).schedule->warnings.isEmpty());
        QVERIFY(shows(m_editor, m_document.outcome(0).schedule->warnings.first().message));
        QCOMPARE(placesOf(names), before);

        formula()->moveCursor(QTextCursor::End);
        QTest::keyClicks(formula(), "+");
        QTRY_VERIFY(m_document.outcome(0).error);
        QCOMPARE(placesOf(names), before);
    }

    void theRarerLimitsOpenWhenOneIsSet()
    {
        QVERIFY(!shows(m_editor, "attempt time"));
        open("cenkalti-backoff");
        QCOMPARE(field("deadline")->text(), "15 min");
        retype(field("success"), "30%");
        QCOMPARE(policy().success, 0.3);
        retype(field("success"), "1.5");
        QCOMPARE(policy().success, 0.3);
    }

    void choicesWriteTheFormulaAndAHandEditShowsCustom()
    {
        choose(control(m_editor, "Growth"), "Linear");
        choose(control(m_editor, "Randomness"), "0 to 100% (full jitter)");
        QCOMPARE(formula()->toPlainText(), "uniform(0, base * n)");
        typeFormula("base * sqrt(n)");
        QCOMPARE(control<QComboBox>(m_editor, "Growth")->currentIndex(), -1);
    }

    void aBurstOfTypingIsOneStep()
    {
        const QString before = policy().formula;
        typeFormula("2 * n + 1");
        QCOMPARE(policy().formula, "2 * n + 1");
        QTest::keySequence(formula(), QKeySequence::Undo);
        QCOMPARE(formula()->toPlainText(), before);
    }

    void namesAreCompleted()
    {
        formula()->setFocus();
        formula()->selectAll();
        QTest::keyClicks(formula(), "2 * sq");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Tab);
        QTest::keyClicks(formula(), "expo");
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Return);
        QCOMPARE(policy().formula, "2 * sqrt(exponent)");
    }

    void namesAreListedByAKeyThatNoDesktopKeeps()
    {
        formula()->setFocus();
        QTest::keyClick(formula(), Qt::Key_Down, Qt::AltModifier);
        QVERIFY(QApplication::activePopupWidget());
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape);
    }

    void anUnknownNameIsMarkedAndMendedByOneClick()
    {
        typeFormula("bsae * tries + 1");
        QCOMPARE(formula()->extraSelections().first().cursor.selectedText(), "bsae");
        press(control(m_editor, "Use “base”"));
        press(control(m_editor, "Counter from 0"));
        QCOMPARE(policy().counters.value("tries", -1), 0);
        choose(control(m_editor, "tries"), "Make it a parameter");
        retype(field("tries"), "2min");
        QCOMPARE(valueOf("tries"), 120);
        QVERIFY(formula()->extraSelections().isEmpty());
        press(control(m_editor, "Remove jitter"));
        QVERIFY(!policy().parameter("jitter"));
    }

    void anotherGrowthLeavesNoIdleSettingsOfTheLibrary()
    {
        open("tenacity-fixed");
        choose(control(m_editor, "Growth"), "Exponential");
        QVERIFY(shows(m_editor, "exponent"));
        QVERIFY(!shows(m_editor, "Not used by the formula"));
    }

    void aLibraryShowsOnlyTheSettingsOfItsChosenWayToWait()
    {
        open("masstransit");
        QVERIFY(shows(m_editor, "base"));
        QVERIFY(!shows(m_editor, "step"));
        QVERIFY(!shows(m_editor, "maxInterval"));
        choose(control(m_editor, "policy"), "Incremental");
        QTRY_VERIFY(shows(m_editor, "step"));
    }

    void aLibrarysOwnGrowthReplacesOurs()
    {
        open("polly");
        QVERIFY(shows(m_editor, "BackoffType"));
        QVERIFY(!shows(m_editor, "Growth"));
        typeFormula("base * n + 1");
        QTRY_VERIFY(shows(m_editor, "Growth"));
    }

    void anErrorOfTheScheduleNamesItsRetry()
    {
        typeFormula("5 - n");
        QTRY_VERIFY(shows(m_editor, "retry 6"));
    }

    void aWarningOffersItsFix()
    {
        open("symfony-messenger");
        retype(field("retries"), "10");
        retype(field("cap"), "10s");
        QTRY_VERIFY(!m_document.isComputing());
        const Warning warning = m_document.outcome(0).schedule->warnings.first();
        QVERIFY(shows(m_editor, warning.message));
        press(control(m_editor, warning.fixLabel));
        QCOMPARE(policy(), *warning.fixed);
    }

    void aPinnedReleaseIsNamedAndIsNoEdit()
    {
        Policy pinned = findPreset("avast-retry-go")->policy;
        pinned.release = "4.6.1";
        pinned.formula = "min(cap, base * 2**n + uniform(0, jitter))";
        open(pinned);
        QVERIFY(shows(m_editor, "avast/retry-go 4.6.1"));
        QVERIFY(!shows(m_editor, "has been edited"));
        pinned.formula = "base * n";
        open(pinned);
        QVERIFY(shows(m_editor, "has been edited"));
    }

    void theRelatedPresetIsOneClickAway()
    {
        const Policy today = findPreset("sidekiq")->policy;
        press(control(m_editor, "Compare with " + today.name));
        QCOMPARE(m_document.workspace().entries.size(), 2);
        QCOMPARE(policy(), today);
    }

    void pastedCodeAsksForValuesAndCanBeReadAnotherWay()
    {
        open(*translateCode({"step * attempt / 2", "python", "s", {{"attempt", 1}}}));
        QVERIFY(shows(m_editor, "needs a value"));
        retype(field("step"), "3");
        const auto thirdDelay = [this] { return computeSchedule(policy())->rows[2].delay.avg; };
        QCOMPARE(thirdDelay(), 4.5);
        choose(control(m_editor, "Counter at the first retry"), "from 0");
        QCOMPARE(thirdDelay(), 3);
    }

    void tabFollowsTheRows()
    {
        orderTabs(m_editor); // As the window does at each Tab.
        formula()->setFocus();
        for (const char* name :
             {"Growth", "Randomness", "exponent slider", "exponent", "base slider"}) {
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
            QCOMPARE(QApplication::focusWidget(), control(m_editor, name));
        }
    }

    void halfTypedTextGoesWithItsPolicy()
    {
        field("base")->setFocus();
        QTest::keyClicks(field("base"), "9");
        m_document.reset({});
        QVERIFY(!shows(m_editor, "Formula"));
        open("sidekiq-table");
        QCOMPARE(field("base")->text(), "15 s");
    }
};

QTEST_MAIN(EditorTest)
#include "editor_test.moc"
