#include "value_slider.h"

#include <QKeyEvent>
#include <QStyleOptionSlider>

#include <algorithm>
#include <cmath>

namespace retryscope {

ValueSlider::ValueSlider(const QString& name, QWidget* parent)
    : QSlider(Qt::Horizontal, parent), m_stops(m_scale.stops())
{
    setAccessibleName(name);
    setFocusPolicy(Qt::StrongFocus);
    setRange(0, 0);
    setPageStep(10);
    connect(this, &QSlider::valueChanged, this, [this] { emit amountEdited(amount()); });
}

void ValueSlider::setAmount(double amount, const SliderScale& scale)
{
    if (isSliderDown())
        return;
    // A typed value becomes a stop of its own, so that a step from it skips no round value. It
    // stays one after that step, or the handle would move under the user's hand.
    const bool isFinite = std::isfinite(amount);
    if (std::exchange(m_scale, scale) != scale ||
        (isFinite && !std::ranges::binary_search(m_stops, amount))) {
        SliderScale widened = scale;
        if (isFinite && amount > scale.high)
            widened.high = 2 * amount;
        m_stops = widened.stops();
        if (isFinite && !std::ranges::binary_search(m_stops, amount))
            m_stops.insert(std::ranges::lower_bound(m_stops, amount), amount);
    }
    const QSignalBlocker blocker(this);
    setRange(0, static_cast<int>(m_stops.size()) - 1);
    setValue(static_cast<int>(std::ranges::lower_bound(m_stops, amount) - m_stops.begin()));
}

double ValueSlider::amount() const
{
    return m_stops[value()];
}

void ValueSlider::setMuted(bool muted)
{
    if (std::exchange(m_isMuted, muted) != muted)
        update();
}

void ValueSlider::initStyleOption(QStyleOptionSlider* option) const
{
    QSlider::initStyleOption(option);
    if (m_isMuted)
        option->palette.setColor(QPalette::Highlight, palette().color(QPalette::Window));
}

void ValueSlider::mousePressEvent(QMouseEvent* event)
{
    emit gestureStarted();
    QStyleOptionSlider option;
    initStyleOption(&option);
    const QRect handle =
        style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this);
    const int x = event->position().toPoint().x();
    // Bringing the handle under the pointer makes any press the start of a drag.
    if (event->button() == Qt::LeftButton && (x < handle.left() || x > handle.right()))
        setValue(QStyle::sliderValueFromPosition(minimum(), maximum(), x - handle.width() / 2,
                                                 width() - handle.width(), option.upsideDown));
    QSlider::mousePressEvent(event);
}

void ValueSlider::keyPressEvent(QKeyEvent* event)
{
    if (!event->isAutoRepeat())
        emit gestureStarted();
    setSingleStep(event->modifiers().testFlag(Qt::ShiftModifier) ? pageStep() : 1);
    QSlider::keyPressEvent(event);
}

void ValueSlider::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

} // namespace retryscope
