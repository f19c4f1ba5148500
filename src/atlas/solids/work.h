/* The memory and the status of one solid while it is made. */
#ifndef VOLLEY_ATLAS_SOLIDS_WORK_H
#define VOLLEY_ATLAS_SOLIDS_WORK_H

#include "atlas/points.h"
#include "base/allocation.h"

/* After a failure, each step stops as soon as it can and its results mean nothing. */
typedef struct solid_work {
    const volley_allocator *allocator;
    volley_status status;
    size_t crossings_left;
} solid_work;

/* An array that grows. */
typedef struct pile {
    buffer memory;
    size_t count;
} pile;

/* Adds count items, and returns the first of them; NULL once anything has failed. */
static inline void *extend_pile(solid_work *work, pile *items, size_t count, size_t item_size) {
    const uint64_t size = ((uint64_t)items->count + count + 1) * item_size;
    if (work->status == VOLLEY_OK && size > items->memory.size &&
        !volley_grow_buffer(&items->memory, work->allocator, size + items->memory.size,
                            items->count * item_size)) {
        work->status = VOLLEY_NO_MEMORY;
    }
    if (work->status != VOLLEY_OK) {
        return NULL;
    }
    items->count += count;
    return (char *)items->memory.data + (items->count - count) * item_size;
}

static inline void push_item(solid_work *work, pile *items, const void *item, size_t item_size) {
    void *const slot = extend_pile(work, items, 1, item_size);
    if (slot != NULL) {
        memcpy(slot, item, item_size);
    }
}

/* The same as extend_pile, after emptying it. */
static inline void *refill_pile(solid_work *work, pile *items, size_t count, size_t item_size) {
    items->count = 0;
    return extend_pile(work, items, count, item_size);
}

static inline void release_pile(const solid_work *work, pile *items) {
    release_buffer(&items->memory, work->allocator);
    *items = (pile){{NULL, 0}, 0};
}

/* Closed outlines: their points one after another, and the count of points up to each one's end. */
typedef struct ring_list {
    pile points, ends;
} ring_list;

static inline size_t ring_start(const ring_list *rings, size_t ring) {
    return ring > 0 ? ((const uint32_t *)rings->ends.memory.data)[ring - 1] : 0;
}
static inline size_t ring_length(const ring_list *rings, size_t ring) {
    return ring_start(rings, ring + 1) - ring_start(rings, ring);
}

/* Makes a ring of the first length points past the last ring, unless they are too few. */
static inline void end_ring(solid_work *work, ring_list *rings, size_t length) {
    rings->points.count = ring_start(rings, rings->ends.count) + (length > 2 ? length : 0);
    if (length > 2) {
        push_item(work, &rings->ends, &(uint32_t){(uint32_t)rings->points.count}, sizeof(uint32_t));
    }
}

static inline void release_rings(const solid_work *work, ring_list *rings) {
    release_pile(work, &rings->points);
    release_pile(work, &rings->ends);
}

#endif
