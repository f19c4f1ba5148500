/* One shape against many rows: the input, volley's contenders and the baselines. */
#ifndef BENCH_SCAN_WORKLOAD_H
#define BENCH_SCAN_WORKLOAD_H

#include "baselines/peers.h"
#include "baselines/scan.h"
#include "engine/trial.h"

#define AUTO_VECTORISED "auto-vector"
#define READING "reading"

/* Rows lie in a square field. */
enum { SCAN_FIELD = 1000, SCAN_MEAN_SIZE = 4 };

typedef enum scan_variant {
    SCAN_PLAIN,
    SCAN_DENSE,
    SCAN_FILTERED,
    SCAN_SHARED_SIZE,
    SCAN_STRUCTS,
    SCAN_INTERLEAVED,
    SCAN_MOVING_ROWS,
    SCAN_MOVING_QUERY
} scan_variant;

/* Adds the workload, with volley on each backend. */
workload *add_scan(trial *self, const char *name, scan_kind kind, scan_variant variant,
                   size_t count);
void add_scan_baseline(trial *self, workload *work, const char *name, scan_function *function);

#endif
