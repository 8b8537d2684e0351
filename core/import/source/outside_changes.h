#pragma once

#include "core/import/site.h"
#include "core/import/source/source_file.h"

namespace retryscope {

/// Adds a remark to each loop among `sites` whose settings other code in `file` replaces, in a way
/// that was not followed.
void noteOutsideChanges(const SourceFile& file, QList<Site>& sites);

} // namespace retryscope
