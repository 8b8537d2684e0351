#include "preferences.h"

#include <QFileInfo>
#include <QSettings>
#include <QStandardPaths>

namespace retryscope::preferences {
namespace {

constexpr int mostRecentFiles = 9;

QSettings settings()
{
    return {QStandardPaths::writableLocation(QStandardPaths::AppConfigLocation) + "/settings.ini",
            QSettings::IniFormat};
}

QStringList themeNames()
{
    return {"system", "light", "dark"};
}

} // namespace

Theme theme()
{
    const qsizetype index = themeNames().indexOf(settings().value("theme").toString());
    return index < 0 ? Theme::System : static_cast<Theme>(index);
}

void setTheme(Theme theme)
{
    settings().setValue("theme", themeNames().at(static_cast<int>(theme)));
}

QString language()
{
    return settings().value("language").toString();
}

void setLanguage(const QString& code)
{
    settings().setValue("language", code);
}

QStringList recentFiles()
{
    return settings().value("recent").toStringList();
}

void addRecentFile(const QString& path)
{
    QStringList paths = QStringList{QFileInfo(path).absoluteFilePath()} + recentFiles();
    paths.removeDuplicates();
    settings().setValue("recent", paths.mid(0, mostRecentFiles));
}

void clearRecentFiles()
{
    settings().remove("recent");
}

} // namespace retryscope::preferences
