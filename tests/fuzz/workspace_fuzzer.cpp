#include "core/workspace/storage.h"
#include "core/workspace/workspace_json.h"
#include "fuzz.h"

using namespace retryscope;

void fuzz(const QString& text)
{
    const Result<OpenedFile> opened = openText(text, "fuzz.retryscope");
    if (!opened)
        return requireUseful(opened.error(), text);
    const Result<Workspace> again = workspaceFromJson(toJson(opened->workspace));
    require(again && *again == opened->workspace, "what was opened survives being saved");
}
