/* Chooses the backend. The only file that names the vector ones, and the only global state. */
#include "backend.h"

#include <string.h>

extern const backend volley_sse_backend, volley_avx2_backend, volley_avx512_backend,
    volley_neon_backend, volley_neon_emulated_backend, volley_avx2_emulated_backend,
    volley_avx512_emulated_backend, volley_sse_emulated_backend;

static bool always(void) { return true; }

#if defined(VOLLEY_WITH_AVX2)
/* These also ask whether the operating system saves the wide registers. */
static bool has_avx2(void) {
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt") &&
           __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
}

static bool has_avx512(void) {
    return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
           __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
}
#endif

typedef struct choice {
    const char *name;
    const backend *loops;
    bool (*runs_here)(void);
} choice;

/* Best first. */
static const choice choices[] = {
#if defined(VOLLEY_WITH_AVX2)
    {"avx512", &volley_avx512_backend, has_avx512},
    {"avx2", &volley_avx2_backend, has_avx2},
#endif
#if defined(VOLLEY_WITH_NEON)
    {"neon", &volley_neon_backend, always},
#else
    {"sse", &volley_sse_backend, always},
#endif
    {"scalar", &volley_scalar_backend, always},
#if defined(VOLLEY_WITH_EMULATED)
#if defined(VOLLEY_WITH_NEON)
    {"sse-emulated", &volley_sse_emulated_backend, always},
#else
    {"neon-emulated", &volley_neon_emulated_backend, always},
#endif
    {"avx2-emulated", &volley_avx2_emulated_backend, always},
    {"avx512-emulated", &volley_avx512_emulated_backend, always},
#endif
};

_Atomic(const backend *) volley_chosen_backend;

static const choice *runnable(size_t index) {
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        if (choices[i].runs_here() && index-- == 0) {
            return &choices[i];
        }
    }
    return NULL;
}

/* Another thread's volley_use_backend wins over this default. */
static OUT_OF_LINE const backend *choose_best(void) {
    const backend *const best = runnable(0)->loops;
    const backend *found = NULL;
    return atomic_compare_exchange_strong(&volley_chosen_backend, &found, best) ? best : found;
}

const backend *volley_current_backend(void) {
    const backend *const found = backend_if_chosen();
    return found != NULL ? found : choose_best();
}

const char *volley_backend(void) {
    const backend *const loops = volley_current_backend();
    const choice *found = choices;
    while (found->loops != loops) {
        found++;
    }
    return found->name;
}

const char *volley_backend_name(size_t index) {
    const choice *const found = runnable(index);
    return found != NULL ? found->name : NULL;
}

volley_status volley_use_backend(const char *name) {
    if (name == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        if (strcmp(choices[i].name, name) == 0 && choices[i].runs_here()) {
            atomic_store_explicit(&volley_chosen_backend, choices[i].loops, memory_order_relaxed);
            return VOLLEY_OK;
        }
    }
    return VOLLEY_UNSUPPORTED;
}
