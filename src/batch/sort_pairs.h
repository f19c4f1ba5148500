/* The order of pairs: by a, and then by b. */
#ifndef VOLLEY_BATCH_SORT_PAIRS_H
#define VOLLEY_BATCH_SORT_PAIRS_H

#include "base/bits.h"
#include "volley.h"

static inline uint64_t pair_key(volley_pair pair) { return (uint64_t)pair.a << 32 | pair.b; }

/* For a few. */
static inline void sort_by_insertion(volley_pair *pairs, size_t count) {
    for (size_t i = 1; i < count; i++) {
        const volley_pair moving = pairs[i];
        size_t place = i;
        for (; place > 0 && pair_key(pairs[place - 1]) > pair_key(moving); place--) {
            pairs[place] = pairs[place - 1];
        }
        pairs[place] = moving;
    }
}

#endif
