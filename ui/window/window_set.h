#pragma once

#include <QObject>

#include <list>
#include <memory>

namespace retryscope {

class MainWindow;
class Session;

/// The windows of this process, from opening to closing. Quitting, or closing the last one, keeps
/// unsaved work for the next start without asking. Closing any other asks.
class WindowSet : public QObject {
public:
    /// Opens the windows that `startSessions` calls for.
    explicit WindowSet(const QString& file = {});
    ~WindowSet() override;

    /// The open ones, in the order of opening.
    [[nodiscard]] QList<MainWindow*> windows() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct WindowPlace {
        std::unique_ptr<Session> session;
        std::unique_ptr<MainWindow> window;
    };

    void add(std::unique_ptr<Session> session);
    void buildWindow(WindowPlace& place);
    void changeLanguage();
    void quit();
    bool mayClose(MainWindow& window) const;
    void dropClosed();

    std::list<WindowPlace> m_places;
    bool m_quitting = false;
};

} // namespace retryscope
