/* The public calls that search a batch for its earliest or its nearest row. */
#include "contacts/search.h"

#include "scan/scanner.h"

enum { NEAREST_ROWS = 1 << 20 };

/* Ties go to the lowest row, in whatever order the rows come. */
size_t volley_search_rows(search *state, const uint32_t *row_numbers, uint32_t first_row) {
    float keys[TILE_ROWS];
    state->loop(&state->pairs, keys, NULL);
    size_t place = state->pairs.count;
    for (uint32_t i = 0; i < state->pairs.count; i++) {
        if (keys[i] <= state->key && keys[i] < INFINITY) {
            const uint32_t row = row_numbers != NULL ? row_numbers[i] : first_row + i;
            if (keys[i] < state->key || row < state->row) {
                state->key = keys[i];
                state->row = row;
                place = i;
            }
        }
    }
    return place;
}

volley_impact volley_search_result(const search *state, const batch_view *batch, size_t first) {
    pairing best = state->pairs;
    best.b = batch;
    best.b_first = first;
    best.count = 1;
    float keys[GROUP_ROWS];
    volley_impact found;
    state->loop(&best, keys, &found);
    found.row = state->row;
    return found;
}

static volley_impact result_from_tile(const search *state, tile *rows) {
    return state->row != VOLLEY_NO_ROW
               ? volley_search_result(state, volley_tile_pick(rows, &state->row, 1), 0)
               : no_impact();
}

volley_status volley_cast(const volley_shape *shape, const volley_batch *batch, unsigned options,
                          volley_impact *earliest) {
    if (earliest == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    *earliest = no_impact();
    query_views views;
    const volley_status status =
        first_failure(view_query(shape, batch, &views), options_status(options));
    if (status != VOLLEY_OK || views.batch.count == 0) {
        return status;
    }
    scanner scan;
    volley_scanner_open(&scan, &views.batch);
    volley_scanner_start(&scan, &views.shape, 0, views.batch.count);
    search state = {current_contact_loops()->impacts,
                    pair_with_shape(&views.shape, NULL, scan.traits, 0, TILE_ROWS), 1,
                    VOLLEY_NO_ROW};
    state.pairs.options = options;
    /* Rows come in order, so none can beat a hit at time 0. */
    while (state.pairs.count == TILE_ROWS && state.key > 0) {
        uint32_t hits[TILE_ROWS];
        state.pairs.count = volley_scanner_take(&scan, hits, TILE_ROWS);
        if (state.pairs.count > 0) {
            state.pairs.b = volley_tile_pick(&scan.rows, hits, state.pairs.count);
            volley_search_rows(&state, hits, 0);
        }
    }
    *earliest = result_from_tile(&state, &scan.rows);
    return VOLLEY_OK;
}

/* Once a near row is known, bounds rule out most of the others. */
static void search_range(search *state, const contact_loops *loops, size_t first_row,
                         size_t count) {
    pairing *const pairs = &state->pairs;
    for (pairs->b_first = 0; pairs->b_first < count; pairs->b_first += loops->lane_count) {
        pairs->count = count - pairs->b_first;
        pairs->b_first += loops->skip_far_rows(pairs, state->key);
        if (pairs->b_first < count) {
            pairs->count = smaller(count - pairs->b_first, loops->lane_count);
            volley_search_rows(state, NULL, (uint32_t)(first_row + pairs->b_first));
        }
    }
}

volley_status volley_nearest(const volley_shape *shape, const volley_batch *batch,
                             float max_distance, volley_neighbor *nearest) {
    if (nearest == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    *nearest = as_neighbor(no_impact());
    query_views views;
    const volley_status status =
        first_failure(view_query(shape, batch, &views), distance_status(max_distance));
    if (status != VOLLEY_OK || views.batch.count == 0) {
        return status;
    }
    const contact_loops *const loops = current_contact_loops();
    const unsigned traits = batch_traits(&views.batch) | shape_traits(&views.shape);
    search state = {loops->neighbors, pair_with_shape(&views.shape, NULL, traits, 0, 0),
                    max_distance, VOLLEY_NO_ROW};
    tile rows;
    volley_tile_open(&rows, &views.batch);
    for (size_t first = 0, count = 0; first < views.batch.count; first += count) {
        count = tile_span(&rows, views.batch.count - first, NEAREST_ROWS);
        state.pairs.b = tile_range(&rows, first, count);
        search_range(&state, loops, first, count);
    }
    *nearest = as_neighbor(result_from_tile(&state, &rows));
    return VOLLEY_OK;
}
