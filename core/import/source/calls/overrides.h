#pragma once

#include "core/import/source/calls/gather.h"

namespace retryscope::calls {

using Reading = std::pair<const CallShape*, Gathered>;

/// Gives each of a file's `readings` the settings that it leaves to the one that sets its defaults.
void inheritDefaults(const SourceFile& file, std::vector<Reading>& readings);

/// The places in a file that may change a library's policy, and are no part of its site.
class Overrides {
public:
    /// `read` are the parts of all the file's sites.
    Overrides(const SourceFile& file, const QSet<const Tree*>& read);

    /// The remark on the first that bears on the site of `said`.
    [[nodiscard]] std::optional<Remark> remarkOn(const CallShape& shape,
                                                 const Gathered& said) const;

private:
    const SourceFile& m_file;
    QHash<QString, const Tree*> m_words; ///< The first use of each name.
    /// The limits that no site has read, by the name of what they are given to and their own.
    QHash<std::pair<QString, QString>, const Tree*> m_limits;
};

} // namespace retryscope::calls
