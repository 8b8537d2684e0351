#pragma once

#include "core/base/result.h"

#include <QByteArray>

namespace retryscope {

/// The text of a file in UTF-8, or in the Unicode encoding that its byte-order mark names.
/// Refuses a file past `limits::fileSize`.
Result<QString> readTextFile(const QString& path);

/// Replaces the file whole. On failure the old file stays as it was.
Status writeFile(const QString& path, const QByteArray& bytes);

} // namespace retryscope
