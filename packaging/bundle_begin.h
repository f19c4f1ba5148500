/* Opens each C file of the bundle, and stands in for the flags that meson and CMake pass. */

/* First, since the pragmas below would hide fast-math from its checks. */
#include "base/compiler.h"

/* The headers' inline functions are now in the main file, where clang wants each one used. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunused-function"
#endif

#include "bundle_rounding.h"

#if defined(BUNDLE_NEON) && defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-schedule-insns", "no-tree-ter")
#elif defined(BUNDLE_COMMON) && defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-tree-slp-vectorize")
#endif

/* A root is then one instruction and never sets errno, which no pragma achieves alone. */
#if defined(__GNUC__)
#include <math.h>
float sqrtf(float) __attribute__((const));
#endif

#if defined(BUNDLE_TARGET)
#define PRAGMA_TEXT(text) _Pragma(#text)
#define PRAGMA(text) PRAGMA_TEXT(text)

/* SIMDe chooses native code by these macros. clang's pragma does not set them, nor does gcc's when
 * preprocessing is a step of its own, as under ccache. */
#if !defined(__AVX2__)
#undef __SSE3__
#undef __SSSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __POPCNT__
#undef __AVX__
#define __SSE3__ 1
#define __SSSE3__ 1
#define __SSE4_1__ 1
#define __SSE4_2__ 1
#define __POPCNT__ 1
#define __AVX__ 1
#define __AVX2__ 1
#endif
#if defined(BUNDLE_AVX512)
#undef __AVX512F__
#undef __AVX512VL__
#undef __AVX512DQ__
#undef __AVX512BW__
#define __AVX512F__ 1
#define __AVX512VL__ 1
#define __AVX512DQ__ 1
#define __AVX512BW__ 1
#endif

#if defined(__clang__)
/* The intrinsics name their own targets, so they are declared before this one applies. */
#include <immintrin.h>
PRAGMA(clang attribute push(__attribute__((target(BUNDLE_TARGET))), apply_to = function))
#elif defined(__GNUC__)
PRAGMA(GCC target(BUNDLE_TARGET))
#if defined(_WIN32)
/* mingw's gcc does not align the stack for the vectors that it spills. */
__asm__(".irp move, vmovaps, vmovapd\n"
        ".macro \\move operands:vararg\n vmovups \\operands\n.endm\n.endr\n"
        ".irp size, , 32, 64\n"
        ".macro vmovdqa\\size operands:vararg\n vmovdqu\\size \\operands\n.endm\n.endr");
#endif
#endif
#endif
