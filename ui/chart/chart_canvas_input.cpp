#include "core/plot/readout.h"
#include "ui/chart/chart_canvas.h"

#include <QApplication>
#include <QMouseEvent>

#include <cmath>

/// What the mouse and the keyboard do to a ChartCanvas.
namespace retryscope {
namespace {

constexpr qreal reach = 4; ///< How far from the pointer a spike is still under it.
constexpr double wheelNotch = 120;

Range around(const Ruler& ruler, qreal place)
{
    return {ruler.value(place - reach), ruler.value(place + reach)};
}

} // namespace

std::optional<ChartCanvas::Cursor> ChartCanvas::cursorAt(QPointF position) const
{
    for (int panel = 0; panel < std::min(m_frames.size(), plot().panels.size()); ++panel) {
        const PanelFrame& frame = m_frames[panel];
        if (!QRectF(frame.area).adjusted(-8, -16, 8, 16).contains(position))
            continue;
        if (const auto x = snap(plot(), panel, around(frame.xRuler(), position.x())))
            return Cursor{panel, *x, position.y()};
    }
    return std::nullopt;
}

std::optional<qreal> ChartCanvas::outagePlace() const
{
    const auto rule = std::ranges::find(plot().rules, Rule::Kind::Outage, &Rule::kind);
    if (rule == plot().rules.end() || m_frames.isEmpty())
        return std::nullopt;
    return m_frames.first().xRuler().place(rule->value);
}

bool ChartCanvas::grabsOutage(QPointF position) const
{
    const std::optional<qreal> place = outagePlace();
    return place && std::abs(*place - position.x()) <= 2 * reach;
}

void ChartCanvas::dragOutage(qreal place)
{
    const PanelFrame& frame = m_frames.first();
    const Range near = around(frame.xRuler(), place);
    const double step = roundBelow(near.length(), Quantity::Duration);
    const double length =
        std::clamp(frame.xRuler().value(place), frame.x.range.low, frame.x.range.high);
    m_drag->outage = std::min(std::round(length / step) * step, limits::seconds);
    redraw();
    emit outageDragged(*m_drag->outage);
}

void ChartCanvas::pickRetry()
{
    if (m_cursor && m_meaning == View::Meaning::Retry)
        emit retryPicked(static_cast<int>(m_cursor->x));
}

void ChartCanvas::leaveEvent(QEvent*)
{
    moveCursor({});
}

void ChartCanvas::mousePressEvent(QMouseEvent* event)
{
    if (m_frames.isEmpty() || event->button() == Qt::RightButton)
        return;
    const qreal place = event->position().x();
    m_drag = {Drag::Kind::Click, place, place, plot().x};
    if (event->button() == Qt::MiddleButton || event->modifiers().testFlag(Qt::ShiftModifier)) {
        m_drag->kind = Drag::Kind::Pan;
    } else if (grabsOutage(event->position())) {
        m_drag->kind = Drag::Kind::Outage;
        emit outageGrabbed();
    }
}

void ChartCanvas::mouseMoveEvent(QMouseEvent* event)
{
    const qreal place = event->position().x();
    if (!m_drag || m_frames.isEmpty()) {
        const bool grabs = grabsOutage(event->position());
        setCursor(grabs ? Qt::SplitHCursor : Qt::ArrowCursor);
        moveCursor(cursorAt(event->position()));
        return;
    }
    const qreal last = std::exchange(m_drag->to, place);
    if (m_drag->kind == Drag::Kind::Click &&
        std::abs(place - m_drag->from) >= QApplication::startDragDistance())
        m_drag->kind = Drag::Kind::Stretch;
    if (m_drag->kind == Drag::Kind::Outage) {
        dragOutage(place);
    } else if (m_drag->kind == Drag::Kind::Pan) {
        m_zoom.pan((last - place) / m_frames.first().area.width());
        redraw();
    }
    moveCursor({});
}

void ChartCanvas::mouseReleaseEvent(QMouseEvent* event)
{
    if (m_drag && !m_frames.isEmpty()) {
        if (m_drag->kind == Drag::Kind::Stretch) {
            const Ruler ruler = m_frames.first().xRuler();
            const auto [left, right] = std::minmax(m_drag->from, m_drag->to);
            m_zoom.show({ruler.value(left), ruler.value(right)});
        } else if (m_drag->kind == Drag::Kind::Click) {
            moveCursor(cursorAt(event->position()));
            pickRetry();
            if (m_cursor && m_meaning == View::Meaning::OutageEnd && !outagePlace()) {
                emit outageGrabbed();
                dragOutage(m_drag->from);
            }
        }
    }
    m_drag.reset();
    redraw();
}

void ChartCanvas::mouseDoubleClickEvent(QMouseEvent*)
{
    resetZoom();
}

void ChartCanvas::wheelEvent(QWheelEvent* event)
{
    if (m_frames.isEmpty())
        return;
    const QPointF notches = QPointF(event->angleDelta()) / wheelNotch;
    if (std::abs(notches.x()) > std::abs(notches.y())) {
        m_zoom.pan(-notches.x() / 10);
    } else {
        const PanelFrame& frame = m_frames.first();
        const double share = (event->position().x() - frame.area.x()) / frame.area.width();
        m_zoom.magnify(std::pow(1.3, notches.y()),
                       Ruler(plot().x).value(std::clamp(share, 0.0, 1.0)));
    }
    redraw();
}

void ChartCanvas::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    const int direction = key == Qt::Key_Right || key == Qt::Key_Down ? 1 : -1;
    if (m_frames.isEmpty() || plot().traces.isEmpty())
        return QWidget::keyPressEvent(event);
    if (key == Qt::Key_Left || key == Qt::Key_Right) {
        if (event->modifiers().testFlag(Qt::ShiftModifier)) {
            m_zoom.pan(direction / 5.0);
            redraw();
        } else {
            stepCursor(direction);
        }
    } else if ((key == Qt::Key_Up || key == Qt::Key_Down) && m_cursor) {
        const int panel =
            std::clamp(m_cursor->panel + direction, 0, static_cast<int>(m_frames.size()) - 1);
        moveCursor(Cursor{panel, m_cursor->x, static_cast<qreal>(m_frames[panel].area.y())});
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        magnify(key == Qt::Key_Minus ? 0.5 : 2);
    } else if (key == Qt::Key_0 || key == Qt::Key_Home) {
        resetZoom();
    } else if (key == Qt::Key_Escape) {
        moveCursor({});
        emit retryPicked(0);
    } else {
        QWidget::keyPressEvent(event);
    }
}

/// To the next retry, or else to the next place that reads differently.
void ChartCanvas::stepCursor(int direction)
{
    const bool isByRetry = m_meaning == View::Meaning::Retry;
    const Range range = plot().x.range;
    const int panel =
        m_cursor ? std::min(m_cursor->panel, static_cast<int>(m_frames.size()) - 1) : 0;
    const PanelFrame& frame = m_frames[panel];
    const Ruler ruler = frame.xRuler();
    const auto top = static_cast<qreal>(frame.area.y());
    if (isByRetry) {
        const double next = m_retry > 0 ? m_retry + direction : std::max(std::ceil(range.low), 1.0);
        if (!readoutAt(plot(), panel, next).lines.isEmpty()) {
            moveCursor(Cursor{panel, next, top});
            pickRetry();
        }
        return;
    }
    const double from = m_cursor ? m_cursor->x : range.low;
    for (int step = 1; step * reach < frame.area.width(); ++step) {
        const auto x =
            snap(plot(), panel, around(ruler, ruler.place(from) + direction * 2 * step * reach));
        if (x && (!m_cursor || (*x - from) * direction > 0)) {
            moveCursor(Cursor{panel, *x, top});
            return;
        }
    }
}

} // namespace retryscope
