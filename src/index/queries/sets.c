/* Gathers the queries of a set. */
#include "index/queries/sets.h"

void volley_open_set(query_set *set, const volley_index *index, query_purpose purpose,
                     unsigned traits, unsigned options) {
    set->index = index;
    set->all = &index->all;
    if (options & VOLLEY_BARE_ROWS) {
        set->edited = index->all;
        set->edited.traits &= HAS_FILTER;
        set->edited.frame = (drift){0, 0}; /* in any frame, bounds hold the rows where they start */
        keep_only_traits(&set->edited.columns, HAS_FILTER);
        set->all = &set->edited;
    }
    set->shape = NULL;
    set->queries = NULL;
    set->traits = traits | set->all->traits;
    set->purpose = purpose;
}

void volley_set_queries(query_set *set, const batch_view *queries, size_t first, size_t count,
                        picked_queries *picked) {
    size_t rows[SET_QUERIES];
    for (size_t i = 0; i < SET_QUERIES; i++) {
        rows[i] = first + i;
    }
    volley_pick_rows(queries, rows, count,
                     &(column_space){picked->items, SET_QUERIES, queries->given},
                     &picked->resolved);
    set->queries = &picked->resolved;
    set->count = count;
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
    const volley_status status = view_whole_batch(queries, view);
    if (status != VOLLEY_OK || index == NULL || is_uninitialised(view)) {
        return first_failure(status, VOLLEY_BAD_ARGUMENT);
    }
    return first > VOLLEY_MAX_ROWS - view->count ? VOLLEY_TOO_MANY : VOLLEY_OK;
}
