/* A batch that moves, and the ways to find its pairs at each step. */
#ifndef BENCH_TRACKER_WORKLOAD_H
#define BENCH_TRACKER_WORKLOAD_H

#include "engine/trial.h"

#define STATELESS "stateless"
#define REBUILD "rebuild"
#define NO_INDEX "no index"
#define UNLISTED "unlisted"

typedef struct moving_batch {
    volley_batch batch;
    const volley_store *store;  /* if not NULL, the batch is taken from it at each step */
    const volley_rows *changed; /* if not NULL, the tracker is told of these */
    bool manifolds;
    void *mover;
    void (*advance)(void *mover);
    size_t warm_steps; /* a tracker takes these untimed, so that it has all its memory */
} moving_batch;

/* A tracker for each backend, and the stateless calls with a sort, which check it. Times are for
 * one unit, which is a row, or for NULL a whole frame. */
workload *add_tracked(trial *self, const char *name, const char *unit, moving_batch rows);

/* Other trackers: one that keeps no index, and one that is not told which rows changed. */
void add_trackers_without_index(trial *self, workload *work);
void add_unlisted_trackers(trial *self, workload *work);

/* These are baselines. A rebuild neither sorts nor matches its pairs. */
void add_rebuilds(trial *self, workload *work);
/* The mover is a crowd: Box2D 3's tree, with each of its margins. */
void add_trees(trial *self, workload *work);
/* A tracker on threads, and as many trackers at once, with the first backend. */
void add_tracker_threads(trial *self, workload *work, size_t threads);
/* Once all are added. */
void warm_trackers(workload *work);

#endif
