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

Result<Workspace> readWorkspace(const QString& text)
{
    if (text.trimmed().isEmpty())
        return Error{Tr::tr("The file is empty.")};
    const Result<QJsonDocument> json = parseJson(text);
    return json ? workspaceFromJson(json->object()) : json.error();
}

Result<Workspace> readConfig(const QString& text, const QString& fileName)
{
    const Result<QList<Policy>> policies = importConfig(text, fileName);
    return policies ? withPolicies({}, *policies) : policies.error();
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
    const Result<Workspace> workspace =
        isWorkspace ? readWorkspace(text) : readConfig(text, fileName);
    if (!workspace)
        return workspace.error();
    return OpenedFile{*workspace, isWorkspace};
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
