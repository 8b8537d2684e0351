#include "chart_pane.h"

#include "core/base/tr.h"
#include "core/plot/views.h"
#include "ui/chart/chart_canvas.h"
#include "ui/chart/chart_exporter.h"
#include "ui/chart/plot_feed.h"
#include "ui/chart/scenario_bar.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/document/document.h"
#include "ui/document/stale_veil.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QMenu>
#include <QProgressBar>
#include <QSplitter>
#include <QTabBar>
#include <QToolBar>
#include <QToolButton>

namespace retryscope {
namespace {

constexpr int problemsListed = 2;

QString describe(const QList<Error>& problems)
{
    QStringList lines;
    for (const Error& problem : problems.mid(0, problemsListed))
        lines << problem.message;
    if (problems.size() > problemsListed)
        lines << Tr::tr("and %1 more").arg(problems.size() - problemsListed);
    return lines.join(u'\n');
}

} // namespace

ChartPane::ChartPane(Document& document, QWidget* parent)
    : QWidget(parent), m_document(document), m_feed(new PlotFeed(document, this)),
      m_tabs(new QTabBar(this)), m_bar(new QToolBar), m_scenario(new ScenarioBar(document)),
      m_canvas(new ChartCanvas), m_halves(new QSplitter), m_viewGroup(new QActionGroup(this)),
      m_scaleGroup(new QActionGroup(this))
{
    addViews();
    addSeparator();
    addOptions();
    addSeparator();
    QAction* resetZoom = addZooming();
    addExports();
    layOut(resetZoom);
    connectCanvas();
    auto* veil = new StaleVeil(document, m_canvas, [this] { return m_feed->isBehind(); });
    connect(m_feed, &PlotFeed::plotted, veil, &StaleVeil::follow);
    m_canvas->addActions(m_exportActions);
    m_canvas->addAction(resetZoom);
    m_canvas->setContextMenuPolicy(Qt::ActionsContextMenu);

    connect(&document, &Document::workspaceChanged, this, &ChartPane::showOptions);
    showOptions();
}

bool ChartPane::isSettled() const
{
    return m_feed->isSettled();
}

void ChartPane::setCompanion(QWidget* table)
{
    m_halves->addWidget(table);
    m_halves->setCollapsible(0, false);
    resetShares();
}

void ChartPane::resetShares()
{
    m_halves->setSizes(m_halves->orientation() == Qt::Horizontal ? QList{5'900, 4'100}
                                                                 : QList{6'200, 3'800});
}

void ChartPane::addScheduleAction(QAction* action)
{
    m_buttons.emplace_back(
        Tab::Schedule, m_bar->insertWidget(m_bar->actions().last(), makeFlatButton(action, true)));
    m_shown.reset();
    showOptions();
}

void ChartPane::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    // By the window's shape, which does not change as policies or fields come and go.
    const Qt::Orientation suiting = width() > window()->height() ? Qt::Horizontal : Qt::Vertical;
    if (m_halves->orientation() != suiting) {
        m_halves->setOrientation(suiting);
        resetShares();
    }
}

void ChartPane::addViews()
{
    m_tabs->setAccessibleName(Tr::tr("Question"));
    m_tabs->setDocumentMode(true);
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    const QList<View> all = views();
    for (const View& view : all) {
        const auto index = static_cast<int>(m_viewGroup->actions().size());
        QAction* action = m_viewGroup->addAction(view.title);
        action->setCheckable(true);
        action->setToolTip(view.purpose);
        if (index < 9)
            action->setShortcut(Qt::CTRL | static_cast<Qt::Key>(Qt::Key_1 + index));
        connect(action, &QAction::triggered, this,
                [this, id = view.id] { change([&](ChartOptions& chart) { chart.view = id; }); });
        if (std::ranges::count(all, view.tab, &View::tab) > 1)
            m_buttons.emplace_back(view.tab, m_bar->addWidget(makeFlatButton(action)));
        m_lastViews.insert(view.tab, m_lastViews.value(view.tab, view.id));
    }
    const QStringList titles{Tr::tr("Schedule"), Tr::tr("Outage"), Tr::tr("Chain"),
                             Tr::tr("Server")};
    for (const Tab tab : m_lastViews.keys())
        m_tabs->addTab(titles[static_cast<int>(tab)]);
    m_viewActions += m_viewGroup->actions();
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int index) {
        change([&](ChartOptions& chart) { chart.view = m_lastViews.values().at(index); });
    });
}

void ChartPane::addOptions()
{
    for (const QString& name :
         {Tr::tr("Automatic scale"), Tr::tr("Linear scale"), Tr::tr("Log scale")}) {
        const auto scale = static_cast<Scale>(m_scaleGroup->actions().size());
        QAction* action = m_scaleGroup->addAction(name);
        action->setCheckable(true);
        connect(action, &QAction::triggered, this,
                [this, scale] { change([&](ChartOptions& chart) { chart.scale = scale; }); });
    }
    m_spread = new QAction(Tr::tr("Spread under the cumulative chart"), this);
    m_spread->setCheckable(true);
    connect(m_spread, &QAction::triggered, this,
            [this](bool on) { change([&](ChartOptions& chart) { chart.spread = on; }); });
    m_viewActions << m_scaleGroup->actions() << m_spread;
}

QAction* ChartPane::addZooming()
{
    const auto add = [this](const QString& text, const QKeySequence& keys, auto slot) {
        auto* action = m_viewActions.emplace_back(new QAction(text, this));
        action->setShortcut(keys);
        connect(action, &QAction::triggered, this, slot);
        return action;
    };
    add(Tr::tr("Zoom &In"), QKeySequence::ZoomIn, [this] { m_canvas->magnify(2); });
    QAction* out =
        add(Tr::tr("Zoom &Out"), QKeySequence::ZoomOut, [this] { m_canvas->magnify(0.5); });
    QAction* reset =
        add(Tr::tr("Reset &Zoom"), Qt::CTRL | Qt::Key_0, [this] { m_canvas->resetZoom(); });
    const auto enable = [=, this] {
        out->setEnabled(m_canvas->isZoomed());
        reset->setEnabled(m_canvas->isZoomed());
    };
    connect(m_canvas, &ChartCanvas::zoomChanged, this, enable);
    enable();
    return reset;
}

void ChartPane::addExports()
{
    auto* exporter = new ChartExporter(m_document, *m_canvas, *m_feed);
    auto* save = new QAction(Tr::tr("&Export Chart…"), this);

    save->setShortcut(Qt::CTRL | Qt::Key_E);
    connect(save, &QAction::triggered, exporter, &ChartExporter::ask);
    auto* copy = new QAction(Tr::tr("Copy C&hart"), this);
    copy->setShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    connect(copy, &QAction::triggered, exporter, &ChartExporter::copy);
    auto* report = new QAction(Tr::tr("Export Re&port…"), this);
    connect(report, &QAction::triggered, exporter, &ChartExporter::askForReport);
    m_exportActions = {save, report, copy};
}

void ChartPane::addSeparator()
{
    m_viewActions.emplace_back(new QAction(this))->setSeparator(true);
}

void ChartPane::layOut(QAction* resetZoom)
{
    auto* progress = new QProgressBar;
    progress->setAccessibleName(Tr::tr("Progress"));
    // The bar is less tall than the buttons, so showing it does not shift the layout.
    progress->setFixedSize(90, fontMetrics().height() + 2);

    auto* gap = new QWidget;
    gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    m_bar->addWidget(gap);
    QAction* working = m_bar->addWidget(progress);
    QAction* reset = m_bar->addWidget(makeFlatButton(resetZoom));
    working->setVisible(false);
    reset->setVisible(false);
    connect(m_feed, &PlotFeed::progressed, progress, [progress, working](int percent) {
        progress->setValue(percent);
        working->setVisible(percent >= 0);
    });
    connect(resetZoom, &QAction::enabledChanged, reset, &QAction::setVisible);
    auto* options = new QMenu(Tr::tr("Chart options"), this);
    options->addActions(m_scaleGroup->actions());
    options->addSeparator();
    options->addAction(m_spread);
    m_bar->addWidget(makeFlatButton(options->menuAction()));
    m_bar->layout()->setContentsMargins({});
    auto* problems = new MessageLabel(MessageLabel::Tone::Error);
    problems->setContentsMargins(8, 4, 8, 4);

    m_halves->addWidget(m_canvas);
    QVBoxLayout* column = makeColumn(this);
    column->setSpacing(2);
    column->addWidget(m_bar);
    column->addWidget(m_scenario);
    column->addWidget(m_halves, 1);
    column->addWidget(problems);
    connect(m_feed, &PlotFeed::plotted, problems, [this, problems, column](const Plot& plot) {
        problems->setMessage(describe(plot.problems));
        // With nothing to draw, the reason takes the place of the empty chart and table.
        const bool hasFailed = plot.traces.isEmpty() && !plot.problems.isEmpty();
        m_halves->setVisible(!hasFailed);
        column->setStretchFactor(problems, hasFailed ? 1 : 0);
        problems->setAlignment(hasFailed ? Qt::AlignCenter : Qt::AlignLeft | Qt::AlignVCenter);
    });
}

void ChartPane::connectCanvas()
{
    connect(m_feed, &PlotFeed::plotted, this, [this](const Plot& plot, const View& view) {
        m_canvas->setPlot(plot, view.x);
        m_spread->setEnabled(view.id == ChartOptions{}.view);
        m_spread->setChecked(m_spread->isEnabled() && plot.panels.size() > 1);
    });
    connect(&m_document, &Document::selectedRetryChanged, this,
            [this] { m_canvas->setRetry(m_document.selectedRetry()); });
    connect(m_canvas, &ChartCanvas::retryPicked, &m_document, &Document::selectRetry);
    connect(m_canvas, &ChartCanvas::outageGrabbed, this,
            [this] { m_gesture = Document::newGesture(); });
    connect(m_canvas, &ChartCanvas::outageDragged, this, [this](double length) {
        const Workspace& now = m_document.workspace();
        const Goal outlast{Goal::Kind::Outlast, length, goalsOf(now.entries).value(0).confidence};
        m_document.edit(Tr::tr("Change outage"), withGoal(now, outlast), m_gesture);
    });
}

void ChartPane::change(const std::function<void(ChartOptions&)>& how)
{
    Workspace next = m_document.workspace();
    how(next.chart);
    m_document.edit({}, next);
}

void ChartPane::showOptions()
{
    const ChartOptions options = m_document.workspace().chart;
    if (std::exchange(m_shown, options) == options)
        return;
    const QList<View> all = views();
    const auto found = std::ranges::find(all, options.view, &View::id);
    const auto index = found == all.end() ? 0 : static_cast<int>(found - all.begin());
    const auto scale = static_cast<int>(options.scale);
    m_viewGroup->actions().at(index)->setChecked(true);
    m_scaleGroup->actions().at(scale)->setChecked(true);
    const View& view = all[index];
    m_lastViews[view.tab] = view.id;
    m_tabs->setCurrentIndex(static_cast<int>(m_lastViews.keys().indexOf(view.tab)));
    for (const auto& [tab, button] : std::as_const(m_buttons))
        button->setVisible(tab == view.tab);
    m_scenario->setInputs(view.inputs);
}

} // namespace retryscope
