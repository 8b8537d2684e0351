#pragma once

#include <QHash>
#include <QStringList>

#include <mutex>

namespace retryscope {

/// The source files of projects, by the names that imports know them by. A project is a Git
/// repository, or else the nearest folder with a package's manifest. It is walked once, as a scan
/// walks it. Any thread may use it.
class ProjectTrees {
public:
    /// The files in the project around the source file `path` whose module ends in `written`, a
    /// path with slashes and no suffix.
    [[nodiscard]] QStringList find(const QString& path, const QString& written);

    /// The module of a source file, in a spelling that all of its language's agree on:
    /// `src/retry_util/mod.rs` is `/retryutil`. A Go file stands for its folder. Empty for any
    /// other file.
    [[nodiscard]] static QString moduleOf(const QString& file);

private:
    struct File {
        QString path;
        QString module;
    };

    std::mutex m_mutex;
    QHash<QString, QString> m_roots; ///< By folder.
    /// By root, and by the last one or two parts of the module.
    QHash<QString, QHash<QString, QList<File>>> m_files;
};

} // namespace retryscope
