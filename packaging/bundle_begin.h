/* Opens each C file of the bundle, and stands in for the flags that meson and CMake pass. */

/* First, since the pragmas below would hide fast-math from its checks. */
#include "base/compiler.h"

/* The headers' inline functions are now in the main file, where clang wants each one used. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wunused-function"
#endif

/* Compilers fuse a multiply and an add where the CPU allows it, gcc even in intrinsics. gcc never
 * inlines a function with these options into one without, so they survive link-time optimisation.
 */
#if defined(__clang__)
#if defined(CPU_IS_X86)
#pragma float_control(precise, on)
#endif
#pragma clang fp contract(off)
#elif defined(__GNUC__)
#pragma GCC optimize("no-unsafe-math-optimizations", "fp-contract=off", "no-math-errno")
#if defined(BUNDLE_NEON)
#pragma GCC optimize("no-schedule-insns", "no-tree-ter")
#endif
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
