/* A world at rest, in which something befalls one row at each step. */
#ifndef BENCH_TRACKER_ONE_ROW_H
#define BENCH_TRACKER_ONE_ROW_H

#include "workload.h"
#include "world.h"

typedef enum row_event {
    ROW_MOVED,
    ROW_ADDED,
    ROW_REMOVED,
    ROW_SWITCHED,
    ROW_TELEPORTED,
    ROW_EVENTS
} row_event;

moving_batch create_one_row(arena *memory, body_world *world, row_event event);

#endif
