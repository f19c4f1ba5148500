/* Gives a store's rows their handles, and finds rows by them.
 *
 * Handles count up, and skip any whose low bits name a slot that a living row has. So no two rows
 * share a slot. A slot may be out of date: it counts only if its row's handle leads back to it. */
#ifndef VOLLEY_STORE_DIRECTORY_H
#define VOLLEY_STORE_DIRECTORY_H

#include "base/bits.h"
#include "volley.h"

#include <string.h>

typedef struct row_directory {
    uint32_t *slots;
    size_t last_slot;     /* it follows from most_rows, and not from the memory that there is */
    size_t most_rows;     /* that there have been at once */
    uint64_t last_handle; /* that was given */
} row_directory;

/* A power of two, which leaves a third of them free or more. */
static inline uint64_t slots_for(size_t rows) {
    return UINT64_C(2) << highest_bit((uint64_t)rows + rows / 2 + 1);
}

/* For rows that have moved. */
static inline void note_rows(const row_directory *own, const uint64_t *handles, size_t first,
                             size_t end) {
    uint32_t *const slots = own->slots;
    const size_t last_slot = own->last_slot;
    UNROLLED_BY_4 for (size_t row = first; row < end; row++) {
        slots[handles[row] & last_slot] = (uint32_t)row;
    }
}

/* For other memory, or another most_rows. */
static inline void refill_directory(row_directory *own, const uint64_t *handles, size_t count) {
    own->last_slot = (size_t)slots_for(own->most_rows) - 1;
    memset(own->slots, 0xff, (own->last_slot + 1) * sizeof *own->slots);
    note_rows(own, handles, 0, count);
}

/* The row that has the slot of a handle, if any. It may have another handle. */
static inline uint32_t row_in_slot(const row_directory *own, const uint64_t *handles, size_t count,
                                   uint64_t handle) {
    const uint32_t row = own->slots[handle & own->last_slot];
    return row < count && ((handles[row] ^ handle) & own->last_slot) == 0 ? row : VOLLEY_NO_ROW;
}

/* For new rows, from first up to end. */
static inline void give_handles(row_directory *own, uint64_t *handles, size_t first, size_t end) {
    if (end > own->most_rows) {
        own->most_rows = end;
        if (slots_for(end) - 1 != own->last_slot) {
            refill_directory(own, handles, first);
        }
    }
    const row_directory directory = *own; /* which no store below can change */
    uint64_t handle = own->last_handle;
    for (size_t row = first; row < end; row++) {
        do {
            handle++;
        } while (row_in_slot(&directory, handles, row, handle) != VOLLEY_NO_ROW);
        handles[row] = handle;
        directory.slots[handle & directory.last_slot] = (uint32_t)row;
    }
    own->last_handle = handle;
}

#endif
