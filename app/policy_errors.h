#pragma once

#include "core/policy/policy.h"

namespace retryscope::cli {

/// `error`, followed by the line of `text` that holds its range, with that range underlined.
[[nodiscard]] Error withPlace(Error error, const QString& text);

/// An error about `policy`, with its place in the formula and the option that would mend it.
[[nodiscard]] Error explain(const Error& error, const Policy& policy);

} // namespace retryscope::cli
