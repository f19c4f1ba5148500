/* What a cast and a search for the nearest share, with an index or without. */
#ifndef VOLLEY_SCAN_SEARCH_H
#define VOLLEY_SCAN_SEARCH_H

#include "narrow/loops.h"

enum {
    CAST_OPTIONS = VOLLEY_SKIP_RECEDING | VOLLEY_SKIP_INSIDE | VOLLEY_BARE_ROWS,
    MANY_QUERY_OPTIONS = VOLLEY_SKIP_OWN_ROW | VOLLEY_BARE_ROWS
};

static inline volley_status options_status(unsigned options, unsigned allowed) {
    return options & ~allowed ? VOLLEY_BAD_ARGUMENT : VOLLEY_OK;
}

static inline volley_status distance_status(float max_distance) {
    if (isnan(max_distance)) {
        return VOLLEY_BAD_NUMBER;
    }
    return max_distance < 0 ? VOLLEY_BAD_SIZE : VOLLEY_OK;
}

static inline volley_neighbor as_neighbor(volley_impact found) {
    return (volley_neighbor){found.row, found.time,     found.x,
                             found.y,   found.normal_x, found.normal_y};
}

#endif
