#include "trace_painter.h"

#include "ui/chart/lane_painter.h"
#include "ui/chart/outline.h"
#include "ui/theme/policy_style.h"

#include <QPainter>

#include <cmath>

namespace retryscope {
namespace {

constexpr double fadedOpacity = 0.28;
constexpr qreal markerSize = 7;
constexpr qreal markerPitch = 110;
/// Points at least this far apart each get a marker.
constexpr qreal sparsePitch = 16;

/// A wide pen's joins and a smooth fill take time that grows with the square of the corners.
constexpr int manyCorners = 400;

QPen runPen(const ChartTheme& theme)
{
    return {theme.text, 1.1};
}

void paintRunDot(QPainter& painter, QPointF centre, const ChartTheme& theme)
{
    painter.setPen(runPen(theme));
    painter.setBrush(theme.background);
    painter.drawEllipse(centre, 2.6, 2.6);
}

class TracePainter {
public:
    TracePainter(QPainter& painter, const PanelFrame& frame, const ChartTheme& theme,
                 qsizetype traces, bool isQuick)
        : m_painter(painter), m_frame(frame), m_theme(theme), m_isCrowded(traces > crowd),
          m_fills(traces <= mostFilled), m_isAlone(traces == 1), m_isQuick(isQuick)
    {
    }

    void paintOuterBand(const Trace& trace, const Curve& curve, const Outline& outline);
    void paintInnerBand(const Trace& trace, const Outline& outline);
    void paintLines(const Trace& trace, const Curve& curve, const Outline& outline);
    void paintMarkers(const Trace& trace, const Curve& curve, double phase);
    void paintPeak(const Trace& trace, const Point& peak);
    void paintGivingUp(const Trace& trace, const Curve& curve);

private:
    void fill(QPolygonF high, const QPolygonF& low, const QColor& colour);
    void stroke(const QPolygonF& corners, QPen pen);
    [[nodiscard]] std::vector<Point> markedPoints(const Curve& curve, double phase) const;
    [[nodiscard]] QPointF placeOf(double x, double y) const
    {
        return {m_across.place(x), m_up.place(y)};
    }
    [[nodiscard]] QColor colourOf(const Trace& trace) const
    {
        return policyColour(trace.style, m_theme.dark);
    }
    /// Translucent for a single trace. With several it is opaque, since overlapping translucent
    /// fills would blend into a colour that belongs to no policy.
    [[nodiscard]] QColor tintOf(const Trace& trace, double share) const
    {
        const QColor colour = colourOf(trace);
        const QColor ground = m_theme.background;
        const auto mix = [share](int from, int to) { return qRound(std::lerp(from, to, share)); };
        return m_isAlone
                   ? withAlpha(colour, share)
                   : QColor(mix(ground.red(), colour.red()), mix(ground.green(), colour.green()),
                            mix(ground.blue(), colour.blue()));
    }
    /// Every policy's spread lies around the same zero, so its edges are what tells it apart.
    [[nodiscard]] bool isSpread() const { return m_frame.y.quantity == Quantity::Offset; }

    QPainter& m_painter;
    const PanelFrame& m_frame;
    const ChartTheme& m_theme;
    Ruler m_across = m_frame.xRuler();
    Ruler m_up = m_frame.yRuler();
    bool m_isCrowded;
    bool m_fills;
    bool m_isAlone;
    bool m_isQuick;
};

void TracePainter::fill(QPolygonF high, const QPolygonF& low, const QColor& colour)
{
    if (high.isEmpty())
        return;
    std::copy(low.rbegin(), low.rend(), std::back_inserter(high));
    m_painter.setRenderHint(QPainter::Antialiasing, high.size() < manyCorners && !m_isQuick);
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(colour);
    m_painter.drawPolygon(high);
    m_painter.setRenderHint(QPainter::Antialiasing);
}

void TracePainter::stroke(const QPolygonF& corners, QPen pen)
{
    if (corners.size() < manyCorners && !m_isQuick) {
        m_painter.setPen(pen);
        m_painter.drawPolyline(corners);
        return;
    }
    QList<QLineF> segments;
    for (qsizetype i = 1; i < corners.size(); ++i)
        segments.append({corners[i - 1], corners[i]});
    if (corners.size() >= manyCorners)
        pen.setStyle(Qt::SolidLine);
    if (pen.style() == Qt::SolidLine)
        pen.setCapStyle(Qt::SquareCap);
    m_painter.setPen(pen);
    m_painter.drawLines(segments);
}

void TracePainter::paintOuterBand(const Trace& trace, const Curve& curve, const Outline& outline)
{
    if (!m_fills || outline.line.isEmpty())
        return;
    if (curve.shape() == Curve::Shape::Steps && m_isAlone) {
        const qreal ground = QRectF(m_frame.area).bottom();
        fill(outline.line,
             {QPointF(outline.line.first().x(), ground), QPointF(outline.line.last().x(), ground)},
             tintOf(trace, innerTint));
    }
    fill(outline.outerHigh, outline.outerLow, tintOf(trace, outerTint));
}

void TracePainter::paintInnerBand(const Trace& trace, const Outline& outline)
{
    if (m_fills)
        fill(outline.innerHigh, outline.innerLow, tintOf(trace, innerTint));
}

void TracePainter::paintLines(const Trace& trace, const Curve& curve, const Outline& outline)
{
    if (trace.isRun) {
        stroke(outline.line, runPen(m_theme));
        return;
    }
    const bool hasEdges = !outline.outerHigh.isEmpty();
    QPen pen = policyPen(trace.style, m_theme.dark, m_isCrowded ? 1 : isSpread() ? 1.5 : 2);
    QPen edge = isSpread() ? pen : QPen(withAlpha(pen.color(), 0.5), 0.8);
    if (curve.shape() == Curve::Shape::Steps) // A gap between dashes could swallow a spike.
        pen = QPen(pen.color(), std::min(pen.widthF(), 1.5));
    stroke(outline.outerLow, edge);
    stroke(outline.outerHigh, edge);
    if (curve.size() == 1 && hasEdges)
        stroke({outline.outerLow.first(), outline.outerHigh.first()}, pen);
    if (!isSpread() || !hasEdges)
        stroke(outline.line, pen);
}

/// The points that get a marker: all of them if they are far apart. Otherwise a few, offset from
/// other traces' by `phase`, and on the tops of steps, where they tell one policy's spikes from
/// another's.
std::vector<Point> TracePainter::markedPoints(const Curve& curve, double phase) const
{
    const QRectF area = m_frame.area;
    const bool isSparse = m_frame.x.quantity == Quantity::Whole && curve.size() > 0 &&
                          (curve.size() == 1 ||
                           m_across.place(curve[1].x) - m_across.place(curve[0].x) >= sparsePitch);
    if (isSparse && !m_isCrowded) {
        std::vector<Point> points = curve.thinned(m_frame.x, m_frame.area.width());
        std::erase_if(points,
                      [&](const Point& point) { return curve.nearest(point.x).x != point.x; });
        return points;
    }
    std::vector<Point> points;
    const qreal pitch = m_isCrowded ? 3 * markerPitch : markerPitch;
    for (int k = 0; (k + phase) * pitch < area.width(); ++k) {
        const qreal place = area.left() + (k + phase) * pitch;
        if (curve.shape() == Curve::Shape::Steps) {
            const Range around{m_across.value(std::max(place - pitch / 2, area.left())),
                               m_across.value(std::min(place + pitch / 2, area.right()))};
            if (const auto top = curve.highest(around); top && top->y > 0)
                points.push_back(*top);
        } else if (const auto point = curve.at(m_across.value(place))) {
            points.push_back(*point);
        }
    }
    // A policy that is short beside the others would have no marker at all.
    if (curve.size() > 0 && m_frame.x.quantity == Quantity::Whole &&
        m_frame.x.range.contains(curve.span().high))
        points.push_back(curve[curve.size() - 1]);
    return points;
}

void TracePainter::paintMarkers(const Trace& trace, const Curve& curve, double phase)
{
    const bool isSlim = m_frame.area.height() < 100;
    const QPainterPath marker = policyMarker(trace.style, isSlim ? markerSize - 2 : markerSize);
    for (const Point& point : markedPoints(curve, phase)) {
        m_painter.setOpacity(point.x > trace.reached ? fadedOpacity : 1);
        if (trace.isRun)
            paintRunDot(m_painter, placeOf(point.x, point.y), m_theme);
        else
            m_painter.fillPath(
                marker.translated(placeOf(point.x, isSpread() ? point.outer.high : point.y)),
                colourOf(trace));
    }
    m_painter.setOpacity(1);
}

void TracePainter::paintGivingUp(const Trace& trace, const Curve& curve)
{
    const Point last = curve[curve.size() - 1];
    if (!m_frame.x.range.contains(*trace.givesUp) || !m_frame.y.range.contains(last.y))
        return;
    const QPointF end = placeOf(*trace.givesUp, last.y);
    m_painter.setPen(QPen(withAlpha(colourOf(trace), 0.5), 1, Qt::DotLine));
    m_painter.drawLine(placeOf(std::max(last.x, m_frame.x.range.low), last.y), end);
    paintCross(m_painter, end, colourOf(trace));
}

void TracePainter::paintPeak(const Trace& trace, const Point& peak)
{
    if (!m_frame.x.range.contains(peak.x))
        return;
    m_painter.setPen(QPen(colourOf(trace), 1.5));
    m_painter.setBrush(m_theme.background);
    m_painter.drawPath(
        policyMarker(trace.style, markerSize + 2).translated(placeOf(peak.x, peak.y)));
}

} // namespace

void paintTraces(QPainter& painter, const Plot& plot, int panel, const PanelFrame& frame,
                 const ChartTheme& theme, bool isQuick)
{
    if (plot.panels[panel].hasLanes)
        return paintLanes(painter, plot, frame, theme);
    const QList<Trace>& traces = plot.traces;
    struct Stretch {
        const Trace& trace;
        Outline outline;
        double opacity;
    };
    const qreal detail = painter.deviceTransform().m11();
    const Range x = frame.x.range;
    std::vector<Stretch> stretches;
    for (const Trace& trace : traces) {
        const Curve& curve = trace.curves[panel];
        const double cut = std::clamp(trace.reached, x.low, x.high);
        stretches.push_back({trace, outlineOf(curve, {x.low, cut}, frame, detail), 1});
        stretches.push_back({trace, outlineOf(curve, {cut, x.high}, frame, detail), fadedOpacity});
    }

    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    TracePainter pen(painter, frame, theme, traces.size(), isQuick);
    for (const auto& [trace, outline, opacity] : stretches) {
        painter.setOpacity(opacity);
        pen.paintOuterBand(trace, trace.curves[panel], outline);
    }
    for (const auto& [trace, outline, opacity] : stretches) {
        painter.setOpacity(opacity);
        pen.paintInnerBand(trace, outline);
    }
    for (const auto& [trace, outline, opacity] : stretches) {
        painter.setOpacity(opacity);
        if (!outline.line.isEmpty())
            pen.paintLines(trace, trace.curves[panel], outline);
    }
    for (qsizetype i = 0; i < traces.size(); ++i) {
        const Trace& trace = traces[i];
        pen.paintMarkers(trace, trace.curves[panel],
                         (static_cast<double>(i) + 0.5) / static_cast<double>(traces.size()));
        if (panel == 0 && trace.peak)
            pen.paintPeak(trace, *trace.peak);
        if (plot.panels[panel].showsGivingUp && trace.givesUp)
            pen.paintGivingUp(trace, trace.curves[panel]);
    }
    painter.restore();
}

void paintTraceSwatch(QPainter& painter, const QRectF& box, const Trace& trace,
                      const ChartTheme& theme)
{
    if (!trace.isRun) {
        paintSwatch(painter, box, trace.style, theme.dark);
        return;
    }
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(runPen(theme));
    painter.drawLine(QLineF(box.left(), box.center().y(), box.right(), box.center().y()));
    paintRunDot(painter, box.center(), theme);
    painter.restore();
}

} // namespace retryscope
