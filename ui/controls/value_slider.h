#pragma once

#include "ui/controls/slider_scale.h"

#include <QSlider>

namespace retryscope {

/// A slider over round values. The arrow keys take fine steps; with Shift, and Page Up and Down,
/// coarse ones. The wheel is left to whatever scrolls behind it.
class ValueSlider : public QSlider {
    Q_OBJECT

public:
    /// `name` is for screen readers.
    explicit ValueSlider(const QString& name, QWidget* parent = nullptr);

    /// Shows `amount`, which need be neither round nor within `scale`. Emits nothing.
    void setAmount(double amount, const SliderScale& scale);
    [[nodiscard]] double amount() const;
    /// A muted slider looks disabled, for a value that is off, but a drag still sets one.
    void setMuted(bool muted);

signals:
    /// A drag or a key press begins. The edits until the next one belong together.
    void gestureStarted();
    void amountEdited(double amount);

protected:
    void initStyleOption(QStyleOptionSlider* option) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    SliderScale m_scale;
    std::vector<double> m_stops;
    bool m_isMuted = false;
};

} // namespace retryscope
