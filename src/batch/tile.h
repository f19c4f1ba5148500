/* Resolves a caller's columns into the one layout that the loops know, so that no kernel has to
 * think about strides, absent columns, listed rows or tails. */
#ifndef VOLLEY_BATCH_TILE_H
#define VOLLEY_BATCH_TILE_H

#include "batch/pick.h"

#include <stdalign.h>

/* Mixed kinds have more columns than any one, and so get half as many rows. */
enum { TILE_ROWS = 128, TILE_COLUMNS = 13 };

/* Lives on the stack. Each call below ends the life of the view that the last one returned. */
typedef struct tile {
    alignas(64) uint32_t storage[TILE_COLUMNS * TILE_ROWS];
    batch_view resolved;
    const batch_view *source;
    size_t capacity; /* in rows */
    bool strided;
} tile;

/* For a batch with at least one row, which must outlive the tile. */
void volley_tile_open(tile *window, const batch_view *source);

/* How many of the remaining rows the next range can take, up to most: whole words, or the tail. */
static inline size_t tile_span(const tile *window, size_t remaining, size_t most) {
    const size_t count =
        smaller(remaining, window->strided ? smaller(most, window->capacity) : most);
    return count < WORD_ROWS ? count : count - count % WORD_ROWS;
}

/* Rows from first on, as rows from 0 on. Plain columns are borrowed, not copied; those that are not
 * wanted hold no meaning. */
const batch_view *volley_tile_columns(tile *window, size_t first, size_t count, uint32_t wanted);

static inline const batch_view *tile_range(tile *window, size_t first, size_t count) {
    return volley_tile_columns(window, first, count, ALL_COLUMNS);
}

/* Listed rows, up to the capacity. */
static inline const batch_view *tile_pick(tile *window, const size_t *rows, size_t count) {
    const column_space space = {window->storage, window->capacity, window->source->given};
    volley_pick_rows(window->source, rows, count, &space, &window->resolved);
    return &window->resolved;
}

#endif
