/* Rebuilding an index and listing every pair: volley's contenders and the baselines. */
#ifndef BENCH_PAIRS_WORKLOAD_H
#define BENCH_PAIRS_WORKLOAD_H

#include "crowd.h"
#include "engine/trial.h"

/* Adds the workload, with volley on each backend and, if threads > 1, the first backend on that
 * many threads too. */
workload *add_pairs(trial *self, const char *name, crowd *input, size_t rows, size_t threads);
workload *add_crowd(trial *self, const char *name, crowd_layout layout, size_t rows);
/* The same work by a volley_crowd, on each backend, with this after the backend's name. */
#define BY_CROWD "crowd"
void add_crowd_updates(trial *self, workload *work);
/* A control for the threads: each does the whole job by itself, all at once. */
void add_independent_threads(trial *self, workload *work);
void add_grids(trial *self, workload *work);
/* The pairs that the first backend found last. */
volley_pairs *last_pairs(const workload *work);
/* A sum of hashes. It ignores the order if place is NULL; else each pair's place goes into its
 * hash, and place moves on. */
uint64_t hash_pair_list(const volley_pair *pairs, size_t count, uint64_t *place);

/* The time of one thread over that of several, for each workload that has both. */
void report_threading(trial *self);
/* The time per row plus pair, over that of the uniform workload. */
void report_awkwardness(trial *self, const workload *work, const workload *uniform);

#endif
