#pragma once

#include "core/plot/ticks.h"
#include "ui/chart/chart_theme.h"

#include <QRect>

#include <memory>

class QCategoryAxis;
class QChart;
class QGraphicsScene;

namespace retryscope {

/// Where one panel's data goes, and what its axes say.
struct PanelFrame {
    QRect area;
    Axis x;
    Axis y;
    QList<Tick> xTicks;
    QList<Tick> yTicks;
    bool isLowest = false; ///< Only that panel labels the x axis.

    [[nodiscard]] Ruler xRuler() const { return Ruler(x, area.x(), area.x() + area.width()); }
    [[nodiscard]] Ruler yRuler() const { return Ruler(y, area.y() + area.height(), area.y()); }
    bool operator==(const PanelFrame&) const = default;
};

/// One panel's axes, grid and tick labels, by Qt Charts. The chart holds no series: painting the
/// data over it is many times quicker than replacing a series' points.
class PanelAxes {
public:
    explicit PanelAxes(const ChartTheme& theme);
    ~PanelAxes();
    Q_DISABLE_COPY_MOVE(PanelAxes)

    /// `picture` is the whole chart, into which labels may reach.
    void paint(QPainter& painter, const PanelFrame& frame, const QRectF& picture);

private:
    std::unique_ptr<QGraphicsScene> m_scene;
    QChart* m_chart;
    QCategoryAxis* m_x;
    QCategoryAxis* m_y;
    PanelFrame m_frame;
};

} // namespace retryscope
