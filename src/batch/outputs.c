/* Fills the caller's list of pairs, and grows one on request. */
#include "batch/outputs.h"

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_GROWN_PAIRS = 1024 };

bool volley_pairs_grow(volley_pairs *pairs) {
    if (pairs == NULL || pairs->capacity > PTRDIFF_MAX / 2 / sizeof *pairs->items) {
        return false;
    }
    const size_t capacity =
        pairs->capacity > LEAST_GROWN_PAIRS / 2 ? 2 * pairs->capacity : LEAST_GROWN_PAIRS;
    volley_pair *const items = realloc(pairs->items, capacity * sizeof *items);
    if (items == NULL) {
        return false;
    }
    pairs->items = items;
    pairs->capacity = capacity;
    return true;
}

void volley_pairs_release(volley_pairs *pairs) {
    if (pairs != NULL) {
        free(pairs->items);
        pairs->items = NULL;
        pairs->capacity = pairs->count = 0;
    }
}

static bool has_room(const volley_pairs *hits) {
    return hits->count < hits->capacity && hits->items != NULL;
}

size_t volley_find_room(volley_pairs *hits) {
    const bool found =
        has_room(hits) || (hits->make_room != NULL && hits->make_room(hits) && has_room(hits));
    return found ? hits->capacity - hits->count : 0;
}

bool volley_emit_pairs(volley_pairs *hits, const volley_pair *pairs, size_t count) {
    while (count > 0) {
        const size_t fitting = smaller(count, volley_find_room(hits));
        if (fitting == 0) {
            return false;
        }
        memcpy(hits->items + hits->count, pairs, fitting * sizeof *pairs);
        hits->count += fitting;
        pairs += fitting;
        count -= fitting;
    }
    return true;
}
