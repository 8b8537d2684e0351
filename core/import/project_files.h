#pragma once

#include "core/import/project_trees.h"

#include <QHash>
#include <QStringList>

namespace retryscope {

/// What the project around one source file says of its libraries. Each answer is from the nearest
/// folder above the file that has one, within its Git repository. No link is followed.
class ProjectFiles {
public:
    struct Found {
        QString fileName;
        QStringList values; ///< Each once. Empty if no file has any.
    };
    /// A file as named from a folder, and a regular expression whose first group is a value.
    using Search = std::pair<QString, QString>;

    /// `path` is absolute, or empty for text that has no project.
    /// `trees` must outlive it. Without them, it knows of no other source files.
    explicit ProjectFiles(QString path = {}, ProjectTrees* trees = nullptr)
        : m_path(std::move(path)), m_trees(trees)
    {
    }

    [[nodiscard]] const QString& path() const { return m_path; }

    /// As ProjectTrees::find().
    [[nodiscard]] QStringList sourcesOf(const QString& module) const
    {
        return m_trees && !m_path.isEmpty() ? m_trees->find(m_path, module) : QStringList();
    }

    /// The versions that a lock file pins. `package` is a registry and a name: `gem:sidekiq`.
    [[nodiscard]] Found pinOf(const QString& package);

    /// Where one folder has several of the files, the first that has a value counts.
    [[nodiscard]] Found find(const QList<Search>& searches);

private:
    QString m_path;
    ProjectTrees* m_trees;
    QHash<QList<Search>, Found> m_known;
};

} // namespace retryscope
