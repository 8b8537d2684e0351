#pragma once

#include <QHeaderView>

namespace retryscope {

/// A low-key header: muted text on the table's own background. It shows a section's pixmap at its
/// true size, and wraps a title that is too wide.
class FlatHeader : public QHeaderView {
    Q_OBJECT

public:
    FlatHeader(Qt::Orientation orientation, QWidget* parent);

    /// `title` with no place to break after its first digit, so that `2 d 16 h` stays on one line.
    [[nodiscard]] static QString withWholeNumbers(QString title);

    /// The height for so many lines of a title in the current language, whose letters may come from
    /// a taller font.
    [[nodiscard]] static int heightFor(const QFontMetrics& metrics, int lines);

protected:
    void paintEvent(QPaintEvent* event) override;
    void paintSection(QPainter* painter, const QRect& rect, int section) const override;
    void paintTitle(QPainter& painter, const QRect& box, const QString& title,
                    Qt::Alignment alignment) const;
};

} // namespace retryscope
