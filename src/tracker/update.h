/* What the stages of one update share. */
#ifndef VOLLEY_TRACKER_UPDATE_H
#define VOLLEY_TRACKER_UPDATE_H

#include "base/allocation.h"
#include "base/tasks.h"
#include "batch/handles.h"

typedef struct row_update {
    batch_view view;
    volley_handles handles;
    /* The rows to read are those listed, and all from first_unknown on. */
    const uint32_t *listed;
    size_t listed_count, first_unknown;
    const volley_workers *workers;
    const volley_allocator *allocator;
    buffer *scratch; /* each stage may overwrite it */
} row_update;

static inline bool has_bit(const uint64_t *bits, size_t row) {
    return (bits[row / WORD_ROWS] >> row % WORD_ROWS & 1) != 0;
}

/* Room for count items, and for half as many again if it must grow, so that a count which wavers
 * soon allocates no more. */
static inline bool grow_array(buffer *own, const volley_allocator *allocator, uint64_t count,
                              size_t item_size, size_t kept) {
    return count * item_size <= own->size ||
           volley_grow_buffer(own, allocator, (count + count / 2 + WORD_ROWS) * item_size,
                              kept * item_size);
}

/* A block of arrays is laid out twice: first without memory, to learn its size. */
typedef struct block_layout {
    unsigned char *memory;
    uint64_t size;
} block_layout;

static inline void *next_array(block_layout *block, uint64_t count, size_t item_size) {
    const uint64_t offset = reserve(&block->size, count, item_size);
    return block->memory != NULL ? block->memory + offset : NULL;
}

static inline void copy_array(void *to, const void *from, size_t count, size_t item_size) {
    if (count > 0) {
        memcpy(to, from, count * item_size);
    }
}

#endif
