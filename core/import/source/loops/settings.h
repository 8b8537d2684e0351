#pragma once

#include "core/import/source/loops/survey.h"

/// The defaults that a file gives to values which are set outside it.
namespace retryscope::loops {

/// The file's one default for the member `name` of `owner`, if those names are a setting's, as
/// `options` and `maxRetries` are. Null if it has none, or several that differ.
[[nodiscard]] const Tree* defaultOfSetting(CodeSurvey& survey, const QString& owner,
                                           const QString& name);

/// What the file may give to the variable or field `use`, if its name is a setting's: the values
/// that are assigned to it, other than steps and bounds, and the defaults of options of that name.
/// `throughCalls` adds what callers give to a parameter, as they do to a constructor's or a
/// setter's.
[[nodiscard]] SourceFile::Nodes valuesGivenTo(CodeSurvey& survey, const Tree& use,
                                              bool throughCalls);

/// Whether `definition` only gives the first value of a field, which a method replaces.
[[nodiscard]] bool isReplacedLater(CodeSurvey& survey, const Tree& use, const Tree& definition);

/// The argument that is the default, if `call` reads a setting as `config.getInt("tries", 5)` does.
[[nodiscard]] const Tree* defaultInCall(const SourceFile& file, const Tree& call);

} // namespace retryscope::loops
