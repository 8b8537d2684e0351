#pragma once

#include "core/import/source/linking/linked_sites.h"

namespace retryscope::linking {

/// The one policy that a retry helper has when `call` runs it. Nothing if that is in doubt.
[[nodiscard]] std::optional<Site> readHelper(const SourceFile& file, const code::Tree& call,
                                             const SiteReader& read);

} // namespace retryscope::linking
