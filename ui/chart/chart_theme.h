#pragma once

#include <QColor>
#include <QFont>

class QPainter;
class QPalette;
class QRectF;

namespace retryscope {

/// The font and colours of everything in a chart but the policies themselves.
struct ChartTheme {
    QFont font;
    QColor background;
    QColor text;
    bool dark = false;

    /// For a chart that blends into the window.
    [[nodiscard]] static ChartTheme of(const QPalette& palette, const QFont& font);
    /// For a picture that looks the same whatever the desktop does.
    [[nodiscard]] static ChartTheme forExport(bool dark);

    /// A share of the way from the background's colour to the text's.
    [[nodiscard]] QColor ink(float strength) const;
    [[nodiscard]] QColor quietText() const { return ink(0.68F); }
    [[nodiscard]] QFont boldFont() const;
    [[nodiscard]] int lineHeight() const;
    [[nodiscard]] qreal widthOf(const QString& words) const;

    bool operator==(const ChartTheme&) const = default;
};

[[nodiscard]] QColor withAlpha(QColor colour, double alpha);

/// One line of plain text in the painter's font, shortened to fit `box`.
void paintText(QPainter& painter, const QRectF& box, const QString& text, const QColor& colour,
               Qt::Alignment side = Qt::AlignLeft, Qt::TextElideMode elision = Qt::ElideRight);

} // namespace retryscope
