/* What the library asks of the compiler, and the hints that it gives. Each extension here and in
 * the rest of this folder has a fallback in standard C, which VOLLEY_STANDARD_C forces. */
#ifndef VOLLEY_BASE_COMPILER_H
#define VOLLEY_BASE_COMPILER_H

#include "base/cpu.h"

#include <float.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||           \
    defined(_M_FP_FAST)
#error "volley gives the same bits everywhere only with -fno-fast-math -ffp-contract=off"
#endif
#if FLT_EVAL_METHOD == -1 || FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2
#error "volley needs floats rounded at each step: use -fno-fast-math; on x86, -msse2 -mfpmath=sse"
#endif
_Static_assert(sizeof 1.0 == sizeof(double), "volley needs -fno-single-precision-constant");

/* NEON on 32-bit ARM only estimates quotients and roots, and flushes subnormal numbers. */
#if defined(__arm__)
#define SIMDE_NO_NATIVE
#endif
#if defined(CPU_IS_ARM32_NEON) && defined(__clang__)
#error "clang would put volley's floats in NEON, which rounds differently: use -mfpu=vfpv3"
#endif

/* Under -march=native, the vectoriser of gcc 11 and 12 fuses the products in a rotation even with
 * -ffp-contract=off. */
#if defined(__GNUC__) && !defined(__clang__) && (__GNUC__ == 11 || __GNUC__ == 12) &&              \
    (defined(__FMA__) || defined(__FMA4__) || defined(__ARM_FEATURE_COMPLEX))
#pragma GCC optimize("no-tree-loop-vectorize", "no-tree-slp-vectorize", "fp-contract=off")
#endif
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#endif

#if (defined(__GNUC__) || defined(__clang__)) && !defined(VOLLEY_STANDARD_C)
#define GNU_EXTENSIONS
#endif

/* A kernel inlines into its loop, where constant kinds prune it. The reference, emulated lanes and
 * unoptimised builds would only grow from that. */
#if defined(GNU_EXTENSIONS) && defined(__OPTIMIZE__) && !defined(VOLLEY_COMPACT)
#define KERNEL static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 16")
#define UNROLLED_BY_2 _Pragma("GCC unroll 2")
#else
#define KERNEL static inline
#define UNROLLED
#define UNROLLED_BY_2
#endif

/* VOLLEY_SMALL is for downloads. It leaves out the scalar backend, and the rarer loops whose work a
 * general one can do. The results are the same. */
#if defined(VOLLEY_SMALL)
#define SMALL_BUILD 1
#else
#define SMALL_BUILD 0
#endif

#if defined(GNU_EXTENSIONS)
#define OUT_OF_LINE __attribute__((noinline))
#define ALL_INLINED __attribute__((flatten))
#define NO_NULLS __attribute__((nonnull))
#define UNROLLED_BY_1 _Pragma("GCC unroll 1")
#define UNROLLED_BY_4 _Pragma("GCC unroll 4")
#define LIKELY(condition) __builtin_expect(condition, 1)
#define UNLIKELY(condition) __builtin_expect(condition, 0)
#define UNREACHABLE() __builtin_unreachable()
#define PREFETCH(address) __builtin_prefetch(address)
#define PREFETCH_TO_WRITE(address) __builtin_prefetch(address, 1)
#else
#define OUT_OF_LINE
#define ALL_INLINED
#define NO_NULLS
#define UNROLLED_BY_1
#define UNROLLED_BY_4
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define UNREACHABLE() ((void)0)
#define PREFETCH(address) ((void)(address))
#define PREFETCH_TO_WRITE(address) ((void)(address))
#endif

/* Data that a shared library reaches directly, not through its table of addresses. */
#if defined(GNU_EXTENSIONS) && defined(__ELF__)
#define INTERNAL __attribute__((visibility("hidden")))
#else
#define INTERNAL
#endif

enum { CACHE_LINE = 64 };

#endif
