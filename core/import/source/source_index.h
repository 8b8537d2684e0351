#pragma once

#include "core/import/source/source_file.h"

#include <QHash>

namespace retryscope {

struct SourceFile::Index {
    struct Surroundings {
        const Tree* parent = nullptr;
        const Tree* function = nullptr;
        const Tree* type = nullptr;
        const Tree* module = nullptr; ///< The root of a file that was joined to this one.

        [[nodiscard]] const Tree* scope() const { return function ? function : module; }
    };

    QString text;
    const code::Language* language = nullptr;
    Tree root;
    Nodes nodes;
    std::vector<int> lineStarts;
    QHash<const Tree*, QList<ImportedName>> imports;                   ///< By module.
    QHash<std::pair<const Tree*, QString>, ImportedName> importByName; ///< By module too.
    QHash<const Tree*, Surroundings> around;
    QHash<QString, Nodes> definitions;
    QHash<QString, Nodes> uses; ///< Calls, and names that may be calls, by their last word.
    QHash<std::pair<const Tree*, QString>, Nodes> locals; ///< By scope and path.
    QHash<std::pair<QString, QString>, Nodes> fields;     ///< By class and name.
    std::size_t ownCount = 0; ///< How many of `nodes` come before those of the joined files.
    QHash<const Tree*, const Tree*> links; ///< From a use to its definition in another file.
    QHash<const Tree*, Nodes> linkedCalls; ///< By the function of another file that they call.

    /// Fills in all but the links from `text` and `root`, whose last `joined` children are files.
    void build(const SourceFile& file, std::size_t joined);
    void add(const Tree& node);
    void define(const Tree& node, const QString& path);
    [[nodiscard]] QString ownerType(const Tree& node) const;
    [[nodiscard]] bool isSelf(const Tree& owner) const;
    [[nodiscard]] bool isConstructor(const Tree* function) const;
    [[nodiscard]] const Tree* lastBefore(const Nodes& found, const Tree& use) const;
    [[nodiscard]] const Tree* field(const SourceFile& file, const QString& type,
                                    const QString& name, const Tree& use) const;
    [[nodiscard]] const Tree* valueOf(const SourceFile& file, const Tree& definition) const;
    [[nodiscard]] const Tree* member(const SourceFile& file, const Tree& use, int depth) const;
    [[nodiscard]] const Tree* fieldOnlyReset(const SourceFile& file, const Tree& use,
                                             const Nodes& assigns, int depth) const;
    [[nodiscard]] const Tree* definition(const SourceFile& file, const Tree& use, int depth) const;
};

/// The code that one call runs.
struct SourceFile::Entry {
    Nodes nodes;
    const Tree* module = nullptr;
    QHash<const Tree*, Nodes> callers; ///< Of each function in it.
};

} // namespace retryscope
