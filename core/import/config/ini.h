#pragma once

#include "core/base/result.h"
#include "core/import/config/tree.h"

/// The two formats of `key=value` lines: systemd's unit files and Java's properties.
namespace retryscope::config {

/// Whether `text` is a unit file, or a properties file that is about retries and is not also YAML.
[[nodiscard]] bool looksLikeIni(const QString& text);

/// The line of the file on which a text's line stands, counting the text's from 0.
using LineNumbers = std::function<int(int index)>;

/// Adds the nodes of `text` to `tree`, and gives their root. Errors name the line.
Result<const Value*> readIni(const QString& text, Tree& tree, const LineNumbers& lineOf);

} // namespace retryscope::config
