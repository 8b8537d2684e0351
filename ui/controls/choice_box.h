#pragma once

#include <QComboBox>

namespace retryscope {

/// A combo box that can shrink with its column, and leaves the wheel to whatever scrolls behind it.
class ChoiceBox : public QComboBox {
    Q_OBJECT

public:
    /// `name` is for screen readers.
    explicit ChoiceBox(const QString& name, QWidget* parent = nullptr);

    /// Shows the item that holds `value`, or the placeholder if none does.
    void choose(const QVariant& value);

    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    void wheelEvent(QWheelEvent* event) override;
};

} // namespace retryscope
