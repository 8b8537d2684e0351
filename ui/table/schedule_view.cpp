#include "schedule_view.h"

#include "core/base/tr.h"
#include "ui/document/document.h"
#include "ui/table/policy_header.h"
#include "ui/table/schedule_model.h"
#include "ui/table/whole_cells.h"

#include <QLabel>
#include <QResizeEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

#include <algorithm>

namespace retryscope {

ScheduleView::ScheduleView(Document& document, QWidget* parent)
    : QTableView(parent), m_document(document), m_model(new ScheduleModel(this)),
      m_corner(new QLabel(Tr::tr("Retry"), this))
{
    setAccessibleName(Tr::tr("Retry table"));
    setHorizontalHeader(new PolicyHeader(this));
    {
        // A new model announces its empty selection, which must not clear the document's.
        const QScopedValueRollback following(m_isFollowing, true);
        setModel(m_model);
    }
    showWholeCells(*this);
    verticalHeader()->setMinimumWidth(fontMetrics().horizontalAdvance(m_corner->text()) +
                                      fontMetrics().height());
    m_corner->setAlignment(Qt::AlignRight | Qt::AlignBottom);
    m_corner->setContentsMargins(0, 0, 3, 3);
    m_corner->setForegroundRole(QPalette::PlaceholderText);
    m_corner->setAttribute(Qt::WA_TransparentForMouseEvents);

    connect(m_model, &ScheduleModel::headerDataChanged, this, &ScheduleView::resetWidths);
    connect(&document, &Document::outcomesChanged, this, &ScheduleView::refresh);
    connect(&document, &Document::replaced, this, &ScheduleView::scrollToTop);
    connect(&document, &Document::currentChanged, this, [this] {
        m_seeksPolicy = true;
        showCurrentPolicy();
    });
    connect(&document, &Document::selectedRetryChanged, this, &ScheduleView::showSelectedRetry);
    connect(&document, &Document::workspaceChanged, this, [this] {
        if (m_document.workspace().table == m_options)
            return;
        refresh();
        resetWidths();
    });
    refresh();
}

Sheet ScheduleView::selectedCells() const
{
    return selectedRowsOf(*this, m_model->table().sideBySide());
}

// Searching would format every cell of a column, for text that nobody looks for by typing.
void ScheduleView::keyboardSearch(const QString& /*search*/) {}

// QTableView works out what to repaint row by row, and tells screen readers cell by cell.
void ScheduleView::dataChanged(const QModelIndex& /*topLeft*/, const QModelIndex& /*bottomRight*/,
                               const QList<int>& /*roles*/)
{
    viewport()->update();
}

void ScheduleView::selectionChanged(const QItemSelection& /*selected*/,
                                    const QItemSelection& /*deselected*/)
{
    viewport()->update();
    if (m_isFollowing)
        return;
    // A mouse press or a key has already moved the current index, which may not be selected.
    const QItemSelection selection = selectionModel()->selection();
    const int row = selection.contains(currentIndex()) ? currentIndex().row()
                    : selection.isEmpty()              ? -1
                                                       : selection.last().top();
    const QScopedValueRollback following(m_isFollowing, true);
    m_document.selectRetry(row + 1);
}

void ScheduleView::scrollContentsBy(int dx, int dy)
{
    QTableView::scrollContentsBy(dx, dy);
    widenColumnsInSight();
    // A policy's name slides along to stay in sight, so the header cannot just be shifted.
    if (dx != 0)
        horizontalHeader()->viewport()->update();
}

void ScheduleView::updateGeometries()
{
    QTableView::updateGeometries();
    m_corner->setGeometry(frameWidth(), frameWidth(), verticalHeader()->width(),
                          horizontalHeader()->height());
    widenColumnsInSight();
}

void ScheduleView::refresh()
{
    m_options = m_document.workspace().table;
    {
        const QScopedValueRollback following(m_isFollowing, true);
        const QSize before(m_model->columnCount(), m_model->rowCount());
        m_model->setTable({m_document.visible(), shownOptions()});
        // Ranges that were selected do not take in new columns, and move when their rows go.
        if (before.width() != m_model->columnCount() ||
            m_document.selectedRetry() > m_model->rowCount())
            clearSelection();
    }
    if (!selectionModel()->hasSelection())
        showSelectedRetry();
    widenColumnsInSight();
    showCurrentPolicy();
}

/// Scrolls to the policy that was chosen or added, once, as soon as it has its columns.
void ScheduleView::showCurrentPolicy()
{
    if (!m_seeksPolicy || !m_document.currentPolicy())
        return;
    const int style = m_document.workspace().entries[m_document.current()].style;
    QList<int> columns;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        if (m_model->headerData(column, Qt::Horizontal, ScheduleModel::PolicyStyleRole) == style)
            columns << column;
    }
    if (columns.isEmpty())
        return;
    m_seeksPolicy = false;
    executeDelayedItemsLayout();
    updateGeometries();
    for (const int column : {columns.last(), columns.first()})
        scrollTo(m_model->index(std::max(0, rowAt(0)), column));
}

void ScheduleView::resizeEvent(QResizeEvent* event)
{
    const int row = m_document.selectedRetry() - 1;
    const bool wasInSight = row >= 0 && rowViewportPosition(row) >= 0 &&
                            rowViewportPosition(row) < event->oldSize().height();
    QTableView::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        refresh();
    if (wasInSight) {
        const int left = horizontalScrollBar()->value();
        scrollTo(m_model->index(row, 0));
        horizontalScrollBar()->setValue(left);
    }
}

void ScheduleView::showSelectedRetry()
{
    if (m_isFollowing)
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    const int left = horizontalScrollBar()->value();
    const QModelIndex index =
        m_model->index(m_document.selectedRetry() - 1, std::max(0, columnAt(0)));
    if (!index.isValid())
        return clearSelection();
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect |
                                                 QItemSelectionModel::Rows);
    horizontalScrollBar()->setValue(left);
}

void ScheduleView::resetWidths()
{
    m_leastWidth = 0;
    widenColumnsInSight();
    horizontalHeader()->updateGeometry();
    updateGeometries();
    horizontalHeader()->viewport()->update();
}

// Columns only grow until the headings change, so that they hold still during a drag.
void ScheduleView::widenColumnsInSight()
{
    m_leastWidth = std::max(m_leastWidth, widestCellInSight(*this));
    const auto styleOf = [this](int column) {
        return m_model->headerData(column, Qt::Horizontal, ScheduleModel::PolicyStyleRole);
    };
    int group = 1;
    while (group < m_model->columnCount() && styleOf(group) == styleOf(0))
        ++group;
    shareWidth(*this, m_leastWidth, group);
}

TableOptions ScheduleView::shownOptions() const
{
    TableOptions options = m_document.workspace().table;
    if (options.columns != TableOptions().columns || options.firstFailure.isValid() ||
        options.durations == DurationStyle::Fixed)
        return options;
    const auto policies =
        std::ranges::count(m_document.workspace().entries, true, &Entry::visible) *
        (options.difference ? 2 : 1);
    const int usualWidth =
        fontMetrics().horizontalAdvance("00 h 00 min") + fontMetrics().height() + 2;
    const auto room = viewport()->width() / usualWidth / std::max<qsizetype>(1, policies);
    if (room >= 4)
        options.columns << "delay_avg";
    if (room >= 6)
        options.columns << QStringList{"delay_min", "delay_max"};
    return options;
}

} // namespace retryscope
