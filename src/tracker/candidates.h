/* For many rows that move a little. The pairs of their fat bounds are the candidates, and each
 * sleeps until its rows have travelled as far as its last gap. */
#ifndef VOLLEY_TRACKER_CANDIDATES_H
#define VOLLEY_TRACKER_CANDIDATES_H

#include "tracker/find.h"
#include "tracker/loops.h"

/* Up to one row in this many is looked up singly; with more, finding all pairs is faster. */
enum { PATCHED_SHARE = 16 };

typedef struct candidate_set {
    pair_finder fat; /* the items are gaps */
    buffer listed;   /* an integer for each candidate */
    size_t age;      /* the updates since all were found; 0 if there are none */
} candidate_set;

/* Brings the candidates up to date. Statuses: those of volley_find_all_pairs. */
volley_status volley_find_candidates(candidate_set *own, const row_update *rows,
                                     const row_states *states, finder_scratch *scratch,
                                     size_t most);
/* Ages hits, and makes and matches its new list, with manifolds if it has items. Returns false if
 * memory ran out. */
bool volley_test_candidates(candidate_set *own, const row_update *rows, const row_states *states,
                            pair_list *hits);

#endif
