#include "legend.h"

#include "core/base/tr.h"
#include "ui/chart/trace_painter.h"
#include "ui/theme/policy_style.h"

#include <QFontInfo>
#include <QPainter>
#include <QTextLayout>

#include <algorithm>

namespace retryscope {
namespace {

constexpr qreal indent = swatchSize.width() + 6;
constexpr qreal cellGap = 18;
constexpr qreal narrowestCell = 128;

QString resultsOf(const Trace& trace, bool withSummary = true)
{
    QStringList parts{withSummary ? trace.summary : QString()};
    for (const Figure& figure : trace.figures)
        parts << Tr::tr("%1: %2").arg(figure.title, figure.text);
    parts.removeAll(QString());
    return parts.join("  ·  ");
}

void paintName(QPainter& painter, const QRectF& box, const Trace& trace, const ChartTheme& theme)
{
    paintTraceSwatch(painter, {box.topLeft(), QSizeF(swatchSize.width(), box.height())}, trace,
                     theme);
    // Names that start alike tend to differ at their ends.
    paintText(painter, box.adjusted(indent, 0, 0, 0), trace.name, theme.text, Qt::AlignLeft,
              Qt::ElideMiddle);
}

/// `text` in at most `lines` lines of `width`. The last holds all that is left.
QStringList wrapped(const QString& text, const ChartTheme& theme, qreal width, qsizetype lines)
{
    QStringList all;
    QTextLayout layout(text, theme.font);
    layout.beginLayout();
    for (QTextLine next; all.size() < lines && (next = layout.createLine()).isValid();) {
        next.setLineWidth(width - 4);
        all << text.mid(next.textStart(), all.size() + 1 == lines ? -1 : next.textLength())
                   .trimmed();
    }
    layout.endLayout();
    return all;
}

qreal paintNamesInColumns(QPainter& painter, const QList<Trace>& traces, const ChartTheme& theme,
                          const QRectF& room)
{
    const qreal line = theme.lineHeight();
    const auto count = static_cast<int>(traces.size());
    const int rows = std::max(1, static_cast<int>(room.height() / line));
    const int columns =
        std::clamp(static_cast<int>(room.width() / narrowestCell), 1, (count + rows - 1) / rows);
    const qreal pitch = (room.width() + cellGap) / columns;
    for (int i = 0; i < std::min(count, rows * columns); ++i) {
        const int column = i / rows;
        const QRectF cell(room.left() + column * pitch, room.top() + i % rows * line,
                          pitch - cellGap, line);
        if (i + 1 == rows * columns && count > i + 1)
            paintText(painter, cell, Tr::tr("and %1 more").arg(count - i), theme.quietText());
        else
            paintName(painter, cell, traces[i], theme);
    }
    return rows * line;
}

} // namespace

qreal paintLegend(QPainter& painter, const QList<Trace>& traces, const ChartTheme& theme,
                  const QRectF& room)
{
    const qreal line = theme.lineHeight();
    const auto count = static_cast<qreal>(traces.size());
    if (count * line > room.height())
        return paintNamesInColumns(painter, traces, theme, room);

    qreal names = 0;
    qreal results = 0;
    for (const Trace& trace : traces) {
        names = std::max(names, std::min(theme.widthOf(trace.name), room.width() * 0.3));
        results = std::max(results, theme.widthOf(resultsOf(trace)));
    }
    const qreal start = indent + names + cellGap;
    const bool fitsOneLine = std::ranges::all_of(traces, [&](const Trace& trace) {
        return start + results + cellGap + theme.widthOf(trace.settings) <= room.width();
    });
    ChartTheme small = theme;
    small.font.setPixelSize(QFontInfo(theme.font).pixelSize() * 5 / 6);
    const qreal smallLine = QFontMetricsF(small.font).height() + 2;
    const auto spareLines =
        fitsOneLine ? 0 : static_cast<qsizetype>((room.height() / count - line) / smallLine);
    QRectF row(room.topLeft(), QSizeF(room.width(), line));
    for (const Trace& trace : traces) {
        // The view's own figures are what the picture is about, so they are the last to be cut.
        const bool movesSummary =
            spareLines > 0 && start + results > room.width() && !trace.figures.isEmpty();
        paintName(painter, {row.topLeft(), QSizeF(indent + names, line)}, trace, theme);
        paintText(painter, row.adjusted(start, 0, 0, 0), resultsOf(trace, !movesSummary),
                  theme.text);
        if (const QRectF rest = row.adjusted(start + results + cellGap, 0, 0, 0);
            spareLines == 0 && rest.width() > narrowestCell)
            paintText(painter, rest, trace.settings, theme.quietText());
        const QString details =
            movesSummary ? trace.summary + "  ·  " + trace.settings : trace.settings;
        row.translate(0, line);
        painter.setFont(small.font);
        for (const QString& text : wrapped(details, small, room.width() - indent, spareLines)) {
            paintText(painter, {row.left() + indent, row.top(), row.width() - indent, smallLine},
                      text, theme.quietText());
            row.translate(0, smallLine);
        }
        painter.setFont(theme.font);
    }
    return row.top() - room.top();
}

} // namespace retryscope
