/* What a cast and a search for the nearest share, with an index or without. */
#ifndef VOLLEY_CONTACTS_SEARCH_H
#define VOLLEY_CONTACTS_SEARCH_H

#include "contacts/loops.h"

static inline volley_status options_status(unsigned options) {
    return options & ~(unsigned)VOLLEY_SKIP_RECEDING ? VOLLEY_BAD_ARGUMENT : VOLLEY_OK;
}

static inline volley_status distance_status(float max_distance) {
    if (isnan(max_distance)) {
        return VOLLEY_BAD_NUMBER;
    }
    return max_distance < 0 ? VOLLEY_BAD_SIZE : VOLLEY_OK;
}

static inline volley_impact no_impact(void) {
    return (volley_impact){VOLLEY_NO_ROW, INFINITY, 0, 0, 0, 0};
}

static inline volley_neighbor as_neighbor(volley_impact found) {
    return (volley_neighbor){found.row, found.time,     found.x,
                             found.y,   found.normal_x, found.normal_y};
}

/* The best row so far. Its key is a time or a distance, and starts as the limit. */
typedef struct search {
    search_loop *loop;
    pairing pairs; /* the rows to look at next */
    float key;
    uint32_t row;
} search;

/* Looks at up to a tile of rows, numbered as listed, or for NULL from first_row up. Returns the
 * place among them of a new best row, or else their count. */
size_t volley_search_rows(search *state, const uint32_t *row_numbers, uint32_t first_row);

/* The whole answer for the best row, which is row first of batch. */
volley_impact volley_search_result(const search *state, const batch_view *batch, size_t first);

#endif
