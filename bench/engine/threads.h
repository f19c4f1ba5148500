/* volley's workers, on OpenMP. */
#ifndef BENCH_THREADS_H
#define BENCH_THREADS_H

#include "fail.h"
#include "trial.h"

/* user points to the count of threads, an int. */
static inline void run_on_threads(void (*task)(size_t i, void *context), size_t count,
                                  void *context, void *user) {
    const int threads = *(const int *)user;
    (void)threads;
#ifdef _OPENMP
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (count > 1)
#endif
    for (size_t i = 0; i < count; i++) {
        task(i, context);
    }
}

/* As many of the wanted threads as this build can run. */
static inline size_t usable_threads(trial *self, size_t wanted) {
#ifdef _OPENMP
    (void)self;
    return wanted;
#else
    if (self->options->threads > 1) {
        fail(EXIT_USAGE, "--threads needs OpenMP, which this build lacks");
    }
    self->finding = wanted > 1 ? "This build lacks OpenMP, so it runs one thread." : NULL;
    return 1;
#endif
}

#endif
