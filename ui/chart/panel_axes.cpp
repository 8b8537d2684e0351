#include "panel_axes.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QPainter>

namespace retryscope {
namespace {

QCategoryAxis* addAxis(QChart& chart, Qt::Alignment side, const ChartTheme& theme)
{
    auto* axis = new QCategoryAxis;
    axis->setRange(0, 1);
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setTruncateLabels(false);
    chart.addAxis(axis, side);
    axis->setLabelsFont(theme.font);
    axis->setLabelsColor(theme.quietText());
    axis->setGridLinePen(QPen(theme.ink(0.09F), 1));
    axis->setLinePen(QPen(theme.ink(0.3F), 1));
    return axis;
}

/// The axis runs from 0 to 1 with a category ending at each tick, because Qt's value axes know
/// neither durations nor a log scale with a zero.
void setTicks(QCategoryAxis& categories, const Axis& axis, const QList<Tick>& ticks)
{
    for (const QString& label : categories.categoriesLabels())
        categories.remove(label);
    categories.setStartValue(-1);
    const Ruler ruler(axis);
    for (const Tick& tick : ticks)
        categories.append(tick.label.toHtmlEscaped(),
                          std::clamp(ruler.place(tick.value), 1e-9, 1 - 1e-9));
}

} // namespace

PanelAxes::PanelAxes(const ChartTheme& theme)
    : m_scene(std::make_unique<QGraphicsScene>()), m_chart(new QChart),
      m_x(addAxis(*m_chart, Qt::AlignBottom, theme)), m_y(addAxis(*m_chart, Qt::AlignLeft, theme))
{
    m_scene->setItemIndexMethod(QGraphicsScene::NoIndex);
    m_scene->addItem(m_chart);
    m_chart->legend()->hide();
    m_chart->setBackgroundVisible(false);
    m_chart->setMargins({});
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_y->setLineVisible(false);
}

PanelAxes::~PanelAxes() = default;

void PanelAxes::paint(QPainter& painter, const PanelFrame& frame, const QRectF& picture)
{
    if (frame != m_frame || picture != m_chart->geometry()) {
        m_frame = frame;
        setTicks(*m_x, frame.x, frame.xTicks);
        setTicks(*m_y, frame.y, frame.yTicks);
        m_x->setLabelsVisible(frame.isLowest);
        m_chart->setPlotArea(frame.area);
        m_chart->setGeometry(picture);
        m_chart->layout()->invalidate();
        m_chart->layout()->activate();
    }
    m_scene->render(&painter, picture, picture);
}

} // namespace retryscope
