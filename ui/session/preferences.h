#pragma once

#include "ui/theme/theme.h"

#include <QStringList>

/// The user's choices, which all windows and processes share.
namespace retryscope::preferences {

[[nodiscard]] Theme theme();
void setTheme(Theme theme);

/// As `installLanguage` takes it.
[[nodiscard]] QString language();
void setLanguage(const QString& code);

/// Absolute paths, the latest first.
[[nodiscard]] QStringList recentFiles();
void addRecentFile(const QString& path);
void clearRecentFiles();

} // namespace retryscope::preferences
