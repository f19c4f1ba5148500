/* What the stages of a crowd's update share. */
#ifndef VOLLEY_CROWD_UPDATE_H
#define VOLLEY_CROWD_UPDATE_H

#include "base/allocation.h"
#include "base/tasks.h"
#include "batch/view.h"

/* Arrays of two go by axis: x, then y. */
enum { AXES = 2 };

typedef struct crowd_update {
    batch_view rows;     /* with only the traits that are in use */
    float periods[AXES]; /* 0 where the world is open */
    const volley_workers *workers;
    const volley_allocator *allocator;
} crowd_update;

/* Makes a buffer hold size bytes, and keeps its first kept. It grows with room to spare, so that a
 * scene which is steady, or grows slowly, does not allocate at every step. */
static inline bool find_roomy_buffer(buffer *memory, const crowd_update *update, uint64_t size,
                                     size_t kept) {
    return size <= memory->size ||
           volley_grow_buffer(memory, update->allocator, size + size / 4, kept);
}

#endif
