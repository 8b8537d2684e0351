#include "storage.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/tr.h"
#include "core/import/config/config.h"
#include "core/workspace/workspace_json.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace retryscope {
namespace {

Result<OpenedFile> readWorkspace(const QString& text)
{
    if (text.trimmed().isEmpty())
        return Error{Tr::tr("The file is empty.")};
    const Result<QJsonDocument> json = parseJson(text);
    const Result<Workspace> workspace = json ? workspaceFromJson(json->object()) : json.error();
    return workspace ? Result(OpenedFile{*workspace}) : workspace.error();
}

Result<OpenedFile> readConfig(const QString& text, const QString& fileName)
{
    const Result<Config> found = importConfig(text, fileName);
    const Result<Workspace> workspace = found ? withPolicies({}, found->policies) : found.error();
    if (!workspace)
        return workspace.error();
    OpenedFile opened{*workspace, false};
    for (const QString& reason : found->leftOut)
        opened.warnings << Tr::tr("A policy is left out. %1").arg(reason);
    return opened;
}

} // namespace

bool looksLikeWorkspace(const QString& text)
{
    static const QRegularExpression mark(R"("format"\s*:\s*"retryscope")");
    return text.contains(mark);
}

Result<OpenedFile> openText(const QString& text, const QString& fileName)
{
    const bool isWorkspace =
        fileName.endsWith(".retryscope", Qt::CaseInsensitive) || looksLikeWorkspace(text);
    return isWorkspace ? readWorkspace(text) : readConfig(text, fileName);
}

Result<OpenedFile> openFile(const QString& path)
{
    const Result<QString> text = readTextFile(path);
    if (!text)
        return text.error();
    const Result<OpenedFile> opened = openText(*text, QFileInfo(path).fileName());
    return opened ? opened : opened.error().in(path);
}

Status saveWorkspace(const Workspace& workspace, const QString& path)
{
    // A good file is never replaced by one that could not be opened again.
    const QJsonObject json = toJson(workspace);
    if (const Result<Workspace> again = workspaceFromJson(json); !again)
        return again.error().in(path);
    const QByteArray bytes = QJsonDocument(json).toJson();
    if (bytes.size() > limits::fileSize)
        return Error{Tr::tr("%1 would be larger than the limit of 16 MiB.").arg(path)};
    return writeFile(path, bytes);
}

} // namespace retryscope
