/* What the stages of one update share. */
#ifndef VOLLEY_TRACKER_UPDATE_H
#define VOLLEY_TRACKER_UPDATE_H

#include "base/allocation.h"
#include "base/tasks.h"
#include "batch/view.h"

/* The caller's rows, or their fat bounds, and how they differ from those of the last update. */
typedef struct row_update {
    volley_batch batch;
    batch_view view;
    const uint64_t *changed; /* a bit for each row */
    size_t changed_count, old_count;
    uint32_t changed_columns;
    bool came_or_went; /* the count changed, or the set of live rows */
    const volley_workers *workers;
    const volley_allocator *allocator;
} row_update;

static inline bool has_bit(const uint64_t *bits, size_t row) {
    return (bits[row / WORD_ROWS] >> row % WORD_ROWS & 1) != 0;
}

/* Visits each row below count whose bit is set, in order. */
#define FOR_SET_BITS(row, bits, count)                                                             \
    for (size_t word_ = 0; word_ < VOLLEY_WORDS(count); word_++)                                   \
        for (uint64_t bits_ = (bits)[word_] & low_bits((count)-word_ * WORD_ROWS), (row) = 0;      \
             bits_ != 0 && ((row) = word_ * WORD_ROWS + lowest_bit(bits_), true);                  \
             bits_ &= bits_ - 1)

/* Room for count items, and for half as many again if it must grow, so that a count which wavers
 * soon allocates no more. */
static inline bool grow_array(buffer *own, const volley_allocator *allocator, size_t count,
                              size_t item_size, size_t kept) {
    return (uint64_t)count * item_size <= own->size ||
           volley_grow_buffer(own, allocator, ((uint64_t)count + count / 2 + WORD_ROWS) * item_size,
                              kept * item_size);
}

#endif
