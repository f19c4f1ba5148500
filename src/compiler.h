/* What the library asks of the compiler, and the few calls that only compilers provide. */
#ifndef VOLLEY_COMPILER_H
#define VOLLEY_COMPILER_H

#include <float.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "volley gives the same bits everywhere only with -fno-fast-math -ffp-contract=off"
#endif
#if FLT_EVAL_METHOD == 2
#error "volley needs floats rounded at each step: on 32-bit x86, use -msse2 -mfpmath=sse"
#endif

/* NEON on 32-bit ARM only estimates quotients and roots, and flushes subnormal numbers. */
#if defined(__arm__)
#define SIMDE_NO_NATIVE
#endif

/* A kernel inlines into its loop, where constant kinds prune it. The reference, emulated lanes and
 * unoptimised builds would only grow from that. */
#if defined(__OPTIMIZE__) && !defined(VOLLEY_COMPACT)
#define KERNEL static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define KERNEL static inline
#define UNROLLED
#endif
#define OUT_OF_LINE __attribute__((noinline))
#define NO_NULLS __attribute__((nonnull))
#define UNROLLED_BY_1 _Pragma("GCC unroll 1")
#define UNROLLED_BY_4 _Pragma("GCC unroll 4")

/* The listed elements of two of the compiler's own vectors, a then b. */
#if defined(__clang__)
#define SHUFFLE(type, a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(type, a, b, ...) __builtin_shuffle(a, b, (type){__VA_ARGS__})
#endif

enum { CACHE_LINE = 64 };

static inline size_t smaller(size_t a, size_t b) { return a < b ? a : b; }

static inline size_t divide_up(size_t count, size_t share) {
    return count / share + (count % share != 0);
}

/* bits must not be 0. */
static inline uint32_t lowest_bit(uint64_t bits) { return (uint32_t)__builtin_ctzll(bits); }

/* A word with its count lowest bits set, or all 64. */
static inline uint64_t low_bits(size_t count) {
    return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static inline size_t count_bits(uint64_t bits) {
#if defined(__x86_64__) && !defined(__POPCNT__)
    /* Here the builtin would be a library call. */
    bits -= (bits >> 1) & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + ((bits >> 2) & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (size_t)((bits * UINT64_C(0x0101010101010101)) >> 56);
#else
    return (size_t)__builtin_popcountll(bits);
#endif
}

#endif
