#pragma once

#include "core/import/code/draft.h"

namespace retryscope::code {

using Rows = std::vector<const Function*>;

/// Those of `rows` that take `count` arguments; with no count, the constants.
[[nodiscard]] Rows taking(Rows rows, std::optional<std::size_t> count);

/// Whether any of `rows` reads its argument at `position`.
[[nodiscard]] bool readsArgument(const Rows& rows, std::size_t position);

/// What the first of `rows` that fits `arguments` gives; nothing if none fits.
std::optional<Value> applyFunction(Draft& draft, const Rows& rows, const Values& arguments);

} // namespace retryscope::code
