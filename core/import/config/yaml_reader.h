#pragma once

#include "core/base/result.h"
#include "core/import/config/tree.h"

namespace retryscope::config {

/// Reads YAML or JSON, with merge keys resolved. A config that is held in a string, as in a
/// ConfigMap or an `Fn::Join`, is read in place. Walking the tree takes time in proportion to the
/// text, whatever its aliases. Errors name the line.
Result<Tree> readYaml(const QString& text);

/// Adds to `tree` the config that a string of another file holds, and gives its root; null if it
/// holds none. It starts on `line`, and stays there if `isOneLine`.
const Value* readString(const QString& text, Tree& tree, int line, bool isOneLine);

} // namespace retryscope::config
