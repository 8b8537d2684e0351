#pragma once

#include "core/base/result.h"
#include "core/import/config/tree.h"

namespace retryscope::config {

/// Whether `text` has a section of a unit file, or a line of a properties file about retries.
[[nodiscard]] bool looksLikeIni(const QString& text);

/// Reads `key=value` lines into one document, in which each `[Section]` is a map. Errors name the
/// line.
Result<Tree> readIni(const QString& text);

} // namespace retryscope::config
