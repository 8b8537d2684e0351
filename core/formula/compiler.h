#pragma once

#include "core/formula/program.h"
#include "core/policy/policy.h"

#include <QStringList>

namespace retryscope {

/// The policy's formula as straight-line code, with the parameters folded in. So a jitter of 0 or
/// a switch that is off leaves no draw behind.
Result<Program> compile(const Policy& policy);

/// The value of `formula` over the parameters and retry limit of `policy`. It must not depend on
/// the retry or on a draw. Infinity is a value; an undefined one is an error.
Result<double> evaluateConstant(const QString& formula, const Policy& policy);

/// `n`, `retry_count`, `retry_limit` and `prev`.
[[nodiscard]] QStringList builtInNames();

[[nodiscard]] QStringList functionNames();

} // namespace retryscope
