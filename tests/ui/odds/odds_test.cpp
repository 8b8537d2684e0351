#include "core/presets/presets.h"
#include "tests/support/ui/ui_support.h"
#include "ui/document/document.h"
#include "ui/odds/odds_panel.h"

#include <QAbstractItemModelTester>
#include <QtWidgets>

using namespace retryscope;
using namespace retryscope::test;

class OddsTest : public QObject {
    Q_OBJECT

    void open(const Policy& policy)
    {
        m_document.reset({{Entry{policy}}});
        QTRY_VERIFY(!m_document.isComputing());
    }

    Document m_document{{}};
    OddsPanel m_panel{m_document};

private slots:
    /// Retries start at 1, 3 and 7 s.
    void init()
    {
        m_panel.show();
        open(findPreset("exponential")->policy);
    }

    void anOutageHasAChanceALagAndACost()
    {
        retype(control(m_panel, "length"), "4.5 s");
        QCOMPARE(m_document.workspace().scenario.outage, 4.5);
        QTRY_VERIFY(shows(m_panel, "2.5 s"));
        QVERIFY(shows(m_panel, "100%"));

        open(policyOf("uniform(0, 8)", 1));
        retype(control(m_panel, "length"), "6");
        QTRY_VERIFY(shows(m_panel, "25%"));
    }

    void theLengthFollowsTheChart()
    {
        Workspace dragged = m_document.workspace();
        dragged.scenario.outage = 90;
        m_document.edit("Drag", dragged);
        QCOMPARE(control<QLineEdit>(m_panel, "length")->text(), "1 min 30 s");
    }

    void theSolverStartsFromTheOutage()
    {
        Workspace next = m_document.workspace();
        next.scenario.outage = 15;
        m_document.edit("Edit", next);
        QTRY_VERIFY(shows(m_panel, "Set retries to at least 4. The policy then outlasts 15 s"));
    }

    void sampledFiguresAreMarked()
    {
        QVERIFY(!shows(m_panel, "≈"));
        open(findPreset("aws-decorrelated-jitter")->policy);
        QTRY_VERIFY(shows(m_panel, "≈"));
    }

    void aSolutionIsAppliedAsOneStep()
    {
        // After 1, 2, 4 and 8 s come delays of 10 s, so retry 9 is the first past a minute.
        retype(control(m_panel, "Goal time"), "1 min");
        QTRY_VERIFY(control(m_panel, "Apply")->isEnabled());
        press(control(m_panel, "Apply"));
        QCOMPARE(m_document.currentPolicy()->retries, 9);
        QCOMPARE(m_document.undoStack()->count(), 1);
    }

    void theSolverSaysWhyThereIsNoAnswer()
    {
        // Three delays under a cap of 10 s never add up to a minute.
        retype(control(m_panel, "Goal time"), "1 min");
        choose(control(m_panel, "Solve for"), "base");
        QTRY_VERIFY(shows(m_panel, "No value"));
        QVERIFY(!control(m_panel, "Apply")->isEnabled());
    }

    void aRunIsLoggedRepeatedAndCleared()
    {
        press(control(m_panel, "Roll"));
        QTRY_VERIFY(m_document.sampleRun());
        QAbstractItemModel* log = control<QTableView>(m_panel, "Log of the run")->model();
        const QAbstractItemModelTester tester(log);
        QCOMPARE(log->rowCount(), 4);
        QCOMPARE(log->index(1, 0).data(), "failed, waiting 2 s");

        m_document.editPolicy("Edit", policyOf("uniform(10, 20)"));
        const auto duration = [this] { return m_document.sampleRun().value_or(Run{}).duration; };
        QTRY_VERIFY(duration() >= 100);
        const double first = duration();
        press(control(m_panel, "Roll again"));
        QTRY_VERIFY(duration() != first);
        retype(control(m_panel, "seed"), "1");
        QTRY_COMPARE(duration(), first);

        m_panel.hide();
        QVERIFY(!m_document.sampleRun());
        m_panel.show();
        QTRY_VERIFY(m_document.sampleRun());
        press(control(m_panel, "Clear"));
        QVERIFY(!m_document.sampleRun());
    }

    void theDistributionFollowsTheSelectedRetry()
    {
        open(policyOf("uniform(0, 20)"));
        m_document.selectRetry(1);
        QVERIFY(shows(m_panel, "Retry 1 starts between 1\u00a0s and 19\u00a0s"));
        m_document.selectRetry(11);
        QVERIFY(shows(m_panel, "no retry 11"));
    }

    void aBrokenOrMissingPolicyHasNoOdds()
    {
        open(policyOf("2 *"));
        QVERIFY(!control(m_panel, "Roll")->isEnabled());
        m_document.reset({});
        QVERIFY(shows(m_panel, "Add a policy"));
    }
};

QTEST_MAIN(OddsTest)
#include "odds_test.moc"
