#pragma once

#include "app/option.h"
#include "core/workspace/storage.h"

namespace retryscope::cli {

/// The policies that the options start and change, in their order. The workspace has the options of
/// the first saved workspace among them, if `isWorkspace` says that there is one. If it `relinks`,
/// a saved policy is as its source now has it.
Result<OpenedFile> readPolicies(const QList<GivenOption>& options, bool relinks);

} // namespace retryscope::cli
