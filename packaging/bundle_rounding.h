/* Makes the compiler round each operation as it is written, or stops the build. */

#if defined(__clang__)

/* clang has no macro for most parts of fast-math, and its pragmas undo them only in part. So these
 * functions, which nothing calls, show the assembler what the compiler has assumed. */
#define REFUSE_IF(directive, flag)                                                                 \
    directive "\n.error \"volley gives the same bits everywhere only with " flag "\"\n.endif"

#if defined(__OPTIMIZE__)
#define BITS_OF(value) __builtin_bit_cast(unsigned, value)
/* a and b differ in IEEE arithmetic, so the optimiser must not take them for equal. */
#define REQUIRE_DISTINCT(a, b)                                                                     \
    __asm__ volatile(REFUSE_IF(".if %c0", "-fno-fast-math")::"i"(                                  \
        __builtin_constant_p(BITS_OF(a) ^ BITS_OF(b))))

__attribute__((used)) static void refuse_fast_math(float a, float b) {
    REQUIRE_DISTINCT((a + 2) + 3, a + 5);
    REQUIRE_DISTINCT(a / 3, a * (1.0f / 3));
    REQUIRE_DISTINCT(a + 0, a);
    REQUIRE_DISTINCT(__builtin_isnan(a) ? b : a, a);
    REQUIRE_DISTINCT(__builtin_isinf(a) ? b : a, a);
}

#pragma clang fp contract(off)

/* -ffp-contract=fast overrides that pragma after the optimiser has run, and the two results below
 * then share a register. A CPU without the instruction fuses nothing, and would call libm here. */
#if defined(BUNDLE_AVX512) || defined(__FMA__) || defined(__FMA4__) || defined(__ARM_VFPV4__) ||   \
    !(defined(CPU_IS_X86) || defined(__arm__) || defined(__wasm__))
#include <stddef.h>
#if defined(BUNDLE_AVX512)
static void refuse_fusion(float a, float b, float c) __attribute__((target(BUNDLE_TARGET)));
#endif
__attribute__((used)) static void refuse_fusion(float a, float b, float c) {
    const size_t apart = BITS_OF(a * b + c), fused = BITS_OF(__builtin_fmaf(a, b, c));
    __asm__ volatile(REFUSE_IF(".ifc %0,%1", "-ffp-contract=off")::"r"(apart), "r"(fused));
}
#endif

#else
/* Even without optimisation, inlining drops a branch that is taken for impossible. wasm's
 * assembler lacks these symbols, and its comparisons keep their meaning for NaN. */
#if !defined(__wasm__)
__attribute__((always_inline)) static inline void mark_if_nan(float a) {
    if (__builtin_isunordered(a, 0.0f)) {
        __asm__ volatile(".set .Lvolley_expects_nan, 1");
    }
}

__attribute__((used)) static void refuse_fast_math(float a) {
    mark_if_nan(a);
    __asm__ volatile(REFUSE_IF(".ifndef .Lvolley_expects_nan", "-fno-fast-math"));
}
#endif

/* The rest of fast-math spares an operation that may trap, whose cost does not matter here. */
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(precise, on)
#pragma clang fp contract(off) exceptions(maytrap)
#pragma clang diagnostic pop
#endif

#elif defined(__GNUC__)

/* gcc fuses a multiply and an add even in intrinsics. It never inlines a function with these
 * options into one without, so they survive link-time optimisation. */
#pragma GCC optimize("no-unsafe-math-optimizations", "fp-contract=off", "no-math-errno")

#endif
