#pragma once

#include "core/import/source/loops/survey.h"

namespace retryscope {

/// The calls that make up a failing attempt.
struct AttemptCalls {
    const code::Tree* site = nullptr; ///< The loop, or the library's call or decorated function.
    SourceFile::Nodes failing = {};
    SourceFile::Nodes earlier =
        {}; ///< A timeout on one of these bounds only a part of the attempt.
};

/// Gives `policy` the timeout that is set on `calls`, in the file's functions that they run, or on
/// the clients and options that they use. One whose length is unclear is a remark. Returns the
/// lines that told.
QList<int> addAttemptTimeout(Policy& policy, loops::CodeSurvey& survey, const AttemptCalls& calls);

[[nodiscard]] Remark unclearTimeout(int line);

} // namespace retryscope
