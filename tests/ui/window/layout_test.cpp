#include "core/base/tr.h"
#include "core/plot/views.h"
#include "core/presets/presets.h"
#include "tests/support/ui/window_driver.h"
#include "ui/chart/chart_canvas.h"
#include "ui/chart/chart_pane.h"
#include "ui/chart/plot_feed.h"
#include "ui/window/answer_pane.h"

#include <QtWidgets>

using namespace retryscope;
using namespace retryscope::test;

namespace {

/// The cells of which only a part shows, at any place that `table` scrolls sideways to.
QStringList cutCells(const QTableView& table)
{
    QStringList cut;
    QScrollBar* bar = table.horizontalScrollBar();
    for (int place = bar->maximum(); place >= 0; --place) {
        bar->setValue(place);
        QCoreApplication::processEvents();
        const QRect sight = table.viewport()->rect();
        for (int row = 0; row < table.model()->rowCount(); ++row) {
            for (int column = 0; column < table.model()->columnCount(); ++column) {
                const QModelIndex cell = table.model()->index(row, column);
                const QString text = cell.data().toString();
                const QRect box = table.visualRect(cell);
                if (!cell.data(Qt::TextAlignmentRole)
                         .value<Qt::Alignment>()
                         .testFlag(Qt::AlignRight))
                    continue;
                const int margin = table.style()->pixelMetric(QStyle::PM_FocusFrameHMargin) + 1;
                QRect ink = box.adjusted(0, 0, -margin, 0);
                ink.setLeft(ink.right() + 1 - table.fontMetrics().horizontalAdvance(text));
                if (!text.isEmpty() && ink.intersects(sight) &&
                    (ink.left() < std::max(0, box.left()) || ink.right() > sight.right()))
                    cut << text;
            }
        }
    }
    return cut;
}

} // namespace

class LayoutTest : public WindowFixture {
    Q_OBJECT

    void openEight()
    {
        QList<Policy> policies;
        for (const char* id : {"sidekiq-table", "sidekiq", "celery", "svix", "exponential",
                               "aws-full-jitter", "aws-equal-jitter", "symfony-messenger"})
            policies << findPreset(id)->policy;
        open(policies);
    }

    void resize(QSize size)
    {
        window().resize(size);
        QVERIFY(settleScores());
    }

    void showView(const QString& id)
    {
        Workspace next = document().workspace();
        next.chart.view = id;
        next.scenario.clients = 20;
        next.scenario.contenders = {2, 4};
        next.scenario.rate = 2;
        next.scenario.service = 3;
        document().edit({}, next);
        QVERIFY(settleScores());
    }

    [[nodiscard]] ChartCanvas& canvas() const { return *window().findChild<ChartCanvas*>(); }

    [[nodiscard]] QRect placeOf(const QWidget& widget) const
    {
        return {widget.mapTo(&window(), QPoint()), widget.size()};
    }

private slots:
    void init() { start(); }
    void cleanup() { stop(); }

    void theWindowFitsWithEveryPanelOpen_data()
    {
        QTest::addColumn<QSize>("size");
        QTest::addColumn<QString>("language");
        QTest::newRow("a laptop") << QSize(1366, 768) << "English";
        QTest::newRow("1920x1080 at scale 2") << QSize(960, 540) << "English";
        QTest::newRow("the same in Japanese") << QSize(960, 540) << "日本語";
    }

    void theWindowFitsWithEveryPanelOpen()
    {
        QFETCH(QSize, size);
        QFETCH(QString, language);
        openEight();
        type("Outlast an outage of", "1 min");
        run("Clock times");
        const QPointer<MainWindow> old = &window();
        run(language);
        QTRY_VERIFY(!old);
        for (QAction* panel : front(*m_windows).answers().viewActions())
            panel->trigger();
        document().selectRetry(2);
        resize(size);
        const QList<Entry> entries = document().workspace().entries;
        for (const View& view : views()) {
            Workspace next = document().workspace();
            next.entries = entries;
            // As the layers of a chain, their own limits make too many attempts to draw.
            for (Entry& entry : next.entries)
                entry.policy.retries = view.id == u"chain" ? 2 : entry.policy.retries;
            document().edit({}, next);
            showView(view.id);
            QVERIFY2(window().size() == size, qPrintable(view.id));
            QVERIFY2(window().minimumSizeHint().boundedTo(size) == window().minimumSizeHint(),
                     qPrintable(view.id));
            QVERIFY2(isWhollyInSight(canvas()) && isWhollyInSight(scorecard()),
                     qPrintable(view.id));
            for (const QLineEdit* field : window().answers().findChildren<QLineEdit*>()) {
                const bool scrolls = field->accessibleName() == Tr::tr("seed");
                QVERIFY2(!field->isVisible() || scrolls || isWhollyInSight(*field),
                         qPrintable(view.id + ": " + field->accessibleName()));
            }
        }
    }

    void eightPoliciesLeaveThePlotItsHeight_data()
    {
        QTest::addColumn<QString>("outage");
        QTest::newRow("no goal") << "none";
        QTest::newRow("a goal") << "3 d";
    }

    void eightPoliciesLeaveThePlotItsHeight()
    {
        QFETCH(QString, outage);
        openEight();
        type("Outlast an outage of", outage);
        QVERIFY(settleScores());
        canvas().repaint();
        const int height = canvas().frames().first().area.height();
        QVERIFY2(height >= 300, qPrintable(QString::number(height)));
        QCOMPARE(window().size(), QSize(1366, 768));
        QCOMPARE(scorecard().verticalScrollBar()->maximum(), 0);
    }

    void theChartHoldsStillWhileProgressShows()
    {
        for (const char* view : {"cumulative", "outage", "load"}) {
            showView(view);
            const QRect before = placeOf(canvas());
            emit window().answers().chart().feed().progressed(50);
            QTRY_VERIFY(window().findChild<QProgressBar*>()->isVisible());
            QTest::qWait(20);
            QCOMPARE(placeOf(canvas()), before);
        }
    }

    void theTableIsBesideTheChartOnlyInAWideWindow()
    {
        const QWidget& table = *control(window(), "Retry table");
        QVERIFY(placeOf(table).left() > placeOf(canvas()).right());
        resize({960, 1000});
        QVERIFY(placeOf(table).top() > placeOf(canvas()).bottom());
    }

    void noTableShowsPartOfANumber_data()
    {
        QTest::addColumn<QString>("view");
        QTest::addColumn<QString>("table");
        QTest::newRow("schedules") << "cumulative"
                                   << "Retry table";
        QTest::newRow("outages") << "outage"
                                 << "Results table";
        QTest::newRow("recovery") << "recovery"
                                  << "Results table";
        QTest::newRow("scorecard") << "cumulative"
                                   << "Policies";
    }

    void noTableShowsPartOfANumber()
    {
        QFETCH(QString, view);
        QFETCH(QString, table);
        openEight();
        run("More Goals");
        type("Outlast an outage of", "1 min");
        type("Never wait longer than", "1 h");
        showView(view);
        for (const QSize size : {QSize(1366, 768), QSize(960, 540), QSize(1111, 700)}) {
            resize(size);
            const QStringList cut = cutCells(*control<QTableView>(window(), table));
            QVERIFY2(cut.isEmpty(),
                     qPrintable(QString::number(size.width()) + ": " + cut.value(0)));
        }
    }

    void tabMovesInReadingOrder()
    {
        run("More Goals");
        QVERIFY(settle(window()));
        QWidget* first = control(window(), "Name");
        first->setFocus();
        QWidgetList stops;
        do {
            stops << QApplication::focusWidget();
            QTest::keyClick(stops.last(), Qt::Key_Tab);
        } while (QApplication::focusWidget() != first && stops.size() < 200);
        QCOMPARE(stops.value(1), control(window(), "Formula"));

        qsizetype last = 1;
        for (const char* name :
             {"Growth", "exponent", "base", "cap", "retries", "attempts", "Question",
              "Outlast an outage of", "More goals", "Give up within", "Share of runs", "Policies",
              "Roll a run", "Retry table", "Copy"}) {
            const qsizetype at = stops.indexOf(control(window(), name));
            QVERIFY2(at > std::exchange(last, at), name);
        }
    }
};

QTEST_MAIN(LayoutTest)
#include "layout_test.moc"
