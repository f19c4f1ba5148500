/* The public calls that ask an index for the earliest or the nearest rows.
 *
 * The descent goes by bounds alone, and stops each query at a row that might be among its best. The
 * rows that a set's queries wait at are then judged together, by the loops that judge a scan's. */
#include "contacts/search.h"

#include "queries/ranking.h"
#include "queries/sets.h"

/* A query that has had this many rows judged in vain has loose bounds or many ties, and goes on a
 * whole leaf at a time. */
enum { PATIENT_ROWS = 8 };

typedef struct index_search {
    query_set set;
    descent down;
    picked_rows picked_queries, picked_rows;
    const query_loops *loops;
    search_loop *judge;
    unsigned options;
    size_t k, first; /* first is the number of the set's first query */
    float furthest;
    ranking rankings[SET_QUERIES];
    size_t judged[SET_QUERIES];
    uint32_t answered; /* with k = 1, the queries whose entry is already the whole answer */
} index_search;

static void open_search(index_search *own, const volley_index *index, query_purpose purpose,
                        unsigned traits, unsigned options, size_t k, float furthest) {
    const uint32_t backend = current_backend();
    volley_open_set(&own->set, index, purpose, traits, options);
    volley_open_picked(&own->picked_rows, &own->set.all.columns, HAS_EXTRAS);
    own->down.height_count = top_level(index) + 2;
    own->loops = volley_query_loops[backend];
    own->judge = purpose == FOR_CAST ? volley_contact_loops[backend]->impacts
                                     : volley_contact_loops[backend]->neighbors;
    own->options = options;
    own->k = k;
    own->first = 0;
    own->furthest = furthest;
}

/* Pairs of a query and a row, on their way to the lanes. The descent has applied the filter. */
typedef struct judged_pairs {
    size_t count;
    size_t queries[SET_QUERIES], offsets[SET_QUERIES];
    float keys[SET_QUERIES];
    volley_impact found[SET_QUERIES];
} judged_pairs;

static void add_pair(const index_search *own, judged_pairs *pairs, size_t query,
                     uint32_t position) {
    pairs->queries[pairs->count] = query;
    pairs->offsets[pairs->count++] = leaf_offset(&own->set.all, position);
}

static void judge_pairs(index_search *own, judged_pairs *pairs, bool in_full) {
    const shape_view *const shape = own->set.shape;
    const pairing picked = {
        shape,
        shape != NULL ? NULL : volley_pick_rows(&own->picked_queries, pairs->queries, pairs->count),
        volley_pick_rows(&own->picked_rows, pairs->offsets, pairs->count),
        0,
        pairs->count,
        own->set.traits & HAS_EXTRAS,
        own->options};
    own->judge(&picked, pairs->keys, in_full ? pairs->found : NULL);
}

static void write_answer(const ranking *best, size_t place, volley_impact answer, uint32_t row) {
    answer.row = row;
    memcpy(best->entries + place * ENTRY_SIZE, &answer, sizeof answer);
}

/* Returns whether the row is among the best so far. */
static inline bool offer_row(index_search *own, size_t query, uint32_t position, float key) {
    ranking *const best = &own->rankings[query];
    const leaves *const all = &own->set.all;
    const ranked_row found = {key, all->row_numbers[leaf_offset(all, position)], position};
    if (!ranks_before(found, best->to_beat) || key == INFINITY || found.row == VOLLEY_NO_ROW ||
        (own->options & VOLLEY_SKIP_OWN_ROW && found.row == own->first + query)) {
        return false;
    }
    if (own->k == 1) {
        best->count = 1;
        best->to_beat = found;
        own->answered &= ~(1U << query);
    } else {
        volley_rank_row(best, own->k, found);
    }
    own->down.limits[query] = key_limit(best->to_beat.key);
    return true;
}

/* Judges the row that a query waits at, and all of its leaf that come after it. */
static OUT_OF_LINE void judge_leaf(index_search *own, size_t query) {
    descent *const down = &own->down;
    const float *const bounds = down->keys[query * down->height_count];
    const uint32_t place = down->taken[query][0] % GROUP_ROWS,
                   first = down->taken[query][0] - place;
    shape_view room;
    pairing rows = pair_with_shape(query_shape(&own->set, query, &room), &own->set.all.columns,
                                   own->set.traits & HAS_EXTRAS, leaf_offset(&own->set.all, first),
                                   GROUP_ROWS);
    rows.options = own->options;
    float keys[GROUP_ROWS];
    own->judge(&rows, keys, NULL);
    for (uint32_t i = 0; i < GROUP_ROWS; i++) {
        if (keys[i] <= own->rankings[query].to_beat.key && bounds[i] >= bounds[place] &&
            bounds[i] <= down->limits[query]) {
            offer_row(own, query, first + i, keys[i]);
        }
    }
    down->next[query][0] = NO_KEY;
}

/* For k = 1 the first row is mostly the last, so it is answered in full at once. */
static void judge_waiting(index_search *own, judged_pairs *pairs) {
    const descent *const down = &own->down;
    pairs->count = 0;
    for (size_t i = 0; i < down->waiting_count; i++) {
        const uint32_t query = down->waiting[i];
        if (UNLIKELY(own->judged[query]++ > own->k + PATIENT_ROWS)) {
            judge_leaf(own, query);
        } else {
            add_pair(own, pairs, query, down->taken[query][0]);
        }
    }
    if (pairs->count == 0) {
        return;
    }
    judge_pairs(own, pairs, own->k == 1);
    for (size_t i = 0; i < pairs->count; i++) {
        const size_t query = pairs->queries[i];
        if (offer_row(own, query, down->taken[query][0], pairs->keys[i]) && own->k == 1) {
            const ranking *const best = &own->rankings[query];
            write_answer(best, 0, pairs->found[i], best->to_beat.row);
            own->answered |= 1U << query;
        }
    }
}

/* Answers the pairs in full. Each query's places are those of its ranking. */
static void answer_pairs_in_place(index_search *own, judged_pairs *pairs, const size_t *places) {
    judge_pairs(own, pairs, true);
    for (size_t i = 0; i < pairs->count; i++) {
        write_answer(&own->rankings[pairs->queries[i]], places[i], pairs->found[i],
                     own->set.all.row_numbers[pairs->offsets[i]]);
    }
    pairs->count = 0;
}

static void answer_rankings(index_search *own, judged_pairs *pairs) {
    size_t places[SET_QUERIES];
    pairs->count = 0;
    for (uint64_t left = low_bits(own->set.count) & ~own->answered; left != 0; left &= left - 1) {
        const uint32_t query = lowest_bit(left);
        ranking *const best = &own->rankings[query];
        volley_finish_ranking(best, own->k);
        for (size_t place = 0; place < best->count; place++) {
            places[pairs->count] = place;
            add_pair(own, pairs, query,
                     (own->k == 1 ? best->to_beat : ranked_at(best, place)).position);
            if (pairs->count == SET_QUERIES) {
                answer_pairs_in_place(own, pairs, places);
            }
        }
        for (size_t place = best->count; place < own->k; place++) {
            write_answer(best, place, no_impact(), VOLLEY_NO_ROW);
        }
    }
    if (pairs->count > 0) {
        answer_pairs_in_place(own, pairs, places);
    }
}

static bool is_worth_guessing(const index_search *own) {
    const query_set *const set = &own->set;
    return set->purpose == FOR_NEAREST && own->k == 1 && set->shape == NULL &&
           set->index->row_count <= FEW_INDEXED_ROWS && !(set->traits & HAS_FILTER) &&
           !(own->options & VOLLEY_SKIP_OWN_ROW);
}

/* Only the queries for which another row may be as near go on to the descent. With k = 1, it does
 * no harm that they meet their guess again. */
static void judge_guesses(index_search *own, judged_pairs *pairs) {
    descent *const down = &own->down;
    uint32_t positions[SET_QUERIES];
    float runners_up[SET_QUERIES];
    own->loops->guess_nearest(&own->set, positions, runners_up);
    for (size_t query = 0; query < own->set.count; query++) {
        down->taken[query][0] = positions[query];
    }
    judge_waiting(own, pairs);
    size_t kept = 0;
    for (size_t i = 0; i < down->waiting_count; i++) {
        const uint32_t query = down->waiting[i];
        down->waiting[kept] = query;
        kept += runners_up[query] <= down->limits[query];
    }
    down->waiting_count = kept;
}

static void search_set(index_search *own, void *entries) {
    descent *const down = &own->down;
    const float limit = key_limit(own->furthest);
    own->answered = 0;
    down->waiting_count = 0;
    for (uint32_t query = 0; query < own->set.count; query++) {
        own->rankings[query] = (ranking){(unsigned char *)entries + query * own->k * ENTRY_SIZE,
                                         0,
                                         {own->furthest, VOLLEY_NO_ROW, 0}};
        own->judged[query] = 0;
        down->limits[query] = limit;
        down->waiting[down->waiting_count] = query;
        down->waiting_count += own->set.valid >> query & 1;
    }
    judged_pairs pairs;
    if (is_worth_guessing(own)) {
        judge_guesses(own, &pairs);
    }
    own->loops->descend(&own->set, down, true);
    while (down->waiting_count > 0) {
        judge_waiting(own, &pairs);
        own->loops->descend(&own->set, down, false);
    }
    answer_rankings(own, &pairs);
}

volley_status volley_index_nearest(const volley_index *index, const volley_shape *shape,
                                   float max_distance, volley_neighbor *nearest) {
    if (nearest == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    *nearest = as_neighbor(no_impact());
    shape_view view;
    const volley_status status = index != NULL ? first_failure(volley_view_shape(shape, &view),
                                                               distance_status(max_distance))
                                               : VOLLEY_BAD_ARGUMENT;
    if (status == VOLLEY_OK && index->row_count > 0) {
        index_search own;
        open_search(&own, index, FOR_NEAREST, shape_traits(&view), 0, 1, max_distance);
        set_one_query(&own.set, own.loops, &view);
        search_set(&own, nearest);
    }
    return status;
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
            write_answer(&(ranking){.entries = out}, i, no_impact(), VOLLEY_NO_ROW);
        }
        return VOLLEY_OK;
    }
    const unsigned traits = volley_traits_in_use(&view);
    index_search own;
    open_search(&own, index, purpose, traits, options, k, furthest);
    picked_rows picked;
    volley_open_picked(&picked, &view, traits);
    volley_open_picked(&own.picked_queries, &picked.resolved, HAS_EXTRAS);
    const size_t set_size = smaller(KEY_GROUPS / own.down.height_count, SET_QUERIES);
    for (size_t done = 0; done < view.count; done += set_size) {
        own.first = first + done;
        volley_set_queries(&own.set, own.loops, &picked, done,
                           smaller(view.count - done, set_size));
        search_set(&own, (unsigned char *)out + done * k * ENTRY_SIZE);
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
