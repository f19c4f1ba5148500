/* What a cast and a search for the nearest share, with an index or without. */
#ifndef VOLLEY_SEARCH_H
#define VOLLEY_SEARCH_H

#include "columns.h"

#include <math.h>

static inline volley_status options_status(unsigned options) {
    return options & ~(unsigned)VOLLEY_SKIP_RECEDING ? VOLLEY_BAD_ARGUMENT : VOLLEY_OK;
}

static inline volley_status distance_status(float max_distance) {
    if (isnan(max_distance)) {
        return VOLLEY_BAD_NUMBER;
    }
    return max_distance < 0 ? VOLLEY_BAD_SIZE : VOLLEY_OK;
}

/* one is a valid shape as a batch. It looks no further than limit, in time or in distance. */
static inline search start_search(const volley_batch *one, unsigned traits, unsigned options,
                                  float limit) {
    return (search){one, traits, options, {VOLLEY_NO_ROW, limit, 0, 0, 0, 0}, INFINITY};
}

static inline volley_impact no_impact(void) {
    return (volley_impact){VOLLEY_NO_ROW, INFINITY, 0, 0, 0, 0};
}

static inline volley_impact found_by(const search *state) {
    volley_impact found = state->best;
    found.time = state->time_found;
    return found;
}

static inline volley_neighbor as_neighbor(volley_impact found) {
    return (volley_neighbor){found.row, found.time,     found.x,
                             found.y,   found.normal_x, found.normal_y};
}

#endif
