/* The lists that a tracker shows. */
#ifndef VOLLEY_TRACKER_PAIR_LIST_H
#define VOLLEY_TRACKER_PAIR_LIST_H

#include "tracker/match.h"

/* Every array has room for capacity entries. */
typedef struct pair_list {
    volley_pair *pairs, *old_pairs, *ended;
    uint32_t *previous;
    volley_manifold *manifolds; /* NULL unless has_manifolds */
    size_t count, old_count, ended_count, capacity;
    bool has_manifolds;
    buffer memory;
} pair_list;

/* Keeps the pairs, their manifolds and the old pairs. Returns false if memory ran out. */
bool volley_grow_list(pair_list *own, const volley_allocator *allocator, size_t capacity);

/* Some pairs, in order, with what goes with each. */
typedef struct pair_patch {
    volley_pair *pairs;
    volley_manifold *manifolds;
    size_t count;
    /* Room for a place for each, twice over, and for a run for each of these and of those dropped,
     * and one more. */
    uint32_t *previous, *targets;
    struct kept_run {
        uint32_t from, to, count;
    } * runs;
} pair_patch;

/* Puts a patch in place of the pairs that are in old_pairs, whose places are listed. The list has
 * room for the result. It sets previous and ended, as volley_match_pairs does. */
void volley_patch_list(pair_list *own, const uint32_t *dropped_places, const pair_patch *patch,
                       const uint32_t *went_to);

/* For an update in which nothing changed. */
void volley_keep_list(pair_list *own);

#endif
