#pragma once

#include <QString>

namespace retryscope {

/// Shows the window, on `file` unless that is empty, and returns the exit code once the last window
/// has closed. A `language` overrides the user's saved choice. Needs a QApplication.
int runWindow(const QString& file, const QString& language = {});

} // namespace retryscope
