/* Fills the caller's list of pairs. */
#include "batch/outputs.h"

#include "base/bits.h"

#include <string.h>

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
