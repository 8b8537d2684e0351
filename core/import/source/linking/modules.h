#pragma once

#include "core/import/project_files.h"
#include "core/import/source/source_file.h"

/// Each language's rules for which file an imported name is defined in.
namespace retryscope::linking {

/// One way to split a path such as `util.Retry.MAX` into a file and the names within it.
struct Lead {
    QStringList files; ///< Any of them may define it.
    /// From the top of the file inwards. An empty one is JavaScript's default export.
    QStringList names;
    QString needs = {}; ///< A text that the right file holds.
};

/// Where `written`, a path whose head `user` does not declare, may be defined, the likeliest
/// first. `path` is that of `user`.
[[nodiscard]] QList<Lead> leadsTo(const QStringList& written, const SourceFile& user,
                                  const QString& path, ProjectFiles& project);

} // namespace retryscope::linking
