#pragma once

#include "core/import/site.h"
#include "core/import/source/source_file.h"

namespace retryscope {

/// Adds a remark to each policy among `sites` that a time limit in `file` may end, unless it has
/// that limit.
void noteOutsideLimits(const SourceFile& file, QList<Site>& sites);

} // namespace retryscope
