#pragma once

#include "core/import/project_trees.h"
#include "core/import/site.h"

#include <QHash>

namespace retryscope {

/// Reads linked policies again. It reads each file only once, so make a new one to see a change.
class LinkReader {
public:
    /// What is now at the place of that name, wherever its lines are. Its policy may lack values.
    /// Fails, naming the file, if the place is gone or cannot be read.
    Result<Site> read(const Source& source);

private:
    QHash<QString, std::shared_ptr<const Result<QList<Site>>>> m_files;
    std::shared_ptr<ProjectTrees> m_trees = std::make_shared<ProjectTrees>();
};

/// `fresh` with what only the user could tell `saved`: its name, the values from outside its file,
/// the attempt time and the chance of success. Fails if a value is still missing.
Result<Policy> withAssumptions(Policy fresh, const Policy& saved);

/// What the source must change, among these `lines`, to retry as `tuned` does. Empty if both retry
/// alike.
[[nodiscard]] QString describeChanges(const Policy& inFile, const Policy& tuned,
                                      const QList<int>& lines);

/// The code of the remark that `relinked` leaves on a policy whose source fails it.
inline constexpr const char* sourceLost = "source-lost";

/// Each of `policies` as its file now has it.
[[nodiscard]] QList<Policy> relinked(QList<Policy> policies);

} // namespace retryscope
