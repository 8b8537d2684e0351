#pragma once

#include "core/import/site.h"

#include <QByteArrayView>

/// The one way in for source code and config files.
namespace retryscope {

class ProjectTrees;

/// Whether a file of this name is source code or a config that could be read.
[[nodiscard]] bool isImportable(const QString& fileName);

/// A cheap test on the UTF-8 text of such a file. If it fails, `findSites` would find nothing.
[[nodiscard]] bool mayHoldSite(QByteArrayView bytes, const QString& fileName);

/// Every place in `text` that retries, in the order of their lines, each policy under a name of its
/// own. `path` is empty for pasted text. The format or language is told from `language` (an id of
/// `codeLanguages`), or else from the path, or else from the text. Fails, naming the line, if the
/// text is broken as a whole. A library has the version that the lock files above `path` pin, and
/// what the text takes from other files of its project is read there. Many calls can share `trees`.
Result<QList<Site>> findSites(const QString& text, const QString& path = {},
                              const QString& language = {}, ProjectTrees* trees = nullptr);

/// What to say where there is no site at all.
[[nodiscard]] Error nothingFound();

/// `path:line`, with the path as seen from the current folder.
[[nodiscard]] QString placeText(const Source& source);

/// Why `site` cannot be computed as it is.
[[nodiscard]] QString describeUnread(const Site& site);

} // namespace retryscope
