#include "chart_canvas.h"

#include "core/base/tr.h"
#include "ui/chart/overlay.h"

#include <QPainter>

namespace retryscope {
namespace {

QString spoken(const Readout& readout, const QList<Trace>& traces)
{
    QStringList lines{readout.heading};
    for (const Readout::Line& line : readout.lines) {
        QStringList parts{traces[line.trace].name, line.value, line.difference, line.range};
        parts.removeAll(QString());
        lines << parts.join(", ");
    }
    return lines.join(u'\n');
}

} // namespace

ChartCanvas::ChartCanvas(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(Tr::tr("Chart"));
    setAttribute(Qt::WA_OpaquePaintEvent);
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(260, 150);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ChartCanvas::setPlot(Plot plot, View::Meaning meaning)
{
    const bool isSameView = plot.title == this->plot().title;
    m_meaning = meaning;

    m_zoom.setPlot(std::move(plot));
    redraw();
    moveCursor(isSameView ? m_cursor : std::nullopt);
}

void ChartCanvas::setRetry(int retry)
{
    m_retry = retry;
    const Range shown = plot().x.range;
    if (m_meaning == View::Meaning::Retry && retry > 0 && isZoomed() && !shown.contains(retry)) {
        m_zoom.show({retry - shown.length() / 2, retry + shown.length() / 2});
        redraw();
    }
    update();
}

void ChartCanvas::magnify(double factor)
{
    double centre = Ruler(plot().x).value(0.5);
    if (m_cursor)
        centre = m_cursor->x;
    else if (m_meaning == View::Meaning::Retry && m_retry > 0 && plot().x.range.contains(m_retry))
        centre = m_retry;
    m_zoom.magnify(factor, centre);
    redraw();
}

void ChartCanvas::resetZoom()
{
    m_zoom.reset();
    redraw();
}

void ChartCanvas::redraw()
{
    m_isStale = true;
    update();
    emit zoomChanged();
}

void ChartCanvas::moveCursor(std::optional<Cursor> cursor)
{
    if (cursor && cursor->panel >= plot().panels.size())
        cursor.reset();
    m_cursor = cursor;
    setAccessibleDescription(
        cursor ? spoken(readoutAt(plot(), cursor->panel, cursor->x), plot().traces) : plot().title);
    update();
}

void ChartCanvas::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::FontChange) {
        m_renderer.reset();
        redraw();
    }
    QWidget::changeEvent(event);
}

void ChartCanvas::paintEvent(QPaintEvent*)
{
    if (m_isStale || m_picture.size() != size() * devicePixelRatio())
        paintPicture();
    QPainter painter(this);
    painter.drawImage(0, 0, m_picture);
    painter.setFont(font());
    painter.setRenderHint(QPainter::Antialiasing);
    if (!m_frames.isEmpty())
        paintOverlay(painter);
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(QPen(palette().highlight(), 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(rect());
    }
}

void ChartCanvas::paintPicture()
{
    if (!m_renderer)
        m_renderer.emplace(ChartTheme::of(palette(), font()), ChartRenderer::Use::Window);
    if (m_picture.size() != size() * devicePixelRatio())
        m_picture = QImage(size() * devicePixelRatio(), QImage::Format_RGB32);
    m_picture.setDevicePixelRatio(devicePixelRatio());

    Plot shown = plot();
    if (m_drag && m_drag->outage) {
        // The axis is frozen during the drag, or rescaling would move the line from under the
        // pointer.
        shown.x = m_drag->x;
        shown.rules.removeIf([](const Rule& rule) { return rule.kind == Rule::Kind::Outage; });
        shown.rules.append(outageRule(*m_drag->outage));
    }
    if (shown.traces.isEmpty()) {
        shown.panels.clear();
        // Where policies failed, the pane says why.
        const bool hasNone = !shown.title.isEmpty() && shown.problems.isEmpty();
        shown.remark = hasNone ? Tr::tr("There is no policy to draw.") : QString();
    }
    QPainter painter(&m_picture);
    m_frames = m_renderer->paint(painter, shown, size());

    m_isStale = false;
}

void ChartCanvas::paintOverlay(QPainter& painter) const
{
    const ChartTheme& theme = m_renderer->theme();
    const auto shade = [&](qreal from, qreal to, const QColor& colour) {
        for (const PanelFrame& frame : m_frames) {
            const QRectF strip(std::min(from, to), 0, std::abs(to - from), height());
            painter.fillRect(strip.intersected(frame.area), colour);
        }
    };
    if (m_meaning == View::Meaning::Retry && m_retry > 0)
        paintMarker(painter, m_frames, m_retry, formatCount(m_retry), palette(), theme);
    if (m_drag && m_drag->kind == Drag::Kind::Stretch)
        shade(m_drag->from, m_drag->to, withAlpha(theme.text, 0.12));
    if (m_cursor && plot().x.range.contains(m_cursor->x)) {
        const PanelFrame& frame = m_frames[m_cursor->panel];
        const qreal place = frame.xRuler().place(m_cursor->x);
        shade(place - 0.5, place + 0.5, withAlpha(theme.text, 0.4));
        paintReadout(painter, readoutAt(plot(), m_cursor->panel, m_cursor->x), plot().traces, frame,
                     {place, m_cursor->height}, rect().adjusted(4, 4, -4, -4), theme);
    }
}

} // namespace retryscope
