#pragma once

#include <boost/align/aligned_allocator.hpp>

#include <vector>

/// Marks a function of plain loops to be built several times, so that processors with wide vectors
/// use them and the same binary still runs on those without. All versions give the same bits.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) &&                        \
    !defined(__SANITIZE_THREAD__)
#define VECTORIZED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#else
#define VECTORIZED
#endif

namespace retryscope {

/// Separate running sums, which the compiler may keep in one vector.
inline constexpr std::size_t sumWays = 8;

/// Memory for such loops, in which no vector straddles two cache lines.
using AlignedDoubles = std::vector<double, boost::alignment::aligned_allocator<double, 64>>;

} // namespace retryscope
