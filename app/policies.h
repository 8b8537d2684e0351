#pragma once

#include "app/option.h"
#include "core/workspace/workspace.h"

namespace retryscope::cli {

/// The policies that the options start and change, in their order. The workspace has the options of
/// the first saved workspace among them.
Result<Workspace> readPolicies(const QList<Given>& options);

} // namespace retryscope::cli
