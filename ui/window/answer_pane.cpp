#include "answer_pane.h"

#include "core/base/tr.h"
#include "ui/chart/chart_pane.h"
#include "ui/chart/plot_feed.h"
#include "ui/controls/foot_area.h"
#include "ui/controls/layout.h"
#include "ui/controls/message_label.h"
#include "ui/details/advice_notes.h"
#include "ui/details/distribution_section.h"
#include "ui/details/run_section.h"
#include "ui/document/stale_veil.h"
#include "ui/policies/goal_bar.h"
#include "ui/policies/scorecard.h"
#include "ui/policies/scorecard_model.h"
#include "ui/table/table_pane.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QTabBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace retryscope {
namespace {

/// The workspace's sentence on what to look at, until the user closes it.
QWidget* makeNote(Document& document, QWidget* parent)
{
    auto* banner = new QFrame(parent);
    banner->setFrameShape(QFrame::StyledPanel);
    banner->setBackgroundRole(QPalette::Base);
    banner->setAutoFillBackground(true);
    auto* text = new MessageLabel;
    auto* close = new QAction(themedIcon("close"), Tr::tr("Close the note"), banner);
    auto* row = new QHBoxLayout(banner);
    row->setContentsMargins(8, 2, 2, 2);
    row->addWidget(text, 1);
    row->addWidget(makeFlatButton(close));
    const auto show = [&document, banner, text] {
        text->setMessage(document.workspace().note);
        banner->setVisible(!document.workspace().note.isEmpty());
    };
    QObject::connect(close, &QAction::triggered, banner, &QWidget::hide);
    QObject::connect(&document, &Document::replaced, banner, show);
    show();
    return banner;
}

} // namespace

AnswerPane::AnswerPane(Document& document, QWidget* parent)
    : QWidget(parent), m_goals(new GoalBar(document, this)), m_scorecard(new Scorecard(document)),
      m_chart(new ChartPane(document)), m_table(new TablePane(document))
{
    auto* details = new FootArea;
    auto* run = new RunSection(document, details);
    details->add(new DistributionSection(document, details));
    details->add(run);
    new StaleVeil(document, details);
    auto* side = new QWidget;
    QVBoxLayout* beside = makeColumn(side);
    beside->setSpacing(0);
    beside->addWidget(m_table, 1);
    beside->addWidget(details);
    auto* misfits = new AdviceNotes(document);
    beside->addWidget(misfits);
    auto* headline = new MessageLabel;
    QFont bold = font();
    bold.setBold(true);
    headline->setFont(bold);
    headline->setContentsMargins(2, 4, 0, 2);

    m_chart->setCompanion(side);
    m_chart->addScheduleAction(run->rollAction());
    m_table->followViews(m_chart->feed());
    connect(&m_chart->feed(), &PlotFeed::plotted, this,
            [this, details, misfits, headline](const Plot& plot, const View& view) {
                headline->setMessage(plot.headline);
                misfits->display(plot.advice);
                m_scorecard->scores().showPlot(plot, view);
                details->setVisible(view.tab == Tab::Schedule);
            });
    m_viewActions = {m_goals->unfoldAction(), run->rollAction()};

    auto* top = new QHBoxLayout;
    top->addWidget(m_chart->tabs(), 1, Qt::AlignBottom);
    top->addWidget(m_goals->outageControl());
    top->addWidget(makeFlatButton(m_goals->unfoldAction(), true));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 2, 6, 2);
    column->setSpacing(3);
    column->addWidget(makeNote(document, this));
    column->addLayout(top);
    column->addWidget(m_goals);
    column->addWidget(headline);
    column->addWidget(m_scorecard);
    column->addWidget(m_chart, 1);
}

} // namespace retryscope
