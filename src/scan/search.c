/* The public calls that search a batch for its earliest or its nearest row. */
#include "scan/search.h"

#include "scan/scanner.h"

enum { NEAREST_ROWS = 1 << 20 };

/* The best row so far. Its key is a time or a distance, and starts as the limit. */
typedef struct search {
    answer_loop *answer;
    question by_key, in_full;
    pairing pairs; /* the rows to look at next */
    float key;
    size_t row;
} search;

/* Looks at up to a tile of rows. Those that are not listed are numbered from first_row up. */
static void search_rows(search *state, size_t first_row) {
    float keys[TILE_ROWS];
    state->answer(&state->pairs, state->by_key, keys, NULL);
    for (size_t i = 0; i < state->pairs.count; i++) {
        if (keys[i] <= state->key && keys[i] < INFINITY) {
            const size_t row = state->pairs.b.rows != NULL ? state->pairs.b.rows[i] : first_row + i;
            if (keys[i] < state->key || row < state->row) {
                state->key = keys[i];
                state->row = row;
            }
        }
    }
}

/* Only the best row is answered in full. */
static volley_impact answer_best_row(search *state, const batch_view *view) {
    volley_impact found = no_impact();
    if (state->row != VOLLEY_NO_ROW) {
        float keys[GROUP_ROWS];
        state->pairs.b = listed_rows(view, &state->row);
        state->pairs.count = 1;
        state->answer(&state->pairs, state->in_full, keys, &found);
        found.row = (uint32_t)state->row;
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
    size_t listed[TILE_ROWS];
    search state = {
        current_narrow_loops()->answer,
        ASK_TIME,
        ASK_IMPACT,
        {one_shape(shape), listed_rows(&rows, listed), 0, scan.traits & HAS_EXTRAS, options},
        1,
        VOLLEY_NO_ROW};
    /* Rows come in order, so none can beat a hit at time 0. */
    for (size_t count = TILE_ROWS; count == TILE_ROWS && state.key > 0;) {
        uint32_t hits[TILE_ROWS];
        count = volley_scanner_take(&scan, hits, TILE_ROWS);
        state.pairs.count = rows.given != view.given ? keep_valid_rows(&view, hits, count) : count;
        for (size_t i = 0; i < state.pairs.count; i++) {
            listed[i] = hits[i];
        }
        search_rows(&state, 0);
    }
    *earliest = answer_best_row(&state, &rows);
    return VOLLEY_OK;
}

/* Once a near row is known, bounds rule out most of the others. */
static void search_range(search *state, const scan_loops *loops, const batch_view *rows,
                         size_t first_row, size_t count) {
    for (size_t row = 0; row < count; row += loops->narrow_lanes) {
        row += loops->skip_far_rows(state->pairs.a.shape, rows, row, count - row, state->key);
        if (row < count) {
            state->pairs.b = rows_from(rows, row);
            state->pairs.count = smaller(count - row, loops->narrow_lanes);
            search_rows(state, first_row + row);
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
    settle_kind(&view);
    const scan_loops *const loops = volley_scan_loops[current_backend()];
    const unsigned traits = batch_traits(&view) | shape_traits(shape);
    search state = {current_narrow_loops()->answer,
                    ASK_DISTANCE,
                    ASK_NEIGHBOR,
                    {.a = one_shape(shape), .traits = traits},
                    max_distance,
                    VOLLEY_NO_ROW};
    tile rows;
    volley_tile_open(&rows, &view);
    for (size_t first = 0, count = 0; first < view.count; first += count) {
        count = tile_span(&rows, view.count - first, NEAREST_ROWS);
        search_range(&state, loops, tile_range(&rows, first, count), first, count);
    }
    *nearest = as_neighbor(answer_best_row(&state, &view));
    return VOLLEY_OK;
}
