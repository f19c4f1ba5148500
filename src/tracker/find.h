/* The pairs that hit among some rows, kept by an index of them. It serves the caller's rows, and
 * also their fat bounds. */
#ifndef VOLLEY_TRACKER_FIND_H
#define VOLLEY_TRACKER_FIND_H

#include "tracker/pair_list.h"
#include "tracker/refit.h"

typedef struct pair_finder {
    fitted_index fitted;
    pair_list list;
} pair_finder;

typedef struct finder_scratch {
    buffer tallies; /* two integers for each row that there has been */
    buffer found;   /* the pairs of the rows that changed */
    size_t found_count;
} finder_scratch;

/* For the rows of each update. Returns false if memory ran out. */
bool volley_grow_scratch(finder_scratch *own, const row_update *rows);

/* Each ages the list, and makes and matches the new one, without its items. One starts afresh, and
 * the other looks only at the rows that changed.
 * Statuses: VOLLEY_NO_MEMORY; VOLLEY_TOO_MANY for more than most pairs. */
volley_status volley_find_all_pairs(pair_finder *own, const row_update *rows,
                                    finder_scratch *scratch, size_t most);
volley_status volley_find_changed_pairs(pair_finder *own, const row_update *rows,
                                        finder_scratch *scratch, size_t most);

static inline void release_finder(const pair_finder *own, const volley_allocator *allocator) {
    volley_release_fitted_index(&own->fitted, allocator);
    release_buffer(&own->list.memory, allocator);
}

#endif
