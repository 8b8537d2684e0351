#include "whole_cells.h"

#include "core/text/format.h"
#include "ui/table/flat_header.h"

#include <QAbstractButton>
#include <QHeaderView>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTableView>

#include <algorithm>

namespace retryscope {
namespace {

/// The first and last section of `header` that are in sight.
std::pair<int, int> sectionsInSight(const QHeaderView& header, int length)
{
    const int last = header.logicalIndexAt(length);
    return {std::max(0, header.logicalIndexAt(0)), last < 0 ? header.count() - 1 : last};
}

/// Leaves a row blank where the table's edge would cut its figures in half.
class WholeRows : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        if (option.rect.bottom() <= static_cast<const QTableView*>(parent())->viewport()->height())
            QStyledItemDelegate::paint(painter, option, index);
    }
};

} // namespace

void showWholeCells(QTableView& table)
{
    table.setVerticalHeader(new FlatHeader(Qt::Vertical, &table));
    table.setItemDelegate(new WholeRows(&table));
    table.setCornerButtonEnabled(false);
    table.findChild<QAbstractButton*>()->setMask(QRegion(-1, -1, 1, 1));
    table.setBackgroundRole(QPalette::Base);
    table.setAutoFillBackground(true);
    for (QWidget* part : {table.viewport(), table.verticalHeader()->viewport()})
        QObject::connect(table.verticalScrollBar(), &QScrollBar::valueChanged, part,
                         qOverload<>(&QWidget::update));
    table.setSelectionBehavior(QTableView::SelectRows);
    table.setHorizontalScrollMode(QTableView::ScrollPerItem);
    // A bar that came and went would change the width that the columns share.
    table.setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    table.setAlternatingRowColors(true);
    table.setShowGrid(false);
    table.setTabKeyNavigation(false);
    table.setWordWrap(false);

    table.verticalHeader()->setMinimumSectionSize(1);
    table.verticalHeader()->setDefaultSectionSize(table.fontMetrics().height() + 6);
}

int widestCellInSight(const QTableView& table)
{
    return widestCell(table, sectionsInSight(*table.horizontalHeader(), table.viewport()->width()));
}

int widestCell(const QTableView& table, std::pair<int, int> columns)
{
    const auto [top, bottom] = sectionsInSight(*table.verticalHeader(), table.viewport()->height());
    const auto [left, right] = columns;
    QString longest = "00 h 00 min";
    for (int column = left; column <= right; ++column) {
        for (int row = top; row <= bottom; ++row) {
            const QString text = table.model()->index(row, column).data().toString();
            longest = text.size() > longest.size() ? text : longest;
        }
    }
    // A Japanese duration has fewer characters, and wider ones.
    const QFontMetrics metrics = table.fontMetrics();
    return std::max(metrics.horizontalAdvance(longest),
                    metrics.horizontalAdvance(formatDuration(45'240))) +
           metrics.height();
}

void shareWidth(QTableView& table, int least, int group)
{
    const int room = table.viewport()->width();
    const int fitting = std::clamp(room / least, 1, std::max(1, table.horizontalHeader()->count()));
    const int inSight = fitting < group ? fitting : fitting - fitting % group;
    const int width = std::max(least, room / inSight);
    if (table.horizontalHeader()->defaultSectionSize() != width)
        table.horizontalHeader()->setDefaultSectionSize(width);
}

Sheet selectedRowsOf(const QTableView& table, const Sheet& sheet)
{
    QList<int> rows;
    for (const QItemSelectionRange& range : table.selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows << row;
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    return rows.isEmpty() ? sheet : sheet.pickRows(rows);
}

} // namespace retryscope
