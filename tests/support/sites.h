#pragma once

#include "core/import/site.h"

namespace retryscope::test {

/// In the notation that tests/data/loops.txt explains.
[[nodiscard]] QString described(const Site& site);

} // namespace retryscope::test
