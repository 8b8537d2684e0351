#pragma once

#include "tests/support/ui/ui_support.h"
#include "ui/session/session.h"
#include "ui/window/main_window.h"
#include "ui/window/window_set.h"

#include <QMessageBox>
#include <QTemporaryDir>

/// Working the whole window as a user does.
namespace retryscope::test {

/// While it lives, the application has never run before, and keeps its files in here.
class FreshHome : public QTemporaryDir {
public:
    FreshHome();
};

/// The command that the menus or their submenus show as `text`, less its access key.
QAction* command(const MainWindow& window, const QString& text);

/// Waits until the table and the chart have caught up with the edits.
[[nodiscard]] bool settle(const MainWindow& window);

/// The last window of `windows`, ready for the keyboard.
MainWindow& front(const WindowSet& windows);

/// Has `act` deal with the next modal dialog.
void onDialog(const std::function<void(QDialog&)>& act);
void answerWith(QMessageBox::StandardButton button);
void chooseFile(const QString& path);

/// Waits for a message, closes it and returns its text.
QString dismissMessage();

void dropFile(MainWindow& window, const QString& path);

} // namespace retryscope::test
