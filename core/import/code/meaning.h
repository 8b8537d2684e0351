#pragma once

#include "core/import/code/term.h"

namespace retryscope::code {

/// A table's `meaning` (see Function) with `arguments` put in, and arithmetic on literals done.
/// `uses` receives how often each argument was written.
[[nodiscard]] Term instantiate(const char* meaning, const Terms& arguments, std::vector<int>& uses);

} // namespace retryscope::code
