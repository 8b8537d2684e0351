#pragma once

#include "core/import/project_files.h"
#include "core/import/site.h"
#include "core/import/source/source_file.h"

#include <functional>

namespace retryscope {

using SiteReader = std::function<QList<Site>(const SourceFile&)>;

/// Reads those of `sites` again that lack something which another file of the project defines: a
/// constant, a function that sleeps or gives the delay, or the whole retry helper. `read` is how
/// they were found in `file`. A site that is still not understood stays listed.
void readAcrossFiles(QList<Site>& sites, const SourceFile& file, ProjectFiles& project,
                     const SiteReader& read);

} // namespace retryscope
