/* The public calls that search a batch for its earliest or its nearest row. */
#include "contacts/search.h"

#include "scan/scanner.h"

enum { NEAREST_ROWS = 1 << 20 };

/* The best row so far. Its key is a time or a distance, and starts as the limit. */
typedef struct search {
    search_loop *loop;
    pairing pairs; /* the rows to look at next */
    float key;
    uint32_t row;
} search;

/* Looks at up to a tile of rows, numbered as listed, or for NULL from first_row up. */
static void search_rows(search *state, const uint32_t *row_numbers, uint32_t first_row) {
    float keys[TILE_ROWS];
    state->loop(&state->pairs, keys, NULL);
    for (uint32_t i = 0; i < state->pairs.count; i++) {
        if (keys[i] <= state->key && keys[i] < INFINITY) {
            const uint32_t row = row_numbers != NULL ? row_numbers[i] : first_row + i;
            if (keys[i] < state->key || row < state->row) {
                state->key = keys[i];
                state->row = row;
            }
        }
    }
}

/* Only the best row is answered in full. */
static volley_impact result_from_tile(search *state, tile *rows) {
    volley_impact found = no_impact();
    if (state->row != VOLLEY_NO_ROW) {
        state->pairs.b = volley_tile_pick(rows, &state->row, 1);
        state->pairs.b_first = 0;
        state->pairs.count = 1;
        float keys[GROUP_ROWS];
        state->loop(&state->pairs, keys, &found);
        found.row = state->row;
    }
    return found;
}

/* A row stays invalid even if its fault is in a column that is ignored. */
static size_t keep_valid_rows(const batch_view *batch, uint32_t *rows, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        volley_shape shape;
        rows[kept] = rows[i];
        kept += volley_read_row(batch, rows[i], &shape) == VOLLEY_OK;
    }
    return kept;
}

volley_status volley_cast(const volley_shape *shape, const volley_batch *batch, unsigned options,
                          volley_impact *earliest) {
    if (earliest == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    *earliest = no_impact();
    batch_view view;
    const volley_status status =
        first_failure(view_query(shape, batch, &view), options_status(options, CAST_OPTIONS));
    if (status != VOLLEY_OK || view.count == 0) {
        return status;
    }
    batch_view rows = view;
    if (options & VOLLEY_BARE_ROWS) {
        keep_only_traits(&rows, HAS_FILTER);
    }
    scanner scan;
    volley_scanner_open(&scan, &rows);
    volley_scanner_start(&scan, shape, 0, view.count);
    search state = {current_contact_loops()->impacts,
                    pair_with_shape(shape, NULL, scan.traits, 0, 0), 1, VOLLEY_NO_ROW};
    state.pairs.options = options;
    /* Rows come in order, so none can beat a hit at time 0. */
    for (size_t count = TILE_ROWS; count == TILE_ROWS && state.key > 0;) {
        uint32_t hits[TILE_ROWS];
        count = volley_scanner_take(&scan, hits, TILE_ROWS);
        state.pairs.count = rows.given != view.given ? keep_valid_rows(&view, hits, count) : count;
        if (state.pairs.count > 0) {
            state.pairs.b = volley_tile_pick(&scan.rows, hits, state.pairs.count);
            search_rows(&state, hits, 0);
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
            search_rows(state, NULL, (uint32_t)(first_row + pairs->b_first));
        }
    }
}

volley_status volley_nearest(const volley_shape *shape, const volley_batch *batch,
                             float max_distance, volley_neighbor *nearest) {
    if (nearest == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    *nearest = as_neighbor(no_impact());
    batch_view view;
    const volley_status status =
        first_failure(view_query(shape, batch, &view), distance_status(max_distance));
    if (status != VOLLEY_OK || view.count == 0) {
        return status;
    }
    const contact_loops *const loops = current_contact_loops();
    const unsigned traits = batch_traits(&view) | shape_traits(shape);
    search state = {loops->neighbors, pair_with_shape(shape, NULL, traits, 0, 0), max_distance,
                    VOLLEY_NO_ROW};
    tile rows;
    volley_tile_open(&rows, &view);
    for (size_t first = 0, count = 0; first < view.count; first += count) {
        count = tile_span(&rows, view.count - first, NEAREST_ROWS);
        state.pairs.b = tile_range(&rows, first, count);
        search_range(&state, loops, first, count);
    }
    *nearest = as_neighbor(result_from_tile(&state, &rows));
    return VOLLEY_OK;
}
