/* The descent goes by bounds alone, and stops each query at a row that might be among its best. The
 * rows that a set's queries wait at are then tested together, by the narrow phase, as a scan's are.
 */
#include "index/queries/search.h"

/* A query that has had this many rows tested in vain has loose bounds or many ties, and goes on a
 * leaf at a time. After that many leaves it goes a block at a time, and so costs what a scan does.
 */
enum { PATIENT_ROWS = 8, PATIENT_LEAVES = 16 };

static question question_of(const index_search *search, bool in_full) {
    if (search->set.purpose == FOR_CAST) {
        return in_full ? ASK_IMPACT : ASK_TIME;
    }
    return in_full ? ASK_NEIGHBOR : ASK_DISTANCE;
}

void volley_test_pending(index_search *search, pending_pairs *pairs, bool in_full) {
    const query_set *const set = &search->set;
    const pairing listed = {set->shape != NULL ? one_shape(set->shape)
                                               : listed_rows(set->queries, pairs->queries),
                            listed_rows(&set->all.columns, pairs->offsets), pairs->count,
                            set->traits & HAS_EXTRAS, search->options};
    search->answer(&listed, question_of(search, in_full), pairs->keys, pairs->found);
}

/* Returns whether the row is among the best so far. */
static inline bool offer_row(index_search *search, size_t query, uint32_t position, float key) {
    ranking *const best = &search->rankings[query];
    const leaves *const all = &search->set.all;
    const ranked_row found = {key, all->row_numbers[leaf_offset(all, position)], position};
    if (!ranks_before(found, best->to_beat) || key == INFINITY || found.row == VOLLEY_NO_ROW ||
        found.row == search->down.first_own_row + query ||
        lost_its_geometry(all, leaf_offset(all, position))) {
        return false;
    }
    if (search->down.k == 1) {
        best->count = 1;
        best->to_beat = found;
        search->answered &= ~(1U << query);
    } else {
        volley_rank_row(best, search->down.k, found);
    }
    search->down.stacks[query].limit = key_limit(best->to_beat.key);
    return true;
}

/* Offers the rows of a leaf whose bits are set. */
static void test_leaf(index_search *search, size_t query, pairing *rows, uint32_t leaf,
                      uint32_t wanted) {
    float keys[GROUP_ROWS];
    rows->b.first = leaf * search->set.all.stride;
    search->answer(rows, question_of(search, false), keys, NULL);
    for (uint32_t i = 0; i < GROUP_ROWS; i++) {
        if (keys[i] <= search->rankings[query].to_beat.key && (wanted >> i & 1)) {
            offer_row(search, query, leaf * GROUP_ROWS + i, keys[i]);
        }
    }
}

/* Tests the row that a query waits at, and all that come after it in its leaf or its block. */
static OUT_OF_LINE void test_onward(index_search *search, size_t query, bool whole_block) {
    query_stack *const way = &search->down.stacks[query];
    volley_shape room;
    pairing rows = {one_shape(query_shape(&search->set, query, &room)),
                    rows_from(&search->set.all.columns, 0), GROUP_ROWS,
                    search->set.traits & HAS_EXTRAS, search->options};
    const float *const row_keys = way->keys[0], taken = row_keys[way->taken[0] % GROUP_ROWS];
    uint32_t later = 0;
    for (uint32_t i = 0; i < GROUP_ROWS; i++) {
        later |= (uint32_t)(row_keys[i] >= taken && row_keys[i] <= way->limit) << i;
    }
    test_leaf(search, query, &rows, way->taken[1], later);
    way->next[0] = NO_KEY;
    if (whole_block) {
        rows.traits = search->set.traits; /* the descent has not filtered these */
        for (uint32_t i = 0; i < GROUP_ROWS; i++) {
            if (way->keys[1][i] >= way->next[1] && way->keys[1][i] <= way->limit) {
                test_leaf(search, query, &rows, way->taken[2] * GROUP_ROWS + i, UINT32_MAX);
            }
        }
        way->next[1] = NO_KEY;
    }
}

/* For k = 1 the first row is mostly the last, so it is answered in full at once. */
static void test_waiting_rows(index_search *search, pending_pairs *pairs) {
    const descent *const down = &search->down;
    pairs->count = 0;
    for (size_t i = 0; i < down->waiting_count; i++) {
        const uint32_t query = down->waiting[i]->query;
        const size_t tested = search->tested[query]++;
        if (UNLIKELY(tested > down->k + PATIENT_ROWS)) {
            test_onward(search, query, tested > down->k + PATIENT_ROWS + PATIENT_LEAVES);
        } else {
            add_pair(search, pairs, query, down->stacks[query].taken[0]);
        }
    }
    if (pairs->count == 0) {
        return;
    }
    volley_test_pending(search, pairs, search->down.k == 1);
    for (size_t i = 0; i < pairs->count; i++) {
        const size_t query = pairs->queries[i];
        if (offer_row(search, query, down->stacks[query].taken[0], pairs->keys[i]) &&
            search->down.k == 1) {
            const ranking *const best = &search->rankings[query];
            write_answer(best, 0, &pairs->found[i], best->to_beat.row);
            search->answered |= 1U << query;
        }
    }
}

/* Answers the pairs in full. Each query's places are those of its ranking. */
static void answer_pairs_in_place(index_search *search, pending_pairs *pairs,
                                  const size_t *places) {
    const size_t count = pairs->count;
    volley_test_pending(search, pairs, true);
    for (size_t i = 0; i < count; i++) {
        write_answer(&search->rankings[pairs->queries[i]], places[i], &pairs->found[i],
                     search->set.all.row_numbers[pairs->offsets[i]]);
    }
    pairs->count = 0;
}

static void add_ranking(index_search *search, pending_pairs *pairs, size_t *places, size_t query) {
    ranking *const best = &search->rankings[query];
    volley_finish_ranking(best, search->down.k);
    for (size_t place = 0; place < best->count; place++) {
        places[pairs->count] = place;
        add_pair(search, pairs, query,
                 (search->down.k == 1 ? best->to_beat : ranked_at(best, place)).position);
        if (pairs->count == SET_QUERIES) {
            answer_pairs_in_place(search, pairs, places);
        }
    }
}

static void answer_rankings(index_search *search, pending_pairs *pairs) {
    size_t places[SET_QUERIES];
    pairs->count = 0;
    for (size_t query = 0; query < search->set.count; query++) {
        ranking *const best = &search->rankings[query];
        if (!(search->answered >> query & 1)) {
            add_ranking(search, pairs, places, query);
        }
        for (size_t place = best->count; place < search->down.k; place++) {
            write_no_answer(best, place);
        }
    }
    if (pairs->count > 0) {
        answer_pairs_in_place(search, pairs, places);
    }
}

void volley_search_set(index_search *search, void *entries) {
    descent *const down = &search->down;
    const float limit = key_limit(search->furthest);
    search->answered = 0;
    down->waiting_count = 0;
    for (uint32_t query = 0; query < search->set.count; query++) {
        search->rankings[query] = (ranking){(unsigned char *)entries + query * down->k * ENTRY_SIZE,
                                            0,
                                            {search->furthest, VOLLEY_NO_ROW, 0}};
        search->tested[query] = 0;
        query_stack *const way = &down->stacks[query];
        way->limit = limit;
        way->query = query;
        way->keys = &down->keys[query * (down->top + 1)];
        down->waiting[down->waiting_count] = way;
        down->waiting_count += search->set.valid >> query & 1;
    }
    volley_try_candidates(search);
    pending_pairs pairs;
    for (descent_step step = START_DESCENT; down->waiting_count > 0; step = GO_ON_DESCENDING) {
        search->loops->descend(&search->set, down, step);
        test_waiting_rows(search, &pairs);
    }
    answer_rankings(search, &pairs);
}
