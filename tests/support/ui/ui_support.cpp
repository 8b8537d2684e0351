#include "ui_support.h"

#include <QAccessible>

namespace retryscope::test {

QWidget* control(const QWidget& parent, const QString& name)
{
    for (QWidget* child : parent.findChildren<QWidget*>()) {
        if (child->isVisibleTo(&parent) && child->focusPolicy() != Qt::NoFocus &&
            QAccessible::queryAccessibleInterface(child)->text(QAccessible::Name) == name)
            return child;
    }
    qFatal("No control in sight is called \"%s\"", qPrintable(name));
}

void retype(QWidget* field, const QString& text)
{
    field->setFocus();
    QTest::keySequence(field, QKeySequence::SelectAll);
    QTest::keyClicks(field, text);
    QTest::keyClick(field, Qt::Key_Return);
}

} // namespace retryscope::test
