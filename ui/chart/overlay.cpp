#include "overlay.h"

#include "core/base/tr.h"
#include "ui/chart/lane_painter.h"
#include "ui/chart/trace_painter.h"
#include "ui/theme/policy_style.h"

#include <QPainter>

#include <array>
#include <cmath>
#include <numeric>

namespace retryscope {
namespace {

constexpr qreal readoutPadding = 8;
constexpr qreal columnGap = 12;
constexpr qreal readoutIndent = swatchSize.width() + 6;
constexpr qreal widestName = 190;

using Lines = QList<Readout::Line>;
using Cells = std::array<QString, 4>;
using Widths = std::array<qreal, 4>;

double heightOf(const Readout::Line& line, const QList<Trace>& traces, const PanelFrame& frame)
{
    const Trace& trace = traces[line.trace];
    if (trace.marks)
        return laneLine(frame, line.trace, traces.size());
    const bool isEdge = frame.y.quantity == Quantity::Offset && !trace.isRun;
    return frame.yRuler().place(isEdge ? line.point.outer.high : line.point.y);
}

Cells cellsOf(const Readout::Line& line, const Trace& trace)
{
    return {trace.name, line.value, line.difference, line.range};
}

/// The widths of the readout's columns, each with the gap after it. The column of ranges is dropped
/// if there is no room for it.
Widths widthsOf(const Lines& lines, const QList<Trace>& traces, qreal room, const ChartTheme& theme)
{
    Widths widths{};
    for (const Readout::Line& line : lines) {
        const Cells cells = cellsOf(line, traces[line.trace]);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (!cells[i].isEmpty())
                widths[i] = std::max(widths[i], theme.widthOf(cells[i]) + columnGap);
        }
    }
    widths[0] = std::min(widths[0], widestName);
    if (readoutIndent + std::reduce(widths.begin(), widths.end()) > room)
        widths[3] = 0;
    return widths;
}

void paintLine(QPainter& painter, QRectF row, const Cells& cells, const Widths& widths,
               const ChartTheme& theme)
{
    row.setLeft(row.left() + readoutIndent);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (widths[i] == 0)
            continue;
        row.setWidth(widths[i] - columnGap);
        paintText(painter, row, cells[i], i < 2 ? theme.text : theme.quietText(),
                  i == 0 ? Qt::AlignLeft : Qt::AlignRight, Qt::ElideMiddle);
        row.translate(widths[i], 0);
    }
}

/// Beside `anchor`, on the side that has more room.
QRectF boxBeside(QPointF anchor, QSizeF size, const QRectF& room)
{
    const qreal left =
        anchor.x() < room.center().x() ? anchor.x() + 16 : anchor.x() - 16 - size.width();
    const auto within = [](qreal start, qreal low, qreal high) {
        return std::floor(std::max(low, std::min(start, high))) + 0.5;
    };
    return {{within(left, room.left(), room.right() - size.width()),
             within(anchor.y() + 12, room.top(), room.bottom() - size.height())},
            size};
}

} // namespace

void paintMarker(QPainter& painter, const QList<PanelFrame>& frames, double x, const QString& label,
                 const QPalette& palette, const ChartTheme& theme)
{
    const PanelFrame& lowest = frames.last();
    if (!lowest.x.range.contains(x))
        return;
    const QColor accent = palette.color(QPalette::Active, QPalette::Highlight);
    const qreal place = lowest.xRuler().place(x);
    for (const PanelFrame& frame : frames)
        painter.fillRect(QRectF(place - 3, frame.area.y(), 6, frame.area.height()),
                         withAlpha(accent, 0.25));
    const qreal width = theme.widthOf(label) + 2 * readoutPadding;
    const QRectF tag(place - width / 2, lowest.area.bottom() + 4, width, theme.lineHeight());
    painter.setPen(Qt::NoPen);
    painter.setBrush(accent);
    painter.drawRoundedRect(tag, 3, 3);
    paintText(painter, tag, label, palette.color(QPalette::Active, QPalette::HighlightedText),
              Qt::AlignHCenter);
}

void paintReadout(QPainter& painter, const Readout& readout, const QList<Trace>& traces,
                  const PanelFrame& frame, QPointF anchor, const QRectF& room,
                  const ChartTheme& theme)
{
    const qreal height = theme.lineHeight();
    const auto fitting = std::max<qsizetype>(
        2, static_cast<qsizetype>((room.height() - readoutPadding) / height) - 1);
    Lines lines = readout.lines;
    if (lines.size() > fitting) {
        std::ranges::stable_sort(lines, {}, [&](const Readout::Line& line) {
            return std::abs(heightOf(line, traces, frame) - anchor.y());
        });
        lines.resize(fitting - 1);
        std::ranges::sort(lines, {}, &Readout::Line::trace);
    }
    painter.setBrush(theme.background);
    for (const Readout::Line& line : std::as_const(lines)) {
        const Trace& trace = traces[line.trace];
        painter.setPen(QPen(trace.isRun ? theme.text : policyColour(trace.style, theme.dark), 2));
        painter.drawEllipse(QPointF(trace.marks ? frame.xRuler().place(line.point.x) : anchor.x(),
                                    heightOf(line, traces, frame)),
                            4, 4);
    }

    const qsizetype more = readout.lines.size() - lines.size();
    const Widths widths = widthsOf(lines, traces, room.width(), theme);
    const qreal width =
        std::max(readoutIndent + std::reduce(widths.begin(), widths.end()) - columnGap,
                 QFontMetricsF(theme.boldFont()).horizontalAdvance(readout.heading) + 2);
    const auto rows = static_cast<qreal>(1 + lines.size() + (more > 0 ? 1 : 0));
    const QRectF box = boxBeside(
        anchor, {std::ceil(width) + 2 * readoutPadding, rows * height + readoutPadding}, room);
    painter.setPen(theme.ink(0.3F));
    painter.setBrush(withAlpha(theme.background, 0.95));
    painter.drawRoundedRect(box, 4, 4);

    QRectF row(box.left() + readoutPadding, box.top() + readoutPadding / 2, width, height);
    painter.setFont(theme.boldFont());
    paintText(painter, row, readout.heading, theme.text);
    painter.setFont(theme.font);
    for (const Readout::Line& line : std::as_const(lines)) {
        row.translate(0, height);
        const Trace& trace = traces[line.trace];
        paintTraceSwatch(painter, {row.topLeft(), QSizeF(swatchSize.width(), height)}, trace,
                         theme);
        paintLine(painter, row, cellsOf(line, trace), widths, theme);
    }
    if (more > 0)
        paintText(painter, row.translated(0, height), Tr::tr("and %1 more").arg(more),
                  theme.quietText());
}

} // namespace retryscope
