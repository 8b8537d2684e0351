#include "scorecard.h"

#include "core/base/tr.h"
#include "ui/controls/layout.h"
#include "ui/document/document.h"
#include "ui/policies/scorecard_model.h"
#include "ui/table/flat_header.h"
#include "ui/theme/policy_style.h"

#include <QHBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QToolButton>

#include <numeric>

namespace retryscope {
namespace {

/// A full highlight would swallow a row's swatch and the colours of its marks.
class TintedRows : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override
    {
        QStyleOptionViewItem plain = option;
        plain.state &= ~(QStyle::State_Selected | QStyle::State_HasFocus | QStyle::State_MouseOver);
        if (option.state.testFlag(QStyle::State_Selected)) {
            QColor tint = option.palette.color(QPalette::Active, QPalette::Highlight);
            tint.setAlphaF((option.widget->hasFocus() ? 0.26F : 0.14F) *
                           (isDark(option.palette) ? 1.8F : 1));
            painter->fillRect(option.rect, option.palette.base());
            painter->fillRect(option.rect, tint);
        }
        if (index.column() > 0)
            plain.rect.setLeft(plain.rect.left() + 10);
        QStyledItemDelegate::paint(painter, plain, index);
    }
};

} // namespace

Scorecard::Scorecard(Document& document, QWidget* parent)
    : QTableView(parent), m_document(document), m_model(new ScorecardModel(document, this))
{
    setAccessibleName(Tr::tr("Policies"));
    setHorizontalHeader(new FlatHeader(Qt::Horizontal, this));
    setModel(m_model);
    setItemDelegate(new TintedRows(this));
    setIconSize(swatchSize);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setEditTriggers(DoubleClicked);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setTextElideMode(Qt::ElideMiddle);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    verticalHeader()->hide();
    verticalHeader()->setMinimumSectionSize(1);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);

    connect(selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this](const QModelIndex& index) { m_document.setCurrent(index.row()); });
    connect(&document, &Document::currentChanged, this, &Scorecard::follow);
    connect(m_model, &ScorecardModel::refreshed, this, &Scorecard::follow);
    connect(
        horizontalScrollBar(), &QScrollBar::valueChanged, this, [this] { fitColumns(false); },
        Qt::QueuedConnection);
    connect(m_model, &ScorecardModel::modelReset, this, [this] { fitColumns(true); });
    connect(m_model, &ScorecardModel::headerDataChanged, this, [this] { fitColumns(true); });
    follow();
}

void Scorecard::renameCurrent()
{
    setFocus();
    edit(m_model->index(m_document.current(), 0));
}

QSize Scorecard::sizeHint() const
{
    const int row = verticalHeader()->defaultSectionSize();
    // In a low window the chart and its fields come first.
    const int most = std::clamp((window()->height() - 22 * row) / row, 4,
                                std::max(4, window()->height() / 4 / row));
    const int bar =
        horizontalScrollBar()->maximum() > 0 ? horizontalScrollBar()->sizeHint().height() : 0;
    return {0, horizontalHeader()->minimumHeight() + std::min(m_model->rowCount(), most) * row +
                   bar + 2 * frameWidth()};
}

QSize Scorecard::minimumSizeHint() const
{
    return sizeHint();
}

void Scorecard::mouseMoveEvent(QMouseEvent* event)
{
    const int from = m_document.current();
    const int to = rowAt(event->position().toPoint().y());
    if (event->buttons() == Qt::LeftButton && from >= 0 && to >= 0 && to != from)
        m_model->moveRow({}, from, {}, to > from ? to + 1 : to);
}

void Scorecard::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    fitColumns(false);
}

void Scorecard::follow()
{
    if (currentIndex().row() != m_document.current())
        setCurrentIndex(m_model->index(m_document.current(), 0));
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (const int span = m_model->hasProblem(row) ? m_model->columnCount() - 1 : 1;
            span != columnSpan(row, 1))
            setSpan(row, 1, 1, span);
        showFixes(row);
    }
    fitColumns(false);
}

void Scorecard::showFixes(int row)
{
    const QModelIndex cell = m_model->index(row, m_model->fixColumn());
    const QList<Fix> fixes = m_model->fixes(row);
    if (!cell.isValid() || fixes.isEmpty() == (indexWidget(cell) == nullptr))
        return;
    if (fixes.isEmpty())
        return setIndexWidget(cell, nullptr);

    auto* button = new QToolButton;
    auto* others = new QMenu(button);
    for (const Fix& fix : fixes) {
        others->addAction(buttonText(fix.label), this, [this, row, fix] {
            m_document.setCurrent(row);
            m_document.editPolicy(fix.label, fix.policy);
            emit m_document.happened(Tr::tr("Done: %1.").arg(fix.label));
        });
    }
    button->setDefaultAction(others->actions().first());
    button->setToolTip(Tr::tr("This meets the goal. The arrow lists other ways."));
    if (fixes.size() > 1) {
        button->setMenu(others);
        button->setPopupMode(QToolButton::MenuButtonPopup);
    }
    auto* holder = new QWidget;
    auto* layout = new QHBoxLayout(holder);
    layout->setContentsMargins(12, 0, 0, 0);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->addWidget(button, 0, Qt::AlignLeft);
    button->setFixedHeight(rowHeight(row));
    setIndexWidget(cell, holder);
}

QList<int> Scorecard::neededWidths(bool isNarrow) const
{
    const QFontMetrics metrics = fontMetrics();
    const int gap = metrics.height();
    QList<int> widths;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        const QString title = FlatHeader::withWholeNumbers(
            m_model->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString());
        int width = metrics.horizontalAdvance(title);
        while (isNarrow && width > gap &&
               metrics.boundingRect(0, 0, width - 4, 0, Qt::TextWordWrap, title).width() <=
                   width - 4 &&
               metrics.boundingRect(0, 0, width - 4, 0, Qt::TextWordWrap, title).height() <=
                   FlatHeader::heightFor(metrics, 2))
            width -= 4;
        for (int row = 0; row < m_model->rowCount(); ++row) {
            const QModelIndex cell = m_model->index(row, column);
            const int text = metrics.horizontalAdvance(cell.data().toString());
            if (const QWidget* fixes = indexWidget(cell))
                width = std::max(width, fixes->sizeHint().width() - gap);
            else if (column == 0 || !m_model->hasProblem(row))
                width = std::max(width, cell.data(Qt::FontRole).isValid() ? text * 8 / 7 : text);
        }
        widths << width + gap + 4 + (column == 0 ? swatchSize.width() + 2 * gap : 0);
    }
    return widths;
}

void Scorecard::fitColumns(bool afresh)
{
    const int columns = m_model->columnCount();
    const int gap = fontMetrics().height();
    const auto spareBeside = [this](const QList<int>& widths) {
        return viewport()->width() - std::reduce(widths.begin(), widths.end());
    };
    const QList<int> wide = neededWidths(false);
    // Headings wrap to two lines if the policies' names would otherwise be cut by much.
    const bool isNarrow = spareBeside(wide) + std::max(0, wide[0] - 16 * gap) < 0;
    const int headerHeight = FlatHeader::heightFor(fontMetrics(), isNarrow ? 2 : 1);
    if (afresh || m_widths.size() != columns || headerHeight != horizontalHeader()->minimumHeight())
        m_widths.fill(0, columns);
    horizontalHeader()->setFixedHeight(headerHeight);
    std::ranges::transform(m_widths, isNarrow ? neededWidths(true) : wide, m_widths.begin(),
                           std::ranges::max);
    // Names give way to figures, and spare room is shared out up to a comfortable gap.
    const int spare = spareBeside(m_widths);
    const int each = std::clamp(spare / columns, 0, 5 * gap);
    setColumnWidth(0,
                   std::max(m_widths[0] + std::min(spare, each), std::min(m_widths[0], 9 * gap)));
    for (int column = 1; column < columns; ++column)
        setColumnWidth(column, m_widths[column] + each);
    // The last whole column in sight takes the room that would show a part of the next.
    if (const int cut = columnAt(viewport()->width() - 1);
        spare < 0 && cut > 0 && columnViewportPosition(cut) > 0 &&
        columnViewportPosition(cut) + columnWidth(cut) > viewport()->width())
        setColumnWidth(cut - 1, viewport()->width() - columnViewportPosition(cut - 1));
    if (sizeHint().height() != height())
        updateGeometry();
}

} // namespace retryscope
