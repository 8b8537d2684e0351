#pragma once

#include "tests/support/support.h"

#include <QWidget>

namespace retryscope::test {

/// The control in sight under `parent` that a screen reader would call `name`.
QWidget* control(const QWidget& parent, const QString& name);

template <typename Widget>
Widget* control(const QWidget& parent, const QString& name)
{
    return qobject_cast<Widget*>(control(parent, name));
}

/// Selects all of a field's text, types over it and presses Enter.
void retype(QWidget* field, const QString& text);

} // namespace retryscope::test
