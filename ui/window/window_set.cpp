#include "window_set.h"

#include "core/base/tr.h"
#include "core/text/language.h"
#include "ui/controls/prompts.h"
#include "ui/session/preferences.h"
#include "ui/session/startup.h"
#include "ui/window/file_commands.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QEvent>
#include <QFileInfo>
#include <QFileOpenEvent>
#include <QScopedValueRollback>

namespace retryscope {
namespace {

/// Finder sends an event for a file, where other desktops start the program with its path.
class FileOpener : public QObject {
public:
    explicit FileOpener(WindowSet* windows) : QObject(windows), m_windows(*windows) {}

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() != QEvent::FileOpen || m_windows.windows().isEmpty())
            return false;
        m_windows.windows().last()->files().open({static_cast<QFileOpenEvent*>(event)->file()});
        return true;
    }

private:
    WindowSet& m_windows;
};

} // namespace

WindowSet::WindowSet(const QString& file)
{
    const bool isScanned = QFileInfo(file).isDir();
    Startup startup = startSessions(isScanned ? QString() : file);
    for (std::unique_ptr<Session>& session : startup.sessions)
        add(std::move(session));
    for (MainWindow* window : windows()) {
        if (window->isWindowModified())
            emit window->session().document().happened(
                Tr::tr("Your unsaved work is back as you left it."));
    }
    if (!startup.problems.isEmpty())
        showError(windows().last(), startup.problems.join("\n\n"));
    if (isScanned)
        windows().last()->files().open({file});
    qApp->installEventFilter(new FileOpener(this));
}

WindowSet::~WindowSet() = default;

QList<MainWindow*> WindowSet::windows() const
{
    QList<MainWindow*> open;
    for (const WindowPlace& place : m_places) {
        if (place.window->isVisible())
            open << place.window.get();
    }
    return open;
}

void WindowSet::add(std::unique_ptr<Session> session)
{
    buildWindow(m_places.emplace_back(WindowPlace{std::move(session)}));
}

void WindowSet::buildWindow(WindowPlace& place)
{
    auto window = std::make_unique<MainWindow>(*place.session);
    window->installEventFilter(this);
    connect(window.get(), &MainWindow::newWindowRequested, this,
            [this] { add(std::make_unique<Session>(Snapshot{openingWorkspace()})); });
    connect(window.get(), &MainWindow::quitRequested, this, &WindowSet::quit);
    // Queued, because it deletes the menu that asks for it.
    connect(window.get(), &MainWindow::languageChosen, this, &WindowSet::changeLanguage,
            Qt::QueuedConnection);
    // Shown before any old one goes, or the application would end for want of a window.
    window->show();
    place.window = std::move(window);
}

void WindowSet::changeLanguage()
{
    installLanguage(preferences::language());
    for (WindowPlace& place : m_places) {
        place.window->files().commitTyping();
        place.window->removeEventFilter(this);
        place.session->document().recompute();
        buildWindow(place);
    }
}

void WindowSet::quit()
{
    const QScopedValueRollback quitting(m_quitting, true);
    for (MainWindow* window : windows()) {
        if (!window->close())
            return;
    }
}

bool WindowSet::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::Close)
        return false;
    if (!mayClose(*static_cast<MainWindow*>(watched))) {
        event->ignore();
        return true;
    }
    QMetaObject::invokeMethod(this, &WindowSet::dropClosed, Qt::QueuedConnection);
    return false;
}

bool WindowSet::mayClose(MainWindow& window) const
{
    window.files().commitTyping();
    const bool comesBack = m_quitting || windows().size() == 1;
    if (comesBack && window.session().keep())
        return true;
    if (!window.files().confirmDiscard())
        return false;
    window.session().forget();
    return true;
}

void WindowSet::dropClosed()
{
    m_places.remove_if([](const WindowPlace& place) { return !place.window->isVisible(); });
}

} // namespace retryscope
