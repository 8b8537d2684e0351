#pragma once

#include "app/option.h"
#include "core/workspace/storage.h"

namespace retryscope::cli {

/// A workspace of the policies that `options` start and change, in order. If they name saved
/// workspaces, it has the settings of the first, and `OpenedFile::isWorkspace` is set. With
/// `relinks`, a saved policy that came from a source file is read from that file again.
Result<OpenedFile> readPolicies(const QList<GivenOption>& options, bool relinks);

} // namespace retryscope::cli
