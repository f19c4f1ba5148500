/* The backends of this build, the one in use, and how a subject finds that backend's loops. */
#ifndef VOLLEY_BASE_BACKEND_H
#define VOLLEY_BASE_BACKEND_H

#include "base/atomic.h"
#include "base/cpu.h"

/* Applies X(identifier, name, the CPU level that it needs, extra) to each backend, best first. The
 * tests add the other CPUs' backends, as SIMDe's portable code. */
// clang-format off
#if defined(CPU_IS_X86) && !defined(VOLLEY_WITHOUT_AVX512) && !defined(VOLLEY_WITHOUT_AVX2)
#define SIXTEEN_LANES(X, extra) X(avx512, "avx512", CPU_AVX512, extra)
#else
#define SIXTEEN_LANES(X, extra)
#endif
#if defined(CPU_IS_X86) && !defined(VOLLEY_WITHOUT_AVX2)
#define EIGHT_LANES(X, extra) X(avx2, "avx2", CPU_AVX2, extra)
#else
#define EIGHT_LANES(X, extra)
#endif
#if defined(CPU_IS_ARM64) && !defined(VOLLEY_WITHOUT_NEON)
#define FOUR_LANES(X, extra) X(neon, "neon", CPU_BASELINE, extra)
#elif !defined(CPU_IS_ARM64) && !defined(VOLLEY_WITHOUT_SSE)
#define FOUR_LANES(X, extra) X(sse, "sse", CPU_BASELINE, extra)
#else
#define FOUR_LANES(X, extra)
#endif
#if !defined(VOLLEY_SMALL)
#define ONE_LANE(X, extra) X(scalar, "scalar", CPU_BASELINE, extra)
#else
#define ONE_LANE(X, extra)
#endif

#if defined(CPU_IS_ARM64)
#define EMULATED_FOUR_LANES(X, extra) X(sse_emulated, "sse-emulated", CPU_BASELINE, extra)
#else
#define EMULATED_FOUR_LANES(X, extra) X(neon_emulated, "neon-emulated", CPU_BASELINE, extra)
#endif
#if defined(VOLLEY_WITH_EMULATED)
#define EACH_EMULATED_BACKEND(X, extra)                                                            \
    EMULATED_FOUR_LANES(X, extra)                                                                  \
    X(avx2_emulated, "avx2-emulated", CPU_BASELINE, extra)                                         \
    X(avx512_emulated, "avx512-emulated", CPU_BASELINE, extra)
#else
#define EACH_EMULATED_BACKEND(X, extra)
#endif

#define EACH_BACKEND(X, extra)                                                                     \
    SIXTEEN_LANES(X, extra)                                                                        \
    EIGHT_LANES(X, extra)                                                                          \
    FOUR_LANES(X, extra)                                                                           \
    ONE_LANE(X, extra)                                                                             \
    EACH_EMULATED_BACKEND(X, extra)
// clang-format on

/* The place of the one in use, counted from 1; 0 until it is chosen. Only dispatch.c writes it. */
extern INTERNAL shared_number volley_chosen_backend;
uint32_t volley_choose_backend(void);

/* A call reads this once, since another thread may change it. */
static inline uint32_t current_backend(void) {
    const uint32_t chosen = read_shared(&volley_chosen_backend);
    return LIKELY(chosen != 0) ? chosen : volley_choose_backend();
}

/* A file in loops/ or classes/ is compiled once for each backend, which BACKEND names. */
#define JOIN_NAME(backend, name) volley_##backend##_##name
#define EXPAND_NAME(backend, name) JOIN_NAME(backend, name)
#define OWN(name) EXPAND_NAME(BACKEND, name)

/* The same, but the backend of 16 lanes gets that of 8. It has only the long scans of its own. The
 * other loops gain little, or their vectors would not fit in the stack that a query may use. */
#define NARROW(name) EXPAND_NAME(NARROW_OF(BACKEND), name)
#define NARROW_OF(backend) JOIN_NARROW(backend)
#define JOIN_NARROW(backend) NARROW_##backend
#define NARROW_avx512 avx2
#define NARROW_avx2 avx2
#define NARROW_sse sse
#define NARROW_neon neon
#define NARROW_scalar scalar
#define NARROW_avx512_emulated avx2_emulated
#define NARROW_avx2_emulated avx2_emulated
#define NARROW_sse_emulated sse_emulated
#define NARROW_neon_emulated neon_emulated

/* Defines volley_TYPE, each backend's OWN(TYPE) by its place. A subject does so in a file of its
 * own, so that a program links only the subjects that it calls. */
#define DECLARE_TABLE(backend, name, level, type) extern const type JOIN_NAME(backend, type);
#define LIST_TABLE(backend, name, level, type) &JOIN_NAME(backend, type),
#define DEFINE_TABLES(type)                                                                        \
    EACH_BACKEND(DECLARE_TABLE, type)                                                              \
    const type *const volley_##type[] = {NULL, EACH_BACKEND(LIST_TABLE, type)}

/* The same with each backend's NARROW(TYPE). */
#define DECLARE_NARROW_TABLE(backend, name, level, type)                                           \
    extern const type EXPAND_NAME(NARROW_OF(backend), type);
#define LIST_NARROW_TABLE(backend, name, level, type) &EXPAND_NAME(NARROW_OF(backend), type),
#define DEFINE_NARROW_TABLES(type)                                                                 \
    EACH_BACKEND(DECLARE_NARROW_TABLE, type)                                                       \
    const type *const volley_##type[] = {NULL, EACH_BACKEND(LIST_NARROW_TABLE, type)}

#endif
