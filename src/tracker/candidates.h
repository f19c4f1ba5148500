/* The broad phase: a sorted list that has every pair of live rows whose fat bounds meet, if the
 * filter lets them. It may have others that the filter lets meet. */
#ifndef VOLLEY_TRACKER_CANDIDATES_H
#define VOLLEY_TRACKER_CANDIDATES_H

#include "tracker/tree.h"

typedef struct candidate_set {
    fat_tree tree;
    buffer pairs, found;
    size_t count, sifted_count; /* the second from when it last had no others */
    bool are_tight;             /* the bounds of each meet */
    /* There were too many, as among long slanted rows, and some that missed were dropped. So any
     * row that changes must look for its own again. */
    bool are_thinned;
    bool need_repair; /* some rows are unrepaired */
} candidate_set;

/* What an update has to test, in order. */
typedef struct offered_pairs {
    const volley_pair *pairs;
    size_t count;
    bool are_tight, are_hits;
    bool are_all; /* or else those of the changed rows */
} offered_pairs;

/* Follows the placed rows, which had pair_count pairs. If few of them changed, those ask the tree,
 * and the list is repaired when it is next needed. Statuses: VOLLEY_NO_MEMORY, VOLLEY_TOO_MANY. */
volley_status volley_find_candidates(candidate_set *own, tracked_rows *rows, size_t pair_count,
                                     const row_update *update, offered_pairs *offered);

#endif
