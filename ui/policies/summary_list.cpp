#include "summary_list.h"

#include "core/base/tr.h"
#include "core/schedule/summary.h"
#include "ui/controls/message_label.h"
#include "ui/document/document.h"
#include "ui/theme/policy_style.h"

#include <QEvent>

namespace retryscope {
namespace {

constexpr int mostRowsInSight = 4;
enum Column { Name, Sentence, Columns };

} // namespace

SummaryList::SummaryList(Document& document, QWidget* parent)
    : QTreeWidget(parent), m_document(document)
{
    setAccessibleName(Tr::tr("Summary"));
    setColumnCount(Columns);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setWordWrap(true);
    setSelectionMode(NoSelection);
    setFocusPolicy(Qt::TabFocus);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setIconSize(swatchSize);
    viewport()->setAutoFillBackground(false);
    connect(this, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
        m_document.setCurrent(item->data(Name, Qt::UserRole).toInt());
    });
    connect(&document, &Document::outcomesChanged, this, &SummaryList::follow);
    follow();
}

void SummaryList::follow()
{
    const QList<Entry>& entries = m_document.workspace().entries;
    int rows = 0;
    for (int i = 0; i < entries.size(); ++i) {
        if (!entries[i].visible)
            continue;
        fill(rows < topLevelItemCount() ? *topLevelItem(rows) : *new QTreeWidgetItem(this), i);
        ++rows;
    }
    while (topLevelItemCount() > rows)
        delete takeTopLevelItem(rows);

    fit();
}

void SummaryList::fill(QTreeWidgetItem& item, int entryIndex)
{
    const Entry& entry = m_document.workspace().entries[entryIndex];
    const Document::Outcome& outcome = m_document.outcome(entryIndex);
    QString sentence = Tr::tr("Computing…");
    if (outcome.error && outcome.schedule)
        sentence = Tr::tr("Showing the last good schedule. %1").arg(outcome.error->message);
    else if (outcome.error)
        sentence = outcome.error->message;
    else if (outcome.schedule)
        sentence = summarize(outcome.policy, *outcome.schedule);

    item.setData(Name, Qt::UserRole, entryIndex);
    item.setIcon(Name, policySwatch(entry.style, isDark(palette())));
    item.setText(Name, entry.policy.name.simplified());
    item.setToolTip(Name, plainToolTip(entry.policy.name));
    item.setText(Sentence, sentence.simplified());
    item.setToolTip(Sentence, plainToolTip(sentence));
    item.setForeground(Sentence, outcome.error ? errorColour(palette()) : palette().text());
}

void SummaryList::fit()
{
    const int gap = fontMetrics().height();
    setColumnWidth(Name, std::min(sizeHintForColumn(Name) + gap, width() * 2 / 5));
    // A tree wraps its text, but leaves the height of the rows as it is.
    const int line = fontMetrics().height();
    const int room = viewport()->width() - columnWidth(Name) - line / 2;
    int height = 0;
    for (int row = 0; row < topLevelItemCount(); ++row) {
        QTreeWidgetItem* item = topLevelItem(row);
        const int wrapped =
            fontMetrics()
                .boundingRect({0, 0, room, 0}, Qt::TextWordWrap, item->text(Sentence))
                .height();
        item->setSizeHint(Sentence, {0, std::clamp(wrapped, line, 4 * line) + 6});
        if (row < mostRowsInSight)
            height += item->sizeHint(Sentence).height();
    }
    setFixedHeight(height);
}

void SummaryList::changeEvent(QEvent* event)
{
    QTreeWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        follow();
}

void SummaryList::resizeEvent(QResizeEvent* event)
{
    QTreeWidget::resizeEvent(event);
    fit();
}

} // namespace retryscope
