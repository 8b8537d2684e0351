#include "run_section.h"

#include "core/base/tr.h"
#include "core/plot/views.h"
#include "core/report/run_log.h"
#include "core/text/parse.h"
#include "ui/controls/message_label.h"
#include "ui/controls/value_field.h"
#include "ui/details/run_log_model.h"
#include "ui/theme/icons.h"

#include <QAction>
#include <QHeaderView>
#include <QPushButton>
#include <QTableView>
#include <QToolButton>
#include <QVBoxLayout>

namespace retryscope {
namespace {

constexpr qint64 largestSeed = std::numeric_limits<quint32>::max();

QTableView* makeLog(RunLogModel* model)
{
    auto* log = new QTableView;
    const int rowHeight = log->fontMetrics().height() + 4;
    log->setAccessibleName(Tr::tr("Log of the run"));
    log->setModel(model);
    log->setShowGrid(false);
    log->setTabKeyNavigation(false);
    log->horizontalHeader()->hide();
    log->horizontalHeader()->setStretchLastSection(true);
    log->verticalHeader()->setMinimumSectionSize(rowHeight);
    log->verticalHeader()->setDefaultSectionSize(rowHeight);
    log->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    log->verticalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    log->setFixedHeight(4 * rowHeight + 2 * log->frameWidth());
    return log;
}

} // namespace

RunSection::RunSection(Document& document, QWidget* parent)
    : DetailSection(document, Tr::tr("One run"), parent), m_summary(new MessageLabel),
      m_roll(new QAction(themedIcon("roll"), Tr::tr("Roll a R&un"), this)),
      m_seedField(new ValueField(Tr::tr("seed"), std::bind_front(&RunSection::commitSeed, this))),
      m_clear(new QPushButton(Tr::tr("Clear"))), m_model(new RunLogModel(this)),
      m_log(makeLog(m_model)),
      m_inquiry(
          [](const RunQuery& question, const std::stop_token&) {
              return rollRun(question.policy, question.seed, question.unlimitedRows,
                             question.outage);
          },
          [this](const RunQuery&, const Result<Run>& run) { showRun(run); })
{
    m_seedField->setColumns(4);
    m_seedField->setToolTip(Tr::tr("The same seed gives the same run"));
    auto* row = new QHBoxLayout;

    row->addWidget(new QLabel(m_seedField->accessibleName()));
    row->addWidget(m_seedField, 1);
    row->addWidget(m_clear);
    column()->addLayout(row);
    column()->addWidget(m_summary);
    column()->addWidget(m_log);
    m_roll->setShortcut(Qt::CTRL | Qt::Key_R);
    m_roll->setIconText(Tr::tr("Roll a run"));
    m_roll->setToolTip(
        Tr::tr("Draw one random run of the selected policy, through the outage if one is set"));
    connect(&document, &Document::workspaceChanged, this, &RunSection::refresh);
    connect(m_roll, &QAction::triggered, this, [this, &document] {
        Workspace next = document.workspace();
        if (std::ranges::none_of(views(), [&](const View& view) {
                return view.id == next.chart.view && view.tab == Tab::Schedule;
            })) {
            next.chart.view = ChartOptions().view;
            document.edit({}, next);
        }
        setSeed(m_seed.value_or(0) % largestSeed + 1);
    });
    const auto enable = [this, &document] {
        m_roll->setEnabled(document.currentPolicy() && !document.outcome(document.current()).error);
    };
    connect(&document, &Document::outcomesChanged, this, enable);
    connect(&document, &Document::currentChanged, this, enable);
    connect(m_clear, &QPushButton::clicked, this, [this] { setSeed({}); });
    connect(&document, &Document::replaced, this, [this] { setSeed({}); });
    setSeed({});
    m_log->hide();
}

void RunSection::ask(const Document::Outcome& outcome)
{
    if (m_seed)
        m_inquiry.ask({outcome.policy, static_cast<quint64>(*m_seed),
                       document().workspace().unlimitedRows,
                       document().workspace().scenario.outage});
    else
        rest();
}

void RunSection::rest()
{
    m_inquiry.cancel();
    showRun(Error{});
}

void RunSection::setSeed(std::optional<qint64> seed)
{
    m_seed = seed;
    m_seedField->setValueText(seed ? QString::number(*seed) : QString());
    setVisible(seed.has_value());
    refresh();
}

Status RunSection::commitSeed(const QString& text)
{
    const Result<qint64> seed = parseWhole(text, 0, largestSeed);
    RETURN_IF_ERROR(seed);
    setSeed(*seed);
    return done;
}

void RunSection::showRun(const Result<Run>& run)
{
    const std::optional<Run> shown = run ? std::optional(*run) : std::nullopt;
    m_summary->setMessage(run ? summarizeRun(*run) : run.error().message,
                          run ? Tone::Plain : Tone::Error);
    m_model->setRun(shown);
    m_log->setVisible(shown.has_value());
    document().showRun(shown);
}

} // namespace retryscope
