#pragma once

/// Marks a function of plain loops to be built twice, so that processors with AVX2 use it and the
/// same binary still runs on those without. Both versions give the same bits.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) &&                        \
    !defined(__SANITIZE_THREAD__)
#define VECTORIZED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORIZED
#endif
