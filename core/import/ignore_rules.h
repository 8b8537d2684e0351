#pragma once

#include <QList>
#include <QRegularExpression>
#include <QString>

namespace retryscope {

/// The patterns of the `.gitignore` files that apply in one folder, as gitignore(5) has them.
class IgnoreRules {
public:
    /// Those that reach `folder` from the folders above it in its repository, if it is in one.
    [[nodiscard]] static IgnoreRules above(const QString& folder);

    /// Adds the patterns of the file `name`, if there is one, which apply below `folder`.
    void read(const QString& folder, const QString& name = ".gitignore");

    /// `path` is absolute, and none of the folders above it is ignored.
    [[nodiscard]] bool ignores(const QString& path, bool isFolder) const;

private:
    struct Rule {
        QRegularExpression pattern;
        qsizetype baseLength; ///< Of the folder's path, which the pattern does not see.
        bool keeps;
        bool needsFolder;
        bool matchesName; ///< A pattern without a slash is for a name at any depth.
        QString clue;     ///< Text that every match holds, which is far quicker to look for.
    };

    QList<Rule> m_rules;
};

} // namespace retryscope
