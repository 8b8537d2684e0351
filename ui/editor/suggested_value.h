#pragma once

#include "ui/document/document.h"

/// Round values to start from, which make a visible difference to the current policy.
namespace retryscope {

[[nodiscard]] double suggestedCap(const Document& document);

/// Part of the way through the schedule: a deadline, or the length of an outage.
[[nodiscard]] double suggestedTime(const Document& document);

} // namespace retryscope
