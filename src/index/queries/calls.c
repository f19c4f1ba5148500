/* The public calls that ask an index for the earliest or the nearest rows. */
#include "index/queries/search.h"

/* What a call asks of each query. */
typedef struct search_request {
    query_purpose purpose;
    unsigned options;
    size_t k;
    float furthest;
} search_request;

KERNEL void open_search(index_search *search, const volley_index *index,
                        const search_request *asked, unsigned traits) {
    const uint32_t backend = current_backend();
    volley_open_set(&search->set, index, asked->purpose, traits, asked->options);
    const leaves *const all = search->set.all;
    /* One more than k copies are enough, since one may be the query's own row. */
    const bool by_copies =
        all->has_copies && asked->k < index->row_count &&
        (asked->purpose == FOR_NEAREST || !(all->traits & (HAS_MOTION | HAS_TURN)));
    search->terms.most_copies = by_copies ? (uint32_t)leaf_count_of(asked->k + 1) : 0;
    search->terms.top = top_level(index) + 1;
    search->terms.k = asked->k;
    search->loops = volley_query_loops[backend];
    search->answer = volley_narrow_loops[backend]->answer;
    search->options = asked->options;
    search->furthest = asked->furthest < MOST_KEY ? asked->furthest : MOST_KEY;
}

/* For a valid shape. */
static OUT_OF_LINE void search_for_shape(const volley_index *index, const volley_shape *shape,
                                         size_t number, const search_request *asked, void *out) {
    index_search search;
    open_search(&search, index, asked, shape_traits(shape));
    set_one_query(&search.set, shape);
    start_ranking(&search, 0, number, out);
    volley_search_set(&search);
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
        search_for_shape(index, shape, 0, &(search_request){FOR_NEAREST, 0, 1, max_distance},
                         nearest);
    }
    return status;
}

static OUT_OF_LINE void search_by_sets(const volley_index *index, batch_view *queries, size_t first,
                                       const search_request *asked, unsigned char *out) {
    keep_only_traits(queries, volley_traits_in_use(queries));
    index_search search;
    open_search(&search, index, asked, batch_traits(queries));
    picked_queries picked;
    const size_t set_size = smaller(KEY_GROUPS / (search.terms.top + 1), SET_QUERIES);
    for (size_t done = 0; done < queries->count; done += set_size) {
        const size_t count = smaller(queries->count - done, set_size);
        volley_set_queries(&search.set, queries, done, count, &picked);
        for (size_t i = 0; i < count; i++) {
            start_ranking(&search, i, first + done + i, out + (done + i) * asked->k * ENTRY_SIZE);
        }
        volley_search_set(&search);
    }
}

/* status is that of the arguments that only the caller has. */
static volley_status search_many(const volley_index *index, const volley_batch *queries,
                                 size_t first, const search_request *asked, volley_status status,
                                 void *out) {
    const size_t k = asked->k;
    batch_view view;
    status = first_failure(volley_view_queries(index, queries, first, &view), status);
    if (status != VOLLEY_OK) {
        return status;
    }
    if (k == 0 || (view.count > 0 && (out == NULL || k > PTRDIFF_MAX / ENTRY_SIZE / view.count))) {
        return VOLLEY_BAD_ARGUMENT;
    }
    volley_shape only;
    if (index->row_count == 0 || view.count == 0 ||
        (view.count == 1 && volley_read_row(&view, 0, &only) != VOLLEY_OK)) {
        for (size_t i = 0; i < view.count * k; i++) {
            write_no_answer(&(ranking){.entries = out}, i);
        }
    } else if (view.count == 1) {
        search_for_shape(index, &only, first, asked, out);
    } else if (asked->purpose != FOR_NEAREST || k > 1 ||
               !volley_search_few(index, &view, first, asked->options, asked->furthest, out)) {
        search_by_sets(index, &view, first, asked, out);
    }
    return VOLLEY_OK;
}

volley_status volley_index_cast(const volley_index *index, const volley_batch *queries,
                                unsigned options, volley_impact *earliest) {
    return search_many(index, queries, 0, &(search_request){FOR_CAST, options, 1, 1},
                       options_status(options, CAST_OPTIONS), earliest);
}

volley_status volley_index_cast_many(const volley_index *index, const volley_batch *queries,
                                     size_t first, unsigned options, size_t k,
                                     volley_impact *earliest) {
    return search_many(index, queries, first, &(search_request){FOR_CAST, options, k, 1},
                       options_status(options, CAST_OPTIONS | MANY_QUERY_OPTIONS), earliest);
}

volley_status volley_index_nearest_many(const volley_index *index, const volley_batch *queries,
                                        size_t first, unsigned options, size_t k,
                                        float max_distance, volley_neighbor *nearest) {
    const volley_status status =
        first_failure(options_status(options, MANY_QUERY_OPTIONS), distance_status(max_distance));
    return search_many(index, queries, first,
                       &(search_request){FOR_NEAREST, options, k, max_distance}, status, nearest);
}
