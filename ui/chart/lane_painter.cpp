#include "lane_painter.h"

#include "ui/chart/trace_painter.h"
#include "ui/theme/policy_style.h"

#include <QPainter>

#include <algorithm>

namespace retryscope {
namespace {

struct LanePainter {
    QPainter& painter;
    const PanelFrame& frame;
    const ChartTheme& theme;
    QColor colour;
    qreal y;
    qreal half; ///< Of a mark's height.
    qreal rowPitch;
    int rows;
    Ruler ruler = frame.xRuler();

    void paint(const Trace& trace) const
    {
        const std::vector<Mark>& marks = *trace.marks;
        if (marks.empty())
            return;
        painter.setPen(rows > 1 ? Qt::NoPen : QPen(withAlpha(colour, 0.45), 1));
        painter.drawLine(
            QLineF(placeOf(marks.front().at), y,
                   placeOf(std::max(marks.back().span.high, trace.givesUp.value_or(0))), y));
        // Start a little before the left edge, since earlier marks may reach into sight. With more
        // than `few` in sight, only one for each pixel is painted.
        constexpr int few = 2'000;
        const auto from = [&](double x) {
            return std::ranges::lower_bound(marks, x, {}, &Mark::at);
        };
        auto mark = from(frame.x.range.low);
        const bool isDense = from(frame.x.range.high) - mark > few;
        mark -= std::min<std::ptrdiff_t>(mark - marks.begin(), rows > 1 ? 4 * rows : 1);
        while (mark != marks.end() && mark->span.low <= frame.x.range.high) {
            const auto next =
                isDense ? std::max(mark + 1, from(ruler.value(placeOf(mark->at) + 1))) : mark + 1;
            const auto step = std::max<std::ptrdiff_t>(1, (next - mark) / rows);
            for (std::ptrdiff_t i = 0; i < next - mark; i += step)
                paintMark(mark[i]);
            mark = next;
        }
        if (trace.givesUp && frame.x.range.contains(*trace.givesUp))
            paintCross(painter, {placeOf(*trace.givesUp), y}, theme.text);
    }

    void paintMark(const Mark& mark) const
    {
        const qreal middle = y + (mark.row - (rows - 1) / 2.0) * rowPitch;
        const auto box = [&](Range range, qreal height) {
            return QRectF(QPointF(placeOf(range.low), middle - height),
                          QPointF(placeOf(range.high), middle + height));
        };
        const bool isOrphan = mark.kind == Mark::Kind::Orphan;
        const QColor ink = isOrphan
                               ? theme.ink(0.5F)
                               : withAlpha(colour, mark.kind == Mark::Kind::Unlikely ? 0.3 : 1);
        painter.fillRect(box(mark.span, half * 0.45),
                         withAlpha(ink, ink.alphaF() * 1.5 * outerTint));
        painter.fillRect(box(mark.likely, half * 0.75),
                         QBrush(withAlpha(ink, isOrphan ? 0.9 : ink.alphaF() * innerTint),
                                isOrphan ? Qt::BDiagPattern : Qt::SolidPattern));
        painter.fillRect(box({mark.at, mark.at}, half).adjusted(-1, 0, 1, 0), ink);
        if (mark.kind == Mark::Kind::TimedOut && box(mark.span, half).width() >= 5) {
            const qreal end = placeOf(mark.span.high);
            painter.setPen(Qt::NoPen);
            painter.setBrush(theme.text);
            painter.drawPolygon(QPolygonF{{{end, middle - half},
                                           {end, middle + half},
                                           {end - std::min(4.0, half + 1), middle}}});
        }
    }

    /// Far outside the panel, a place would overflow the painter's integers.
    [[nodiscard]] qreal placeOf(double time) const
    {
        return std::clamp(ruler.place(time), frame.area.left() - 20.0, frame.area.right() + 20.0);
    }
};

} // namespace

void paintLanes(QPainter& painter, const Plot& plot, const PanelFrame& frame,
                const ChartTheme& theme)
{
    const QRectF area = frame.area;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(area.adjusted(-6, 0, 6, 0));
    for (const Rule& rule : plot.rules) {
        if (rule.kind == Rule::Kind::Outage && rule.value > frame.x.range.low)
            painter.fillRect(
                QRectF(area.topLeft(),
                       QPointF(std::min(frame.xRuler().place(rule.value), area.right()),
                               area.bottom())),
                withAlpha(theme.text, 0.06));
    }
    const qreal pitch = area.height() / static_cast<qreal>(plot.traces.size());
    for (qsizetype i = 0; i < plot.traces.size(); ++i) {
        const Trace& trace = plot.traces[i];
        const qreal rowPitch = std::min(20.0, (pitch - theme.lineHeight() - 4) / trace.markRows);
        const LanePainter lane{painter,
                               frame,
                               theme,
                               policyColour(trace.style, theme.dark),
                               laneLine(frame, i, plot.traces.size()),
                               trace.markRows > 1 ? std::max(0.5, rowPitch * 0.42)
                                                  : std::clamp(pitch * 0.18, 1.5, 11.0),
                               std::max(0.0, rowPitch),
                               trace.markRows};
        lane.paint(trace);
        if (const qreal top =
                lane.y - (lane.rows - 1) * lane.rowPitch / 2 - lane.half - theme.lineHeight();
            pitch >= 2 * lane.half + theme.lineHeight())
            paintText(
                painter,
                {area.left() + 6, top, area.width() - 12, static_cast<qreal>(theme.lineHeight())},
                trace.name, theme.text);
    }
    painter.restore();
}

qreal laneLine(const PanelFrame& frame, qsizetype index, qsizetype count)
{
    const qreal pitch = frame.area.height() / static_cast<qreal>(count);
    // Below the middle, to leave room for the lane's name.
    return frame.area.top() + pitch * (static_cast<qreal>(index) + 0.5) +
           std::min(pitch * 0.25, 9.0);
}

void paintCross(QPainter& painter, QPointF centre, const QColor& colour)
{
    painter.setPen(QPen(colour, 2.2, Qt::SolidLine, Qt::RoundCap));
    for (const QPointF arm : {QPointF(4.5, 4.5), QPointF(4.5, -4.5)})
        painter.drawLine(centre - arm, centre + arm);
}

} // namespace retryscope
