#include "launch.h"

#include "core/text/language.h"
#include "ui/session/preferences.h"
#include "ui/window/window_set.h"

#include <QApplication>
#include <QIcon>

namespace retryscope {

int runWindow(const QString& file, const QString& language)
{
    installLanguage(language.isEmpty() ? preferences::language() : language);
    applyTheme(preferences::theme());
    QApplication::setWindowIcon(QIcon(":/icons/retryscope.svg"));
    QApplication::setDesktopFileName("retryscope");
    const WindowSet windows(file);
    return QApplication::exec();
}

} // namespace retryscope
