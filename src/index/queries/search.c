/* The descent goes by bounds alone, and stops each query at a row that might be among its best. The
 * rows that a set's queries wait at are then judged together, by the loops that judge a scan's. */
#include "index/queries/search.h"

/* A query that has had this many rows judged in vain has loose bounds or many ties, and goes on a
 * leaf at a time. After that many leaves it goes a block at a time, and so costs what a scan does.
 */
enum { PATIENT_ROWS = 8, PATIENT_LEAVES = 16 };

static question question_of(const index_search *own, bool in_full) {
    if (own->set.purpose == FOR_CAST) {
        return in_full ? ASK_IMPACT : ASK_TIME;
    }
    return in_full ? ASK_NEIGHBOR : ASK_DISTANCE;
}

void volley_judge_pairs(index_search *own, judged_pairs *pairs, bool in_full) {
    const query_set *const set = &own->set;
    const pairing listed = {set->shape != NULL ? one_shape(set->shape)
                                               : listed_rows(set->queries, pairs->queries),
                            listed_rows(&set->all.columns, pairs->offsets), pairs->count,
                            set->traits & HAS_EXTRAS, own->options};
    own->answer(&listed, question_of(own, in_full), pairs->keys, pairs->found);
}

/* Returns whether the row is among the best so far. */
static inline bool offer_row(index_search *own, size_t query, uint32_t position, float key) {
    ranking *const best = &own->rankings[query];
    const leaves *const all = &own->set.all;
    const ranked_row found = {key, all->row_numbers[leaf_offset(all, position)], position};
    if (!ranks_before(found, best->to_beat) || key == INFINITY || found.row == VOLLEY_NO_ROW ||
        found.row == own->down.first_own_row + query ||
        lost_its_geometry(all, leaf_offset(all, position))) {
        return false;
    }
    if (own->down.k == 1) {
        best->count = 1;
        best->to_beat = found;
        own->answered &= ~(1U << query);
    } else {
        volley_rank_row(best, own->down.k, found);
    }
    own->down.trails[query].limit = key_limit(best->to_beat.key);
    return true;
}

/* Offers the rows of a leaf whose bits are set. */
static void judge_leaf(index_search *own, size_t query, pairing *rows, uint32_t leaf,
                       uint32_t wanted) {
    float keys[GROUP_ROWS];
    rows->b.first = leaf * own->set.all.stride;
    own->answer(rows, question_of(own, false), keys, NULL);
    for (uint32_t i = 0; i < GROUP_ROWS; i++) {
        if (keys[i] <= own->rankings[query].to_beat.key && (wanted >> i & 1)) {
            offer_row(own, query, leaf * GROUP_ROWS + i, keys[i]);
        }
    }
}

/* Judges the row that a query waits at, and all that come after it in its leaf or its block. */
static OUT_OF_LINE void judge_onward(index_search *own, size_t query, bool whole_block) {
    trail *const way = &own->down.trails[query];
    volley_shape room;
    pairing rows = {one_shape(query_shape(&own->set, query, &room)),
                    rows_from(&own->set.all.columns, 0), GROUP_ROWS, own->set.traits & HAS_EXTRAS,
                    own->options};
    const float *const row_keys = way->keys[0], taken = row_keys[way->taken[0] % GROUP_ROWS];
    uint32_t later = 0;
    for (uint32_t i = 0; i < GROUP_ROWS; i++) {
        later |= (uint32_t)(row_keys[i] >= taken && row_keys[i] <= way->limit) << i;
    }
    judge_leaf(own, query, &rows, way->taken[1], later);
    way->next[0] = NO_KEY;
    if (whole_block) {
        rows.traits = own->set.traits; /* the descent has not filtered these */
        for (uint32_t i = 0; i < GROUP_ROWS; i++) {
            if (way->keys[1][i] >= way->next[1] && way->keys[1][i] <= way->limit) {
                judge_leaf(own, query, &rows, way->taken[2] * GROUP_ROWS + i, UINT32_MAX);
            }
        }
        way->next[1] = NO_KEY;
    }
}

/* For k = 1 the first row is mostly the last, so it is answered in full at once. */
static void judge_waiting(index_search *own, judged_pairs *pairs) {
    const descent *const down = &own->down;
    pairs->count = 0;
    for (size_t i = 0; i < down->waiting_count; i++) {
        const uint32_t query = down->waiting[i]->query;
        const size_t judged = own->judged[query]++;
        if (UNLIKELY(judged > down->k + PATIENT_ROWS)) {
            judge_onward(own, query, judged > down->k + PATIENT_ROWS + PATIENT_LEAVES);
        } else {
            add_pair(own, pairs, query, down->trails[query].taken[0]);
        }
    }
    if (pairs->count == 0) {
        return;
    }
    volley_judge_pairs(own, pairs, own->down.k == 1);
    for (size_t i = 0; i < pairs->count; i++) {
        const size_t query = pairs->queries[i];
        if (offer_row(own, query, down->trails[query].taken[0], pairs->keys[i]) &&
            own->down.k == 1) {
            const ranking *const best = &own->rankings[query];
            write_answer(best, 0, &pairs->found[i], best->to_beat.row);
            own->answered |= 1U << query;
        }
    }
}

/* Answers the pairs in full. Each query's places are those of its ranking. */
static void answer_pairs_in_place(index_search *own, judged_pairs *pairs, const size_t *places) {
    const size_t count = pairs->count;
    volley_judge_pairs(own, pairs, true);
    for (size_t i = 0; i < count; i++) {
        write_answer(&own->rankings[pairs->queries[i]], places[i], &pairs->found[i],
                     own->set.all.row_numbers[pairs->offsets[i]]);
    }
    pairs->count = 0;
}

static void add_ranking(index_search *own, judged_pairs *pairs, size_t *places, size_t query) {
    ranking *const best = &own->rankings[query];
    volley_finish_ranking(best, own->down.k);
    for (size_t place = 0; place < best->count; place++) {
        places[pairs->count] = place;
        add_pair(own, pairs, query,
                 (own->down.k == 1 ? best->to_beat : ranked_at(best, place)).position);
        if (pairs->count == SET_QUERIES) {
            answer_pairs_in_place(own, pairs, places);
        }
    }
}

static void answer_rankings(index_search *own, judged_pairs *pairs) {
    size_t places[SET_QUERIES];
    pairs->count = 0;
    for (size_t query = 0; query < own->set.count; query++) {
        ranking *const best = &own->rankings[query];
        if (!(own->answered >> query & 1)) {
            add_ranking(own, pairs, places, query);
        }
        for (size_t place = best->count; place < own->down.k; place++) {
            write_no_answer(best, place);
        }
    }
    if (pairs->count > 0) {
        answer_pairs_in_place(own, pairs, places);
    }
}

void volley_search_set(index_search *own, void *entries) {
    descent *const down = &own->down;
    const float limit = key_limit(own->furthest);
    own->answered = 0;
    down->waiting_count = 0;
    for (uint32_t query = 0; query < own->set.count; query++) {
        own->rankings[query] = (ranking){(unsigned char *)entries + query * down->k * ENTRY_SIZE,
                                         0,
                                         {own->furthest, VOLLEY_NO_ROW, 0}};
        own->judged[query] = 0;
        trail *const way = &down->trails[query];
        way->limit = limit;
        way->query = query;
        way->keys = &down->keys[query * (down->top + 1)];
        down->waiting[down->waiting_count] = way;
        down->waiting_count += own->set.valid >> query & 1;
    }
    volley_try_guesses(own);
    judged_pairs pairs;
    for (descent_step step = START_DESCENT; down->waiting_count > 0; step = GO_ON_DESCENDING) {
        own->loops->descend(&own->set, down, step);
        judge_waiting(own, &pairs);
    }
    answer_rankings(own, &pairs);
}
