#pragma once

#include <QMessageBox>

/// Message boxes whose text stays plain, since it quotes names and paths.
namespace retryscope {

/// Returns at once; the box stays until it is dismissed.
void showError(QWidget* parent, const QString& message);

/// Whether the user chooses `action`, a button's text, rather than to cancel.
[[nodiscard]] bool confirm(QWidget* parent, const QString& message, const QString& action);

/// Save, Discard or Cancel.
[[nodiscard]] QMessageBox::StandardButton askToSave(QWidget* parent, const QString& message);

} // namespace retryscope
