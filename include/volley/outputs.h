/* The lists and the bits that queries fill. */
#ifndef VOLLEY_OUTPUTS_H
#define VOLLEY_OUTPUTS_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* items has room for capacity entries. A query sets count, and leaves the entries past it alone.
 * VOLLEY_FULL leaves the first capacity hits; an exact fit is VOLLEY_OK. */
typedef struct volley_rows {
    uint32_t *items;
    size_t capacity, count;
} volley_rows;

typedef struct volley_pair {
    uint32_t a, b;
} volley_pair;

/* As volley_rows, for pairs. */
typedef struct volley_pairs {
    volley_pair *items;
    size_t capacity, count;
    /* Optional. Called when items is full and another pair exists: make room (use the pairs and
     * lower count, or grow items) and return true. No room made gives VOLLEY_FULL. It may run other
     * queries, but must not change the columns or the indexes that this one reads. */
    bool (*make_room)(struct volley_pairs *self);
    void *user;
} volley_pairs;

/* A ready make_room, which grows items with the C library: start with NULL items and no capacity,
 * and keep the list from frame to frame. Out of memory, it changes nothing and returns false. */
VOLLEY_API bool volley_pairs_grow(volley_pairs *pairs);
/* Frees what volley_pairs_grow allocated, and leaves the list empty and fit for use. NULL is
 * allowed. */
VOLLEY_API void volley_pairs_release(volley_pairs *pairs);
/* Sorts count pairs in place, by a then b. It does nothing with NULL. */
VOLLEY_API void volley_sort_pairs(volley_pair *pairs, size_t count);

/* Outputs named bits take this many words. Row i is bit i % 64 of word i / 64; the rest are 0. */
#define VOLLEY_WORDS(count) (((count) + 63) / 64)

#ifdef __cplusplus
}
#endif
#endif
