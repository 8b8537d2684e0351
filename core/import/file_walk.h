#pragma once

#include "core/base/result.h"

#include <QStringList>

#include <stop_token>

namespace retryscope {

struct WalkedFile {
    QString path;         ///< Absolute.
    bool isNamed = false; ///< The user named it, so it is read whatever it is.
    QString problem = {}; ///< Why it, or the folder that it is, cannot be read.
};

struct WalkedFiles {
    QList<WalkedFile> files;
    int passedOver = 0; ///< Files and folders that are vendored, generated or tests.
};

/// The files among and below `paths` that could be imported, in the order of their paths. It
/// follows no link, and unless `everything` it leaves out what Git ignores and what is vendored,
/// generated or a test. Fails if one of `paths` does not exist.
Result<WalkedFiles> walkFiles(const QStringList& paths, bool everything,
                              const std::stop_token& stop);

/// Whether a file is minified, or its start says that a program wrote it.
[[nodiscard]] bool looksGenerated(QByteArrayView bytes, const QString& path);

} // namespace retryscope
