#pragma once

#include "core/workspace/workspace.h"

#include <QJsonObject>

/// A workspace as it stands in a `.retryscope` file; docs/file-formats.md lists the fields.
namespace retryscope {

[[nodiscard]] QJsonObject toJson(const Workspace& workspace);

/// Fails, naming the policy and field, on a wrong type, a value out of range or a newer version.
Result<Workspace> workspaceFromJson(const QJsonObject& json);

} // namespace retryscope
