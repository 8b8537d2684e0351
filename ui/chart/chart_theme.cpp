#include "chart_theme.h"

#include "ui/theme/policy_style.h"

#include <QFontMetricsF>
#include <QPainter>

#include <cmath>

namespace retryscope {

ChartTheme ChartTheme::of(const QPalette& palette, const QFont& font)
{
    return {font, palette.color(QPalette::Active, QPalette::Base),
            palette.color(QPalette::Active, QPalette::Text), isDark(palette)};
}

ChartTheme ChartTheme::forExport(bool dark)
{
    // A generic family and a size in pixels mean the same to every reader of an SVG, and text that
    // is not hinted keeps its width when it is scaled.
    QFont font("sans-serif");
    font.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
    font.setPixelSize(13);
    font.setHintingPreference(QFont::PreferNoHinting);
    return {font, QColor::fromRgb(dark ? 0x1b1e22 : 0xffffff),
            QColor::fromRgb(dark ? 0xe8eaed : 0x1b1e22), dark};
}

QColor ChartTheme::ink(float strength) const
{
    return QColor::fromRgbF(std::lerp(background.redF(), text.redF(), strength),
                            std::lerp(background.greenF(), text.greenF(), strength),
                            std::lerp(background.blueF(), text.blueF(), strength));
}

QFont ChartTheme::boldFont() const
{
    QFont bold = font;
    bold.setBold(true);
    return bold;
}

int ChartTheme::lineHeight() const
{
    return QFontMetrics(font).height() + 3;
}

qreal ChartTheme::widthOf(const QString& words) const
{
    return std::ceil(QFontMetricsF(font).horizontalAdvance(words.simplified())) + 1;
}

QColor withAlpha(QColor colour, double alpha)
{
    colour.setAlphaF(static_cast<float>(alpha));
    return colour;
}

void paintText(QPainter& painter, const QRectF& box, const QString& text, const QColor& colour,
               Qt::Alignment side, Qt::TextElideMode elision)
{
    const QFontMetricsF metrics(painter.font());
    const QString shown = metrics.elidedText(text.simplified(), elision, box.width());
    qreal left = box.left();
    if (side != Qt::AlignLeft)
        left += (box.width() - metrics.horizontalAdvance(shown)) / (side == Qt::AlignRight ? 1 : 2);
    // By the baseline, so that a fallback font's taller letters do not move the line.
    const qreal baseline = std::round(box.center().y() + metrics.capHeight() / 2);
    painter.setPen(colour);
    painter.drawText(QPointF(left, baseline), shown);
}

} // namespace retryscope
