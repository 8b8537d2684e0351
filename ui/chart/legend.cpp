#include "legend.h"

#include "core/base/tr.h"
#include "ui/chart/trace_painter.h"
#include "ui/theme/policy_style.h"

#include <QPainter>

namespace retryscope {
namespace {

constexpr qreal indent = swatchSize.width() + 6;
constexpr qreal noteGap = 8;
constexpr qreal cellGap = 18;
constexpr qreal narrowestCell = 128;
constexpr qreal narrowestNote = 90;

qreal noteWidthOf(const Trace& trace, const ChartTheme& theme)
{
    return trace.note.isEmpty() ? 0 : noteGap + theme.widthOf(trace.note);
}

} // namespace

Legend::Legend(const QList<Trace>& traces, const ChartTheme& theme, const QRectF& room)
    : m_height(theme.lineHeight())
{
    const qreal line = theme.lineHeight();
    qreal widestName = 0;
    qreal widestNote = 0;
    qreal left = room.left();
    for (const Trace& trace : traces) {
        const qreal name = theme.widthOf(trace.name);
        const qreal note = noteWidthOf(trace, theme);
        m_cells.append({{left, room.top(), indent + name + note, line}, name});
        left += indent + name + note + cellGap;
        widestName = std::max(widestName, name);
        widestNote = std::max(widestNote, note);
    }
    if (left - cellGap <= room.right())
        return;

    const auto count = static_cast<int>(traces.size());
    const qreal width = room.width() + cellGap;
    const auto fitting = [](qreal whole, qreal part) {
        return std::max(1, static_cast<int>(whole / part));
    };
    const int mostRows = fitting(room.height(), line);
    const int roomy = fitting(width, indent + widestName + widestNote + cellGap);
    const int columns =
        std::min(std::max(roomy, (count + mostRows - 1) / mostRows), fitting(width, narrowestCell));
    const int rows = std::min((count + columns - 1) / columns, mostRows);
    const qreal pitch = width / columns;
    const qreal text = pitch - cellGap - indent;
    const qreal notes = text < 2 * narrowestNote ? 0 : std::min(widestNote, 0.65 * text);

    m_cells.clear();
    for (int i = 0; i < std::min(count, rows * columns); ++i) {
        const int column = i / rows;
        m_cells.append(
            {{room.left() + column * pitch, room.top() + i % rows * line, pitch - cellGap, line},
             std::min(widestName, text - notes)});
    }
    if (count > m_cells.size())
        m_more = m_cells.takeLast().box;
    m_height = rows * line;
}

void Legend::paint(QPainter& painter, const QList<Trace>& traces, const ChartTheme& theme) const
{
    for (qsizetype i = 0; i < m_cells.size(); ++i) {
        const auto& [box, nameWidth] = m_cells[i];
        const Trace& trace = traces[i];
        paintTraceSwatch(painter, {box.topLeft(), QSizeF(swatchSize.width(), box.height())}, trace,
                         theme);
        // Names that start alike tend to differ at their ends.
        paintText(painter, {box.left() + indent, box.top(), nameWidth, box.height()}, trace.name,
                  theme.text, Qt::AlignLeft, Qt::ElideMiddle);
        const QRectF rest = box.adjusted(indent + nameWidth + noteGap, 0, 0, 0);
        if (!trace.note.isEmpty() &&
            rest.width() >= std::min(narrowestNote, theme.widthOf(trace.note) - 1))
            paintText(painter, rest, trace.note, theme.quietText());
    }
    if (m_cells.size() < traces.size())
        paintText(painter, m_more, Tr::tr("and %1 more").arg(traces.size() - m_cells.size()),
                  theme.quietText());
}

} // namespace retryscope
