#pragma once

#include "core/import/source/loops/survey.h"

/// The defaults that a file gives to values which are set outside it.
namespace retryscope::loops {

/// The file's one default for the member `name` of `owner`, if those names are a setting's, as
/// `options` and `maxRetries` are. Null if it has none, or several that differ.
[[nodiscard]] const Tree* defaultOfSetting(CodeSurvey& survey, const QString& owner,
                                           const QString& name);

/// The argument that is the default, if `call` reads a setting as `config.getInt("tries", 5)` does.
[[nodiscard]] const Tree* defaultInCall(const Tree& call);

} // namespace retryscope::loops
