#pragma once

#include "core/import/source/source_file.h"

namespace retryscope::linking {

/// A function or a constant that other files can use.
struct Export {
    /// A Function, Assign or Keyword; null if there is none.
    const code::Tree* definition = nullptr;
    qsizetype namesUsed = 0; ///< Any further ones are parts of its value.
};

/// What `names` lead to from the top of `file`, through its classes. A variable is not given, since
/// any file may change it, and nor is a name with several definitions.
[[nodiscard]] Export exportOf(const SourceFile& file, const QStringList& names);

/// Whether code in `scope` changes a setting or an item in what the variable `name` holds.
[[nodiscard]] bool isChangedInPlace(const code::Tree& scope, const QString& name);

} // namespace retryscope::linking
