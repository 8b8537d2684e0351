#include "answer_view.h"

#include "core/base/tr.h"
#include "core/plot/plot_table.h"
#include "ui/controls/message_label.h"
#include "ui/table/flat_header.h"
#include "ui/table/whole_cells.h"
#include "ui/theme/policy_style.h"

#include <QGuiApplication>
#include <QHeaderView>

namespace retryscope {

/// The policy is the vertical header, as its swatch, so that it stays in sight.
class AnswerView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setPlot(const Plot& plot)
    {
        const Sheet sheet = tableOf(plot);
        const bool keepsShape =
            sheet.rows == m_sheet.rows && sheet.columns.size() == m_sheet.columns.size();
        if (!keepsShape)
            beginResetModel();
        m_plot = plot;
        m_sheet = sheet;
        if (!keepsShape)
            endResetModel();
    }

    [[nodiscard]] const Plot& plot() const { return m_plot; }
    [[nodiscard]] const Sheet& sheet() const { return m_sheet; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : m_sheet.rows;
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : std::max(0, static_cast<int>(m_sheet.columns.size()) - 1);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (role == Qt::TextAlignmentRole)
            return (Qt::AlignRight | Qt::AlignVCenter).toInt();
        return role == Qt::DisplayRole
                   ? cellText(m_sheet.columns[index.column() + 1].cell(index.row()))
                   : QVariant();
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                      int role) const override
    {
        if (orientation == Qt::Horizontal)
            return role == Qt::DisplayRole ? m_sheet.columns.value(section + 1).fullTitle()
                                           : QVariant();
        if (section >= m_sheet.rows)
            return {};
        const Trace& trace = traceOfRow(m_plot, section);
        if (role == Qt::DecorationRole)
            return policySwatch(trace.style, isDark(QGuiApplication::palette()))
                .pixmap(swatchSize, qGuiApp->devicePixelRatio());
        return role == Qt::ToolTipRole          ? plainToolTip(trace.name)
               : role == Qt::AccessibleTextRole ? trace.name
                                                : QVariant();
    }

private:
    Plot m_plot;
    Sheet m_sheet;
};

AnswerView::AnswerView(QWidget* parent) : QTableView(parent), m_model(new Model(this))
{
    setAccessibleName(Tr::tr("Results table"));
    setHorizontalHeader(new FlatHeader(Qt::Horizontal, this));
    setModel(m_model);
    showWholeCells(*this);
    verticalHeader()->setFixedWidth(swatchSize.width() + 10);
    horizontalHeader()->setFixedHeight(FlatHeader::heightFor(fontMetrics(), 2));
}

void AnswerView::display(const Plot& plot)
{
    m_model->setPlot(plot);
    updateGeometries();
    for (QWidget* part : {viewport(), verticalHeader()->viewport(), horizontalHeader()->viewport()})
        part->update();
}

const Plot& AnswerView::plot() const
{
    return m_model->plot();
}

Sheet AnswerView::selectedCells() const
{
    return selectedRowsOf(*this, m_model->sheet());
}

void AnswerView::updateGeometries()
{
    // Those out of sight count too, so that scrolling sideways cuts nothing.
    shareWidth(*this, widestCell(*this, {0, horizontalHeader()->count() - 1}));
    QTableView::updateGeometries();
}

} // namespace retryscope
