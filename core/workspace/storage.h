#pragma once

#include "core/workspace/workspace.h"

namespace retryscope {

/// The workspace in a `.retryscope` file, or a new one of all the policies in a config file.
struct OpenedFile {
    Workspace workspace;
    bool isWorkspace = true;
    QStringList warnings = {};
};

/// Errors name the file, and the line or field.
Result<OpenedFile> openFile(const QString& path);

/// The same for text that was pasted, or that came from a file called `fileName`.
Result<OpenedFile> openText(const QString& text, const QString& fileName = {});

/// Whether `text` declares itself a workspace, be it damaged or not.
[[nodiscard]] bool looksLikeWorkspace(const QString& text);

/// On failure the old file stays as it was.
Status saveWorkspace(const Workspace& workspace, const QString& path);

} // namespace retryscope
