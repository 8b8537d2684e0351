#pragma once

#include "core/import/project_files.h"
#include "core/import/site.h"
#include "core/import/source/source_file.h"

#include <map>

namespace retryscope::linking {

/// Finds the constants and functions that a file's sites take from other files of its project.
class Linker {
public:
    Linker(const SourceFile& file, ProjectFiles& project);

    /// Links what `site` needs, and what that needs in turn. Gives the files that it drew on.
    QStringList link(const Site& site);
    /// The same, for only the functions that it sleeps by.
    QStringList linkSleeps(const Site& site);

    /// The file together with all that has been linked.
    [[nodiscard]] SourceFile joined() const { return SourceFile::join(m_files, m_links); }

    /// `path:line` for a line of that, or empty if it is the file's own.
    [[nodiscard]] QString placeOf(int line) const;

private:
    using Tree = code::Tree;

    /// A node of one of `m_files`.
    struct Place {
        std::size_t file = 0;
        const Tree* node = nullptr;
    };
    struct Found {
        Place definition;
        qsizetype namesLeft = 0; ///< At the end of the path, which are parts of its value.
    };

    SourceFile::Nodes usesOn(const Source& lines);
    QStringList linkFrom(const SourceFile::Nodes& uses, const QSet<QString>& missing);
    std::optional<Place> linkPath(std::size_t user, const Tree& use);
    std::optional<Found> find(const QStringList& written, const SourceFile& user,
                              const QString& path, int depth);
    const SourceFile* parsed(const QString& path, const QString& word);
    std::optional<std::size_t> admit(const QString& path);
    [[nodiscard]] QString nameOf(std::size_t file) const;

    ProjectFiles& m_project;
    std::vector<SourceFile> m_files; ///< The first is the one that is being read.
    QStringList m_paths;             ///< Of `m_files`.
    QList<SourceFile::Link> m_links;
    QHash<std::pair<std::size_t, QString>, std::optional<Found>> m_found; ///< By user and path.
    std::multimap<int, const Tree*> m_usesByLine;                         ///< Of the first file.
    QHash<std::size_t, QMultiHash<QString, const Tree*>> m_usesByName;    ///< By file.
    QHash<QString, QString> m_texts;
    std::map<QString, Result<SourceFile>> m_parsed;
    qint64 m_budget;
};

} // namespace retryscope::linking
