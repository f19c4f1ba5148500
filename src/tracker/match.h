/* Tells how two sorted lists of pairs correspond. */
#ifndef VOLLEY_TRACKER_MATCH_H
#define VOLLEY_TRACKER_MATCH_H

#include "tracker/sorted_pairs.h"

typedef struct pair_matching {
    const volley_pair *pairs, *old_pairs;
    size_t count, old_count;
    const uint32_t *went_to; /* each old row's number now, or NULL if none has another */
    uint32_t *previous;      /* gets a place in the old list for each pair */
    volley_pair *ended;      /* has room for the old list */
} pair_matching;

/* Returns how many ended. */
size_t volley_match_pairs(const pair_matching *lists, const volley_workers *workers);

#endif
