#pragma once

#include "core/scan/scan.h"
#include "core/workspace/storage.h"
#include "ui/document/latest_job.h"

class QMimeData;
class QWidget;

namespace retryscope {

class Session;

/// Moves work between a session and files or the clipboard, asking what has to be asked. Reading
/// happens off the GUI thread, and whatever fails leaves the open work as it was.
class FileCommands : public QObject {
    Q_OBJECT

public:
    FileCommands(Session& session, QWidget* window);

    void startAfresh();
    void chooseAndOpen();
    void chooseFolder();
    /// One workspace replaces the open work. Anything else is scanned for policies to add.
    void open(const QStringList& paths);
    /// As work that has no file yet.
    void openExample(const QString& path);
    /// Takes what was dropped or pasted: files, the text of one, or code.
    void receive(const QMimeData& data);

    /// These three return false if the work is still unsaved and the user has not chosen to discard
    /// it.
    bool save();
    bool saveAs();
    bool confirmDiscard();

    /// Saves the work, and copies the command that holds the current policy's file to its goals.
    void copyCheckCommand();

    /// Applies a value that is typed but not yet entered.
    void commitTyping();
    /// The file's name, or `Untitled`.
    [[nodiscard]] QString title() const;

signals:
    void codeReceived(const QString& code);

private:
    /// A workspace to open, or else what there is to add.
    struct Arrival {
        std::optional<Workspace> workspace = {};
        QString path = {};           ///< If it all came from one.
        QList<Policy> policies = {}; ///< Of workspaces.
        std::optional<Scan> found = {};
        QString pasted = {}; ///< If nothing was found in it, it is offered as a delay expression.
    };

    static Result<Arrival> readPasted(const QString& text);
    static Result<Arrival> readFiles(const QStringList& paths, const std::stop_token& stop);
    void read(const LatestJob<Result<Arrival>>::Work& reader);
    void take(const Result<Arrival>& arrival);
    bool saveTo(const QString& path);
    [[nodiscard]] QString startingFolder() const;

    Session& m_session;
    QWidget* m_window;
    LatestJob<Result<Arrival>> m_reading;
};

} // namespace retryscope
