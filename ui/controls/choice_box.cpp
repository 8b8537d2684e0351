#include "choice_box.h"

#include <QWheelEvent>

namespace retryscope {

ChoiceBox::ChoiceBox(const QString& name, QWidget* parent) : QComboBox(parent)
{
    setAccessibleName(name);
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToContents);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
}

void ChoiceBox::choose(const QVariant& value)
{
    setCurrentIndex(findData(value));
}

QSize ChoiceBox::minimumSizeHint() const
{
    const QSize size = QComboBox::minimumSizeHint();
    return size.boundedTo({fontMetrics().averageCharWidth() * 10, size.height()});
}

void ChoiceBox::wheelEvent(QWheelEvent* event)
{
    event->ignore();
}

} // namespace retryscope
