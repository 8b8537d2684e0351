#pragma once

#include "core/import/site.h"
#include "core/import/source/source_file.h"

namespace retryscope {

/// The calls that hand work to a retry helper which the file does not define. None has a policy.
/// Those that belong to one of `known`, the file's calls of known libraries, are left out.
[[nodiscard]] QList<Site> findOutsideHelpers(const SourceFile& file, const QList<Site>& known);

/// A cheap test on a file's text. False if it is not worth parsing for findOutsideHelpers().
[[nodiscard]] bool mayHoldOutsideHelper(QByteArrayView bytes);

} // namespace retryscope
