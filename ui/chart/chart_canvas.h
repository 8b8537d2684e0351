#pragma once

#include "core/plot/view.h"
#include "core/plot/zoom.h"
#include "ui/chart/chart_renderer.h"

#include <QImage>
#include <QWidget>

namespace retryscope {

/// Shows a plot, and reads it out under the pointer or the arrow keys. The wheel or a drag zooms,
/// a drag with Shift or the middle button pans, and a double click shows the whole again.
class ChartCanvas : public QWidget {
    Q_OBJECT

public:
    explicit ChartCanvas(QWidget* parent = nullptr);

    /// `meaning` decides what a click picks.
    void setPlot(Plot plot, View::Meaning meaning);
    /// Marks a retry, in the views that have retries; 0 for none.
    void setRetry(int retry);

    /// As it is shown, zoom included.
    [[nodiscard]] const Plot& plot() const { return m_zoom.plot(); }
    /// Where the panels were last painted.
    [[nodiscard]] const QList<PanelFrame>& frames() const { return m_frames; }
    [[nodiscard]] bool isZoomed() const { return m_zoom.isZoomed(); }

    /// Around the readout or the marker, if there is one.
    void magnify(double factor);
    void resetZoom();

signals:
    void retryPicked(int retry);
    /// A drag of the outage's line begins. The `outageDragged` signals that follow are one gesture.
    void outageGrabbed();
    void outageDragged(double length);
    void zoomChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Cursor {
        int panel = 0;
        double x = 0;
        qreal height = 0; ///< In the widget.
    };
    struct Drag {
        enum class Kind { Click, Stretch, Pan, Outage };

        Kind kind = Kind::Click;
        qreal from = 0;
        qreal to = 0;
        Axis x;                            ///< As it was at the start.
        std::optional<double> outage = {}; ///< The newest length, which the plot may lag behind.
    };

    void paintPicture();
    void paintOverlay(QPainter& painter) const;
    void redraw();
    void moveCursor(std::optional<Cursor> cursor);
    [[nodiscard]] std::optional<Cursor> cursorAt(QPointF position) const;
    void stepCursor(int direction);
    void pickRetry();
    [[nodiscard]] std::optional<qreal> outagePlace() const;
    [[nodiscard]] bool grabsOutage(QPointF position) const;
    void dragOutage(qreal place);

    Zoom m_zoom;
    View::Meaning m_meaning = View::Meaning::Other;
    std::optional<ChartRenderer> m_renderer;
    QImage m_picture; ///< All but the overlay, so that hovering costs the same for any plot.
    bool m_isStale = true;
    QList<PanelFrame> m_frames;
    int m_retry = 0;
    std::optional<Cursor> m_cursor;
    std::optional<Drag> m_drag;
};

} // namespace retryscope
