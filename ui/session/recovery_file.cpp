#include "recovery_file.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/tr.h"
#include "core/workspace/workspace_json.h"

#include <QDir>
#include <QStandardPaths>
#include <QUuid>

namespace retryscope {
namespace {

QDir folder()
{
    QDir windows(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) +
                 "/windows");
    windows.mkpath(".");
    return windows;
}

Result<Snapshot> readSnapshot(const QString& path)
{
    const Result<QString> text = readTextFile(path);
    const Result<QJsonDocument> json = text ? parseJson(*text) : text.error();
    const Result<Workspace> workspace = json ? workspaceFromJson(json->object()) : json.error();
    RETURN_IF_ERROR(workspace);
    const QJsonValue window = (*json)["window"];
    return Snapshot{*workspace,
                    window["path"].toString(),
                    QDateTime::fromString(window["file_time"].toString(), Qt::ISODateWithMs),
                    window["modified"].toBool(true),
                    window["current"].toInt(),
                    std::clamp(window["selected_retry"].toInt(), 0, limits::retries),
                    window["layout"].toObject()};
}

} // namespace

RecoveryFile::RecoveryFile(const QString& path) : m_path(path), m_lock(path + ".lock")
{
    // A window stays open for weeks: only the end of its process makes the lock stale.
    m_lock.setStaleLockTime(0);
    m_lock.tryLock(0);
}

std::unique_ptr<RecoveryFile> RecoveryFile::create()
{
    const QString name = QUuid::createUuid().toString(QUuid::WithoutBraces) + ".retryscope";
    return std::make_unique<RecoveryFile>(folder().filePath(name));
}

std::vector<std::unique_ptr<RecoveryFile>> RecoveryFile::claimLeftOver()
{
    std::vector<std::unique_ptr<RecoveryFile>> files;
    for (const QFileInfo& info :
         folder().entryInfoList({"*.retryscope"}, QDir::Files, QDir::Time)) {
        auto file = std::make_unique<RecoveryFile>(info.filePath());
        if (file->m_lock.isLocked() && QFile::exists(file->m_path))
            files.push_back(std::move(file));
    }
    return files;
}

Result<Snapshot> RecoveryFile::read()
{
    const Result<Snapshot> snapshot = readSnapshot(m_path);
    if (snapshot)
        return snapshot;
    const QString aside = m_path + ".unread";
    QFile::rename(m_path, aside);
    return Error{Tr::tr("An earlier window could not be brought back. %1 Its work is kept in %2.")
                     .arg(snapshot.error().message, aside)};
}

Status RecoveryFile::write(const Snapshot& snapshot) const
{
    QJsonObject json = toJson(snapshot.workspace);
    json["window"] =
        QJsonObject{{"path", snapshot.path},
                    {"file_time", snapshot.fileTime.toUTC().toString(Qt::ISODateWithMs)},
                    {"modified", snapshot.modified},
                    {"current", snapshot.current},
                    {"selected_retry", snapshot.selectedRetry},
                    {"layout", snapshot.layout}};
    return writeFile(m_path, QJsonDocument(json).toJson(QJsonDocument::Compact));
}

void RecoveryFile::remove() const
{
    QFile::remove(m_path);
}

} // namespace retryscope
