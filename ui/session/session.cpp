#include "session.h"

#include "core/presets/presets.h"
#include "core/workspace/storage.h"
#include "ui/session/preferences.h"

#include <QFileInfo>
#include <QUndoStack>

namespace retryscope {

using namespace std::chrono_literals;

Workspace openingWorkspace()
{
    return *withPolicies({}, {findPreset("sidekiq-table")->policy});
}

Session::Session(const Snapshot& snapshot, std::unique_ptr<RecoveryFile> recovery)
    : m_document(snapshot.workspace), m_path(snapshot.path), m_fileTime(snapshot.fileTime),
      m_layout(snapshot.layout), m_recovery(std::move(recovery))
{
    noteOpening();
    m_document.setCurrent(snapshot.current);
    m_document.selectRetry(snapshot.selectedRetry);
    if (snapshot.modified)
        m_document.undoStack()->resetClean();

    // One thread keeps the writes in order, and a slow disk out of a drag.
    m_writer.setMaxThreadCount(1);
    m_delay.setSingleShot(true);
    m_delay.setInterval(250ms);
    m_delay.callOnTimeout(this, &Session::keepInBackground);
    for (const auto signal :
         {&Document::workspaceChanged, &Document::currentChanged, &Document::selectedRetryChanged})
        connect(&m_document, signal, this, &Session::keepSoon);
    keepSoon();
}

void Session::open(const Workspace& workspace, const QString& path)
{
    m_document.reset(workspace);
    setPath(path);
    noteOpening();
}

void Session::noteOpening()
{
    if (m_path.isEmpty() && m_document.workspace().entries == openingWorkspace().entries)
        m_document.markOpening();
}

Status Session::saveAs(const QString& path)
{
    RETURN_IF_ERROR(saveWorkspace(m_document.workspace(), path));
    m_document.markSaved();
    setPath(path);
    return done;
}

void Session::setPath(const QString& path)
{
    const QFileInfo file(path);
    m_path = path.isEmpty() ? path : file.absoluteFilePath();
    m_fileTime = file.lastModified();
    if (!path.isEmpty())
        preferences::addRecentFile(path);
    keepSoon();
    emit pathChanged();
}

bool Session::fileHasChanged() const
{
    const QFileInfo file(m_path);
    return file.exists() && file.lastModified() != m_fileTime;
}

void Session::setLayout(const QJsonObject& layout)
{
    if (std::exchange(m_layout, layout) != layout)
        keepSoon();
}

Status Session::keep()
{
    finishWriting();
    return m_recovery->write(snapshot());
}

void Session::forget()
{
    finishWriting();
    std::exchange(m_recovery, nullptr)->remove();
}

void Session::keepSoon()
{
    if (m_recovery && !m_delay.isActive())
        m_delay.start();
}

void Session::keepInBackground()
{
    m_writer.clear();
    m_writer.start([this, state = snapshot()] {
        if (const Status written = m_recovery->write(state); !written)
            emit keepingFailed(written.error().message);
    });
}

void Session::finishWriting()
{
    m_delay.stop();
    m_writer.waitForDone();
}

Snapshot Session::snapshot() const
{
    return {m_document.workspace(),
            m_path,
            m_fileTime,
            m_document.isModified(),
            m_document.current(),
            m_document.selectedRetry(),
            m_layout};
}

} // namespace retryscope
