#include "chart_renderer.h"

#include "ui/chart/captions.h"
#include "ui/chart/legend.h"
#include "ui/chart/trace_painter.h"

#include <QPainter>
#include <QThreadPool>

#include <cmath>
#include <future>

namespace retryscope {
namespace {

constexpr int labelGap = 8; ///< From an axis to its labels.
/// With more traces than this, the window trades smoothness for speed, to paint within a frame.
constexpr int fewTraces = 3;

/// Runs `paint` on a thread of the global pool, and waits. Called from any other thread, Qt 6.4
/// splits each shape into small tasks for that pool, which costs several times as much as painting
/// it.
void inOnePiece(const std::function<void()>& paint)
{
    // Not a QFuture: waiting for one can run the task on this thread.
    const auto task = std::make_shared<std::packaged_task<void()>>(paint);
    std::future<void> painted = task->get_future();
    QThreadPool::globalInstance()->start([task] { (*task)(); });
    painted.get();
}

} // namespace

QList<PanelFrame> ChartRenderer::paint(QPainter& painter, const Plot& plot, QSize size)
{
    const QRect picture({}, size);
    painter.fillRect(picture, m_theme.background);
    painter.setFont(m_theme.font);
    // In a scaled picture, crisp grid lines would come out in different widths.
    painter.setRenderHint(QPainter::Antialiasing, m_use == Use::Picture);
    const QMargins margins =
        m_use == Use::Picture ? QMargins(22, 16, 26, 12) : QMargins(10, 6, 16, 2);
    const QRect room =
        m_use == Use::Picture ? paintTop(painter, plot, picture - margins) : picture - margins;
    if (plot.panels.isEmpty())
        paintText(painter, room, plot.remark, m_theme.quietText(), Qt::AlignHCenter);
    const QList<PanelFrame> frames = framesOf(plot, room);
    if (frames.isEmpty())
        return {};

    const int line = m_theme.lineHeight();
    const bool isQuick = m_use == Use::Window && plot.traces.size() > fewTraces;
    const bool isSampled = std::ranges::any_of(plot.traces, &Trace::isSampled);
    for (int panel = 0; panel < frames.size(); ++panel) {
        const PanelFrame& frame = frames[panel];
        if (std::ssize(m_axes) <= panel)
            m_axes.push_back(std::make_unique<PanelAxes>(m_theme));
        m_axes[panel]->paint(painter, frame, picture);
        const QRect heading(QPoint(frame.area.left(), frame.area.top() - line - 5),
                            QSize(frame.area.width(), line));
        Panel described = plot.panels[panel];
        if (plot.traces.size() > mostFilled && !described.hasLanes)
            described.inner.clear();
        paintHeading(painter, heading, described, isSampled && panel == 0, m_theme);
        inOnePiece([&] { paintTraces(painter, plot, panel, frame, m_theme, isQuick); });
    }
    paintRules(painter, plot.rules, frames, m_theme);
    const QRect lowest = frames.last().area;
    paintText(painter, QRect(lowest.left(), room.bottom() - line, lowest.width(), line),
              titleOf(plot.x), m_theme.text, Qt::AlignHCenter);
    return frames;
}

QRect ChartRenderer::paintTop(QPainter& painter, const Plot& plot, QRect room) const
{
    QFont large = m_theme.boldFont();
    large.setPixelSize(QFontInfo(large).pixelSize() * 4 / 3);
    const int height = m_theme.lineHeight() * 3 / 2;
    painter.setFont(large);
    paintText(painter, QRect(room.topLeft(), QSize(room.width(), height)), plot.title,
              m_theme.text);
    painter.setFont(m_theme.font);
    room.adjust(0, height + 4, 0, 0);
    if (!plot.headline.isEmpty()) {
        paintText(painter, QRect(room.topLeft(), QSize(room.width(), m_theme.lineHeight())),
                  plot.headline, m_theme.text);
        room.adjust(0, height, 0, 0);
    }
    const QRectF most(room.topLeft(), QSizeF(room.width(), room.height() * 0.45));
    return room.adjusted(0, static_cast<int>(paintLegend(painter, plot.traces, m_theme, most)), 0,
                         0);
}

/// None if there is no room for them.
QList<PanelFrame> ChartRenderer::framesOf(const Plot& plot, const QRect& room) const
{
    const int line = m_theme.lineHeight();
    const int heading = line + (m_use == Use::Picture ? 18 : 12);
    const auto count = static_cast<int>(plot.panels.size());
    const int height = room.height() - count * heading - 2 * line - labelGap / 2;
    double weights = 0;
    for (const Panel& panel : plot.panels)
        weights += panel.weight;

    QList<PanelFrame> frames;
    int top = room.top();
    // Wide enough for most labels, so that the panels stand still during a drag.
    int gutter = static_cast<int>(m_theme.widthOf("00,000"));
    for (const Panel& panel : plot.panels) {
        const auto share = static_cast<int>(height * panel.weight / weights);
        const int spacing = std::max(line + 2, panel.y.isLog() ? 0 : share / 8);
        PanelFrame& frame =
            frames.emplace_back(PanelFrame{QRect(0, top + heading, 0, share), plot.x, panel.y});
        if (panel.hasLanes)
            gutter = 0;
        else
            frame.yTicks = ticksToTheTop(frame.y, share, spacing);
        gutter = std::max(gutter, widestLabel(frames.last().yTicks));
        top += heading + share;
    }
    const int left = room.left() + gutter + labelGap;
    // The label of a tick at the very end reaches half its width past it.
    const int overhang =
        plot.x.quantity == Quantity::Whole
            ? 0
            : widestLabel(xTicksOf(plot.x, std::max(room.right() - left, 8))) / 2 - labelGap;
    const int width = room.right() - left - std::max(overhang, 0);
    if (frames.isEmpty() || height < 8 * count || width < 8)
        return {};
    const QList<Tick> xTicks = xTicksOf(plot.x, width);
    for (PanelFrame& frame : frames) {
        frame.area.setRect(left, frame.area.y(), width, frame.area.height());
        frame.xTicks = xTicks;
    }
    frames.last().isLowest = true;
    return frames;
}

QList<Tick> ChartRenderer::xTicksOf(const Axis& x, int width) const
{
    const int line = m_theme.lineHeight();
    const QList<Tick> dense = ticksOf(x, width, 2 * line);
    return ticksOf(x, width, std::max(2 * line, widestLabel(dense) + labelGap));
}

int ChartRenderer::widestLabel(const QList<Tick>& ticks) const
{
    qreal widest = 0;
    for (const Tick& tick : ticks)
        widest = std::max(widest, m_theme.widthOf(tick.label));
    return static_cast<int>(widest);
}

} // namespace retryscope
