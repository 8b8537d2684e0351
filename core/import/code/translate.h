#pragma once

#include "core/policy/policy.h"

#include <utility>

namespace retryscope {

/// A delay expression in a programming language, and what is known about it.
struct CodeRequest {
    QString text;
    QString language; ///< An id from `codeLanguages`.
    QString unit;     ///< `s` or `ms`: what a bare number counts. Ignored if the code tells.
    /// Each counter's first value, by its name in the code (`$retries`) or in the formula.
    QMap<QString, int> counters = {};
    /// Whether an empty language, unit or set of counters is guessed from the text. Otherwise a
    /// missing language or unit is an error, and there is no counter.
    bool guess = false;
};

/// The policy whose formula means what the code means in its language. `Policy::code` records the
/// language and unit that were used, and `Policy::counters` holds the counters under their names in
/// the formula. Each other name becomes a parameter without a value, with its spelling in the code
/// as `Parameter::option` where that differs. An error's range lies in `request.text`.
Result<Policy> translateCode(const CodeRequest& request);

/// The id and display name of each language that `translateCode` reads.
[[nodiscard]] QList<std::pair<QString, QString>> codeLanguages();

} // namespace retryscope
