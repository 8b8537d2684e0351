#pragma once

#include "core/import/site.h"
#include "core/import/source/calls/gather.h"

namespace retryscope::calls {

/// The library's defaults with what `found` says, or the reason why that makes no policy.
[[nodiscard]] Site siteOf(const SourceFile& file, const CallShape& shape, const Gathered& found);

} // namespace retryscope::calls
