/* Resolves a caller's columns into the one layout that the loops know, so that no kernel has to
 * think about strides, absent columns, listed rows or tails. */
#ifndef VOLLEY_BATCH_TILE_H
#define VOLLEY_BATCH_TILE_H

#include "batch/view.h"

#include <stdalign.h>

enum { TILE_ROWS = 128 };

/* Lives on the stack. Each call below ends the life of the batch that the last one returned. */
typedef struct tile {
    alignas(64) uint32_t storage[MOST_COLUMNS][TILE_ROWS];
    batch_view resolved;
    struct feed {
        const unsigned char *data;
        size_t step, number;
    } feeds[MOST_COLUMNS]; /* the columns that vary from row to row; feed i fills storage[i] */
    size_t feed_count, row_count;
    bool strided;
} tile;

/* For a batch with at least one row. */
void volley_tile_open(tile *own, const batch_view *source);

/* How many of the remaining rows the next range can take, up to most: whole words, or the tail. */
static inline size_t tile_span(const tile *own, size_t remaining, size_t most) {
    const size_t count = smaller(remaining, own->strided ? smaller(most, TILE_ROWS) : most);
    return count < WORD_ROWS ? count : count - count % WORD_ROWS;
}

/* Rows from first on, as rows from 0 on. Plain columns are borrowed, not copied; those that are not
 * wanted hold no meaning. */
const batch_view *volley_tile_columns(tile *own, size_t first, size_t count, uint32_t wanted);

static inline const batch_view *tile_range(tile *own, size_t first, size_t count) {
    return volley_tile_columns(own, first, count, ALL_COLUMNS);
}

/* Up to TILE_ROWS listed rows. */
const batch_view *volley_tile_pick(tile *own, const uint32_t *rows, size_t count);

/* The same for both sides of listed pairs. */
void volley_tile_pick_pairs(tile *a, tile *b, const volley_pair *pairs, size_t count);

#endif
