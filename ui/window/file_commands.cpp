#include "file_commands.h"

#include "core/base/tr.h"
#include "core/import/config/config.h"
#include "core/import/import.h"
#include "core/report/check_report.h"
#include "ui/controls/prompts.h"
#include "ui/controls/value_field.h"
#include "ui/import/found_dialog.h"
#include "ui/session/preferences.h"
#include "ui/session/session.h"

#include <QClipboard>
#include <QFileDialog>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMimeData>

namespace retryscope {

FileCommands::FileCommands(Session& session, QWidget* window)
    : QObject(window), m_session(session), m_window(window),
      m_reading([this](const Result<Arrival>& arrival) { take(arrival); })
{
}

void FileCommands::startAfresh()
{
    if (confirmDiscard())
        m_session.open(openingWorkspace());
}

void FileCommands::chooseAndOpen()
{
    const QStringList paths =
        QFileDialog::getOpenFileNames(m_window, Tr::tr("Open"), startingFolder());
    if (!paths.isEmpty())
        open(paths);
}

void FileCommands::chooseFolder()
{
    const QString folder =
        QFileDialog::getExistingDirectory(m_window, Tr::tr("Scan a Folder"), startingFolder());
    if (!folder.isEmpty())
        open({folder});
}

void FileCommands::open(const QStringList& paths)
{
    read([paths](const std::stop_token& stop) { return readFiles(paths, stop); });
}

void FileCommands::openExample(const QString& path)
{
    const Result<OpenedFile> example = openFile(path);
    take(example ? Result(Arrival{example->workspace}) : example.error());
}

void FileCommands::receive(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile())
            paths << url.toLocalFile();
    }
    if (paths.isEmpty())
        read([text = data.text()](const std::stop_token&) { return readPasted(text); });
    else
        open(paths);
}

Result<FileCommands::Arrival> FileCommands::readPasted(const QString& text)
{
    if (looksLikeWorkspace(text)) {
        const Result<OpenedFile> pasted = openText(text);
        return pasted ? Result(Arrival{.policies = policiesOf(pasted->workspace)}) : pasted.error();
    }
    const Result<Scan> found = scanText(text);
    if (found && !found->sites.isEmpty())
        return Arrival{.found = *found, .pasted = text};
    if (text.size() > limits::formulaLength || looksLikeConfig(text))
        return found ? nothingFound() : found.error();
    return Arrival{.pasted = text};
}

Result<FileCommands::Arrival> FileCommands::readFiles(const QStringList& paths,
                                                      const std::stop_token& stop)
{
    Arrival arrival{.path = paths.size() == 1 ? paths.first() : QString()};
    QStringList others;
    for (const QString& path : paths) {
        if (!isWorkspaceFile(path)) {
            others << path;
            continue;
        }
        const Result<OpenedFile> opened = openFile(path);
        RETURN_IF_ERROR(opened);
        if (paths.size() == 1)
            arrival.workspace = opened->workspace;
        arrival.policies << policiesOf(opened->workspace);
    }
    if (others.isEmpty())
        return arrival;
    const Result<Scan> found = scan(others, {.stop = stop});
    RETURN_IF_ERROR(found);
    if (found->sites.isEmpty())
        return nothingFound().in(others.join(", "));
    if (const Site& first = found->sites.first().site;
        found->files == 1 && found->sites.size() == 1 && first.source.line == 0)
        return Error{first.reason}.in(first.source.path);
    arrival.found = *found;
    return arrival;
}

void FileCommands::read(const LatestJob<Result<Arrival>>::Work& reader)
{
    m_window->setCursor(Qt::BusyCursor);
    emit m_session.document().happened(Tr::tr("Reading…"));
    m_reading.queue(reader);
}

void FileCommands::take(const Result<Arrival>& arrival)
{
    if (!m_reading.isBusy()) {
        m_window->unsetCursor();
        emit m_session.document().happened({});
    }
    if (!arrival)
        return showError(m_window, arrival.error().message);
    if (arrival->workspace) {
        if (confirmDiscard())
            m_session.open(*arrival->workspace, arrival->path);
        return;
    }
    QList<Policy> policies = arrival->policies;
    if (arrival->found) {
        const qsizetype taken = m_session.document().workspace().entries.size() + policies.size();
        policies << pickFound(m_window, *arrival->found, arrival->pasted,
                              limits::policies - static_cast<int>(taken));
    } else if (policies.isEmpty()) {
        emit codeReceived(arrival->pasted);
    }
    if (policies.isEmpty())
        return;
    if (const Status added = m_session.document().bringPolicies(policies); !added)
        return showError(m_window, added.error().message);
    if (!arrival->path.isEmpty())
        preferences::addRecentFile(arrival->path);
    emit m_session.document().happened(policies.size() == 1
                                           ? Tr::tr("Added 1 policy.")
                                           : Tr::tr("Added %1 policies.").arg(policies.size()));
}

bool FileCommands::save()
{
    if (m_session.path().isEmpty())
        return saveAs();
    const QString question =
        Tr::tr("%1 has been changed in another window or program since it was opened here.");
    if (m_session.fileHasChanged() &&
        !confirm(m_window, question.arg(title()), Tr::tr("&Overwrite")))
        return false;
    return saveTo(m_session.path());
}

bool FileCommands::saveAs()
{
    QString path;
    makeSaveDialog(m_window, Tr::tr("Save As"), QDir(startingFolder()).filePath(title()),
                   {{Tr::tr("Workspaces (*.retryscope)"), "retryscope"}},
                   [&](const QString& chosen) { path = chosen; })
        ->exec();
    return !path.isEmpty() && saveTo(path);
}

bool FileCommands::saveTo(const QString& path)
{
    commitTyping();
    const Status saved = m_session.saveAs(path);
    if (saved)
        emit m_session.document().happened(Tr::tr("Saved %1.").arg(title()));
    else
        showError(m_window, saved.error().message);
    return static_cast<bool>(saved);
}

bool FileCommands::confirmDiscard()
{
    commitTyping();
    if (!m_session.document().isModified())
        return true;
    const auto answer =
        askToSave(m_window, Tr::tr("“%1” has unsaved changes. Save them first?").arg(title()));
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileCommands::copyCheckCommand()
{
    commitTyping();
    Document& document = m_session.document();
    const QList<Entry> entries = document.workspace().entries;
    const Entry entry = entries.value(document.current());
    if (!isLinked(entry.policy) || entry.goals.isEmpty()) {
        showError(m_window, Tr::tr("A check holds a file's policy to its goals. Scan or open your "
                                   "code, select a policy from it, and set a goal."));
        return;
    }
    if (!save())
        return;
    QString command =
        "retryscope check --file " + shellWord(QFileInfo(m_session.path()).fileName());
    if (entries.size() > 1)
        command += " --only " + shellWord(entry.policy.name);
    QGuiApplication::clipboard()->setText(command);
    emit document.happened(
        Tr::tr("Copied. Commit %1, and run the command in its folder.").arg(title()));
}

void FileCommands::commitTyping()
{
    if (auto* field = qobject_cast<ValueField*>(m_window->focusWidget()))
        field->commit();
}

QString FileCommands::title() const
{
    const QString& path = m_session.path();
    return path.isEmpty() ? Tr::tr("Untitled") : QFileInfo(path).fileName();
}

QString FileCommands::startingFolder() const
{
    const QString neighbour =
        m_session.path().isEmpty() ? preferences::recentFiles().value(0) : m_session.path();
    return neighbour.isEmpty() ? QDir::currentPath() : QFileInfo(neighbour).path();
}

} // namespace retryscope
