/* The public calls that ask an index for the earliest or the nearest rows. */
#include "index/queries/search.h"

static void open_search(index_search *search, const volley_index *index, query_purpose purpose,
                        unsigned traits, unsigned options, size_t k, float furthest) {
    const uint32_t backend = current_backend();
    volley_open_set(&search->set, index, purpose, traits, options);
    search->down.top = top_level(index) + 1;
    search->loops = volley_query_loops[backend];
    search->answer = volley_narrow_loops[backend]->answer;
    search->options = options;
    search->down.k = k;
    search->down.first_own_row = VOLLEY_MAX_ROWS;
    search->furthest = furthest;
}

volley_status volley_index_nearest(const volley_index *index, const volley_shape *shape,
                                   float max_distance, volley_neighbor *nearest) {
    if (nearest == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    *nearest = as_neighbor(no_impact());
    const volley_status status =
        index != NULL ? first_failure(query_status(shape), distance_status(max_distance))
                      : VOLLEY_BAD_ARGUMENT;
    if (status == VOLLEY_OK && index->row_count > 0) {
        index_search search;
        open_search(&search, index, FOR_NEAREST, shape_traits(shape), 0, 1, max_distance);
        set_one_query(&search.set, search.loops, shape);
        volley_search_set(&search, nearest);
    }
    return status;
}

KERNEL void search_by_sets(const volley_index *index, batch_view *view, size_t first,
                           query_purpose purpose, unsigned options, size_t k, float furthest,
                           void *out) {
    const unsigned traits = volley_traits_in_use(view);
    index_search search;
    open_search(&search, index, purpose, traits, options, k, furthest);
    picked_queries picked;
    keep_only_traits(view, traits);
    const size_t set_size = smaller(KEY_GROUPS / (search.down.top + 1), SET_QUERIES);
    for (size_t done = 0; done < view->count; done += set_size) {
        if (options & VOLLEY_SKIP_OWN_ROW) {
            search.down.first_own_row = (uint32_t)(first + done);
        }
        volley_set_queries(&search.set, search.loops, view, done,
                           smaller(view->count - done, set_size), &picked);
        volley_search_set(&search, (unsigned char *)out + done * k * ENTRY_SIZE);
    }
}

/* status is that of the arguments that only the caller has. */
static volley_status search_many(const volley_index *index, const volley_batch *queries,
                                 size_t first, query_purpose purpose, unsigned options, size_t k,
                                 float furthest, volley_status status, void *out) {
    batch_view view;
    status = first_failure(volley_view_queries(index, queries, first, &view), status);
    if (status != VOLLEY_OK) {
        return status;
    }
    if (k == 0 || (view.count > 0 && (out == NULL || k > PTRDIFF_MAX / ENTRY_SIZE / view.count))) {
        return VOLLEY_BAD_ARGUMENT;
    }
    if (index->row_count == 0 || view.count == 0) {
        for (size_t i = 0; i < view.count * k; i++) {
            write_no_answer(&(ranking){.entries = out}, i);
        }
        return VOLLEY_OK;
    }
    if (purpose != FOR_NEAREST || k > 1 ||
        !volley_search_few(index, &view, first, options, furthest, out)) {
        search_by_sets(index, &view, first, purpose, options, k, furthest, out);
    }
    return VOLLEY_OK;
}

volley_status volley_index_cast(const volley_index *index, const volley_batch *queries,
                                unsigned options, volley_impact *earliest) {
    return search_many(index, queries, 0, FOR_CAST, options, 1, 1,
                       options_status(options, CAST_OPTIONS), earliest);
}

volley_status volley_index_cast_many(const volley_index *index, const volley_batch *queries,
                                     size_t first, unsigned options, size_t k,
                                     volley_impact *earliest) {
    return search_many(index, queries, first, FOR_CAST, options, k, 1,
                       options_status(options, CAST_OPTIONS | MANY_QUERY_OPTIONS), earliest);
}

volley_status volley_index_nearest_many(const volley_index *index, const volley_batch *queries,
                                        size_t first, unsigned options, size_t k,
                                        float max_distance, volley_neighbor *nearest) {
    const volley_status status =
        first_failure(options_status(options, MANY_QUERY_OPTIONS), distance_status(max_distance));
    return search_many(index, queries, first, FOR_NEAREST, options, k, max_distance, status,
                       nearest);
}
