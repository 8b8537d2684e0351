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
    /// The files in the project around `path` whose moduleOf() ends in `module`, from a slash on.
    [[nodiscard]] QStringList find(const QString& path, const QString& module);

    /// `path` as a module, in a spelling that all of a language's agree on: `src/RetryUtil/mod.rs`
    /// is `/retryutil`. A Go file stands for its folder.
    [[nodiscard]] static QString moduleOf(const QString& path);

private:
    std::mutex m_mutex;
    QHash<QString, QString> m_roots;                      ///< By folder.
    QHash<QString, QMultiHash<QString, QString>> m_files; ///< By root and a module's last part.
};

} // namespace retryscope
