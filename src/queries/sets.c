/* Gathers queries and rows for a set. */
#include "queries/sets.h"

void volley_open_picked(picked_rows *own, const batch_view *source, unsigned traits) {
    own->source = source;
    own->resolved = *source;
    keep_only_traits(&own->resolved, traits);
    size_t slot = 0;
    FOR_COLUMNS (number, own->resolved.given) {
        set_column(&own->resolved, number, memset(own->items[slot++], 0, sizeof *own->items), 0);
    }
}

const batch_view *volley_pick_rows(picked_rows *own, const size_t *rows, size_t count) {
    uint32_t *to = own->items[0];
    FOR_COLUMNS (number, own->resolved.given) {
        const unsigned char *const from = own->source->columns[number].data;
        const size_t step = step_of(own->source->columns[number]);
        size_t i = 0;
        for (; i + 4 <= count; i += 4) {
            write_four_items(
                to + i, read_item(from + rows[i] * step), read_item(from + rows[i + 1] * step),
                read_item(from + rows[i + 2] * step), read_item(from + rows[i + 3] * step));
        }
        for (; i < count; i++) {
            to[i] = read_item(from + rows[i] * step);
        }
        to += SET_QUERIES;
    }
    return &own->resolved;
}

void volley_open_set(query_set *set, const volley_index *index, query_purpose purpose,
                     unsigned traits, unsigned options) {
    set->index = index;
    set->all = index->all;
    if (options & VOLLEY_BARE_ROWS) {
        set->all.traits &= HAS_FILTER;
        keep_only_traits(&set->all.columns, HAS_FILTER);
    }
    set->shape = NULL;
    set->queries = NULL;
    set->traits = traits | set->all.traits;
    set->purpose = purpose;
}

void volley_set_queries(query_set *set, const query_loops *loops, picked_rows *queries,
                        size_t first, size_t count) {
    size_t rows[SET_QUERIES];
    for (size_t i = 0; i < SET_QUERIES; i++) {
        rows[i] = first + i;
    }
    set->queries = volley_pick_rows(queries, rows, count);
    set->count = count;
    loops->bound(set);
}

static bool is_shared_zero(column own) {
    return own.stride == VOLLEY_SHARED && read_item(own.data) == 0;
}

/* What volley_one makes of a shape that query_status would refuse. */
static bool is_uninitialised(const batch_view *queries) {
    return is_shared_zero(queries->columns[COLUMN_LAYER]) &&
           is_shared_zero(queries->columns[COLUMN_MASK]);
}

volley_status volley_view_queries(const volley_index *index, const volley_batch *queries,
                                  size_t first, batch_view *view) {
    const volley_status status = volley_view_batch(queries, view);
    if (status != VOLLEY_OK || index == NULL || is_uninitialised(view)) {
        return first_failure(status, VOLLEY_BAD_ARGUMENT);
    }
    return first > VOLLEY_MAX_ROWS - view->count ? VOLLEY_TOO_MANY : VOLLEY_OK;
}
