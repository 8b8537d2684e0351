#pragma once

#include "core/plot/plot.h"
#include "ui/chart/chart_theme.h"

#include <QRectF>

namespace retryscope {

/// The traces' swatches, names and notes: on one line if they fit, and otherwise in columns. When
/// room runs out it shortens the texts, then drops the notes, then says how many are left out.
class Legend {
public:
    Legend() = default;
    Legend(const QList<Trace>& traces, const ChartTheme& theme, const QRectF& room);

    [[nodiscard]] qreal height() const { return m_height; }
    /// `traces` are those that it was made for.
    void paint(QPainter& painter, const QList<Trace>& traces, const ChartTheme& theme) const;

private:
    struct Cell {
        QRectF box;
        qreal nameWidth = 0;
    };

    QList<Cell> m_cells;
    QRectF m_more; ///< Where to count the traces that have no cell.
    qreal m_height = 0;
};

} // namespace retryscope
