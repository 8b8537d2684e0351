#pragma once

#include <QLabel>

namespace retryscope {

/// Wrapped plain text that takes no room while it is empty, and never widens its layout.
class MessageLabel : public QLabel {
    Q_OBJECT

public:
    enum class Tone { Plain, Quiet, Warning, Error };

    explicit MessageLabel(Tone tone = Tone::Plain, QWidget* parent = nullptr);

    void setMessage(const QString& message);
    void setMessage(const QString& message, Tone tone);

protected:
    void changeEvent(QEvent* event) override;

private:
    void applyTone();

    Tone m_tone;
};

/// `text` as a tool tip that shows it as it is, though it may look like markup.
[[nodiscard]] QString plainToolTip(const QString& text);

} // namespace retryscope
