#include "captions.h"

#include "core/base/tr.h"
#include "ui/chart/trace_painter.h"
#include "ui/theme/policy_style.h"

#include <QPainter>

namespace retryscope {
namespace {

constexpr qreal keyWidth = 14;
constexpr qreal padding = 5;

void paintLabel(QPainter& painter, const QRectF& box, const QString& label, const QColor& colour,
                const QColor& fill)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, 3, 3);
    paintText(painter, box, label, colour, Qt::AlignHCenter);
}

QSizeF labelSize(const Rule& rule, const ChartTheme& theme)
{
    return {theme.widthOf(rule.label) + 2 * padding, static_cast<qreal>(theme.lineHeight())};
}

/// The label is drawn as a handle to drag. With several panels it sits above the lowest, unless it
/// would cover that panel's title.
void paintOutage(QPainter& painter, const Rule& rule, const QList<PanelFrame>& frames,
                 const ChartTheme& theme)
{
    const PanelFrame& lowest = frames.last();
    if (!lowest.x.range.contains(rule.value))
        return;
    const qreal x = lowest.xRuler().place(rule.value);
    painter.setPen(QPen(theme.ink(0.75F), 1.5, Qt::SolidLine, Qt::FlatCap));
    for (const PanelFrame& frame : frames)
        painter.drawLine(QLineF(x, frame.area.y(), x, frame.area.y() + frame.area.height()));
    QRectF box(QPointF(x - 1, lowest.area.y()), labelSize(rule, theme));
    if (frames.size() > 1 &&
        x - box.width() / 2 > lowest.area.x() + theme.widthOf(titleOf(lowest.y)) + padding) {
        box.moveBottom(box.top());
        box.moveRight(std::min(x + box.width() / 2, QRectF(lowest.area).right() + 1));
    } else if (x - box.width() >= lowest.area.x()) {
        box.moveRight(x + 1);
    }
    paintLabel(painter, box, rule.label, theme.background, theme.ink(0.75F));
}

QPen rulePen(const Rule& rule, const QColor& colour)
{
    return {colour, rule.isGoal ? 1.4 : 1, Qt::DashLine, Qt::FlatCap};
}

void paintUpright(QPainter& painter, const Rule& rule, const PanelFrame& frame,
                  const ChartTheme& theme)
{
    if (!frame.x.range.contains(rule.value))
        return;
    const QRectF area = frame.area;
    const qreal x = frame.xRuler().place(rule.value);
    painter.setPen(rulePen(rule, theme.ink(0.75F)));
    painter.drawLine(QLineF(x, area.top(), x, area.bottom()));
    QRectF box(QPointF(x + 2, area.bottom() - theme.lineHeight() - 2), labelSize(rule, theme));
    if (box.right() > area.right())
        box.moveRight(x - 2);
    paintLabel(painter, box, rule.label, theme.ink(0.75F), withAlpha(theme.background, 0.8));
}

/// Its label is in the lowest panel, where an incident leaves the top free.
void paintStretch(QPainter& painter, const Rule& rule, const QList<PanelFrame>& frames,
                  const ChartTheme& theme)
{
    QRectF shade;
    for (const PanelFrame& frame : frames) {
        shade = frame.area;
        shade.setLeft(std::max(shade.left(), frame.xRuler().place(rule.value)));
        shade.setRight(std::min(shade.right(), frame.xRuler().place(rule.until)));
        if (shade.width() <= 0)
            return;
        painter.fillRect(shade, withAlpha(theme.text, 0.08));
    }
    const QRectF area = frames.last().area;
    QRectF box({}, labelSize(rule, theme));
    box.moveCenter({shade.center().x(), area.top() + box.height() / 2 + 2});
    box.moveLeft(std::max(area.left(), std::min(box.left(), area.right() - box.width())));
    paintLabel(painter, box, rule.label, theme.ink(0.75F), withAlpha(theme.background, 0.8));
}

/// `taken` holds the labels so far.
void paintLimit(QPainter& painter, const Rule& rule, const PanelFrame& frame,
                const ChartTheme& theme, QList<QRectF>& taken)
{
    if (!frame.y.range.contains(rule.value))
        return;
    const QRectF area = frame.area;
    const qreal y = frame.yRuler().place(rule.value);
    const QColor colour = rule.style ? policyColour(*rule.style, theme.dark) : theme.ink(0.75F);
    painter.setPen(rulePen(rule, colour));
    painter.drawLine(QLineF(area.left(), y, area.right(), y));

    // Schedules rise to the right and traffic dies away, which leaves opposite corners free.
    QRectF box(QPointF(area.left() + padding, y + 2), labelSize(rule, theme));
    if (frame.x.quantity != Quantity::Whole)
        box.moveRight(area.right() - padding);
    if (y - box.height() - 2 >= area.top())
        box.moveBottom(y - 2);
    if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(box); }))
        return;
    taken.append(box);
    paintLabel(painter, box, rule.label, colour, withAlpha(theme.background, 0.8));
}

} // namespace

QString titleOf(const Axis& axis)
{
    return axis.isLog() ? Tr::tr("%1 (log scale)").arg(axis.title) : axis.title;
}

void paintHeading(QPainter& painter, const QRectF& box, const Panel& panel, bool isSampled,
                  const ChartTheme& theme)
{
    const QString title = titleOf(panel.y);
    paintText(painter, box, title, theme.text);

    struct Key {
        QString text;
        qreal height;
        double alpha;
    };
    const qreal free = box.left() + theme.widthOf(title) + 2 * padding;
    qreal right = box.right();
    for (const auto& [text, height, alpha] :
         {Key{isSampled ? Tr::tr("≈ sampled") : QString(), 0, 0},
          Key{panel.showsGivingUp ? Tr::tr("× gives up") : QString(), 0, 0}, Key{panel.key, 0, 0},
          Key{panel.outer, 10, outerTint}, Key{panel.inner, 10, outerTint + innerTint},
          Key{panel.line, 2, 1}}) {
        const qreal left = right - theme.widthOf(text);
        const qreal sample = height > 0 ? keyWidth + padding : 0;
        if (text.isEmpty() || left - sample < free)
            continue;
        paintText(painter, {left, box.top(), right - left, box.height()}, text, theme.quietText());
        if (height > 0)
            painter.fillRect(QRectF(left - sample, box.center().y() - height / 2, keyWidth, height),
                             withAlpha(theme.quietText(), alpha));
        right = left - sample - keyWidth;
    }
}

void paintRules(QPainter& painter, const QList<Rule>& rules, const QList<PanelFrame>& frames,
                const ChartTheme& theme)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    QList<QRectF> taken;
    for (const Rule& rule : rules) {
        if (rule.kind == Rule::Kind::Outage)
            paintOutage(painter, rule, frames, theme);
        else if (rule.kind == Rule::Kind::Upright)
            paintUpright(painter, rule, frames.first(), theme);
        else if (rule.kind == Rule::Kind::Stretch)
            paintStretch(painter, rule, frames, theme);
        else if (rule.panel < frames.size())
            paintLimit(painter, rule, frames[rule.panel], theme, taken);
    }
    painter.restore();
}

} // namespace retryscope
