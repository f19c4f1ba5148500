/* The caller's lists of rows and pairs: checking them, and filling them without overrun. */
#ifndef VOLLEY_BATCH_OUTPUTS_H
#define VOLLEY_BATCH_OUTPUTS_H

#include "volley.h"

/* Each empties the list, and returns whether it can be written to. */
static inline bool start_rows(volley_rows *hits) {
    if (hits == NULL) {
        return false;
    }
    hits->count = 0;
    return hits->items != NULL || hits->capacity == 0;
}

static inline bool start_pairs(volley_pairs *hits) {
    if (hits == NULL) {
        return false;
    }
    hits->count = 0;
    return hits->items != NULL || hits->capacity == 0;
}

/* Returns false if the row does not fit. */
static inline bool emit_row(volley_rows *hits, uint32_t row) {
    if (hits->count == hits->capacity) {
        return false;
    }
    hits->items[hits->count++] = row;
    return true;
}

/* For when another pair exists: how many fit, after asking for room if none does. */
size_t volley_find_room(volley_pairs *hits);

/* Returns false if the pair does not fit. */
static inline bool emit_pair(volley_pairs *hits, volley_pair pair) {
    if (hits->count == hits->capacity && volley_find_room(hits) == 0) {
        return false;
    }
    hits->items[hits->count++] = pair;
    return true;
}

/* Appends count pairs, asking for room as needed. Returns false if some did not fit. */
bool volley_emit_pairs(volley_pairs *hits, const volley_pair *pairs, size_t count);

#endif
