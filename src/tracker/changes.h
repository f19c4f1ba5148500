/* A copy of the batch, by which an update finds the rows that changed. */
#ifndef VOLLEY_TRACKER_CHANGES_H
#define VOLLEY_TRACKER_CHANGES_H

#include "tracker/loops.h"
#include "tracker/update.h"

typedef struct row_history {
    row_states states;
    size_t count, capacity; /* a count of 0 knows nothing */
    volley_kind kind;
    uint32_t given, kinds;
    /* The last atlas may be gone, so only its address is kept. */
    uintptr_t atlas_address;
    uint32_t atlas_serial;
    uint64_t atlas_changes;
    size_t fast_count;
    bool restarted; /* this update's rows have nothing to do with the last one's */
    buffer memory;
} row_history;

/* Fills in how the rows changed, and remembers them. There is at least one. Returns false if memory
 * ran out. */
bool volley_find_changes(row_history *own, row_update *rows);

#endif
