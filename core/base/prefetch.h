#pragma once

#include <QtGlobal>

namespace retryscope {

/// Starts to bring `address` into the cache. It is only a hint, and may point anywhere. GCC drops
/// calls to a function that does nothing else, so such a function must be inlined by force.
Q_ALWAYS_INLINE void prefetch([[maybe_unused]] const void* address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

} // namespace retryscope
