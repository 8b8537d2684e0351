#pragma once

#include "core/policy/policy.h"

namespace retryscope {

/// A way out of an error or a warning.
struct Fix {
    QString label;
    Policy policy;
};

/// The likely ways to mend `error`, which compiling `policy` gave; the likeliest first.
[[nodiscard]] QList<Fix> fixesFor(const Policy& policy, const Error& error);

} // namespace retryscope
