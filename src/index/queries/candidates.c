/* Tests the candidates for the nearest rows, and keeps those that prove right. */
#include "index/queries/search.h"

static inline float distance_at(const ranking *best, size_t place) {
    float distance;
    memcpy(&distance, best->entries + place * ENTRY_SIZE + offsetof(volley_neighbor, distance),
           sizeof distance);
    return distance;
}

/* Nearly always, a candidate's answer goes last. */
static inline void insert_answer(ranking *best, const volley_impact *answer, uint32_t row) {
    size_t place = best->count++;
    for (; place > 0; place--) {
        const unsigned char *const before = best->entries + (place - 1) * ENTRY_SIZE;
        const ranked_row earlier = {distance_at(best, place - 1),
                                    read_item(before + offsetof(volley_impact, row)), 0};
        if (ranks_before(earlier, (ranked_row){answer->time, row, 0})) {
            break;
        }
        write_answer(best, place, before, earlier.row);
    }
    write_answer(best, place, answer, row);
}

static void answer_candidates(index_search *search, pending_pairs *pairs) {
    const size_t count = pairs->count;
    uint32_t rows[SET_QUERIES];
    for (size_t i = 0; i < count; i++) {
        rows[i] = search->set.all.row_numbers[pairs->offsets[i]];
    }
    volley_test_pending(search, pairs, true);
    for (size_t i = 0; i < count; i++) {
        const volley_impact *const answer = &pairs->found[i];
        if (rows[i] != VOLLEY_NO_ROW && answer->row != VOLLEY_NO_ROW &&
            answer->time <= search->furthest) {
            insert_answer(&search->rankings[pairs->queries[i]], answer, rows[i]);
        }
    }
    pairs->count = 0;
}

static void test_picked_rows(index_search *search, uint32_t queries) {
    pending_pairs pairs;
    pairs.count = 0;
    for (; queries != 0; queries &= queries - 1) {
        const uint32_t query = lowest_bit(queries);
        const candidate_list *const rows = &search->down.candidates[query];
        for (size_t place = 1; place <= search->down.k && rows->keys[place] < NO_KEY; place++) {
            add_pair(search, &pairs, query, rows->positions[place]);
            if (pairs.count == SET_QUERIES) {
                answer_candidates(search, &pairs);
            }
        }
    }
    if (pairs.count > 0) {
        answer_candidates(search, &pairs);
    }
}

/* Every other row has a key of next_key or more, or one past the limit. */
static bool is_proven(const index_search *search, size_t query) {
    const ranking *const best = &search->rankings[query];
    const float needed = key_limit(
        best->count == search->down.k ? distance_at(best, best->count - 1) : search->furthest);
    return needed <= search->down.stacks[query].limit &&
           needed < search->down.candidates[query].next_key;
}

OUT_OF_LINE void volley_try_candidates(index_search *search) {
    descent *const down = &search->down;
    const query_set *const set = &search->set;
    const volley_kind kind = set->shape != NULL ? set->shape->kind : set->queries->kind;
    if (set->purpose != FOR_NEAREST || down->k > MOST_PICKED || facts_of(kind).core != POINT_CORE ||
        facts_of(set->all.columns.kind).core != POINT_CORE) {
        return;
    }
    candidate_list candidates[SET_QUERIES];
    down->candidates = candidates;
    const bool simple =
        down->k == 1 && !(set->traits & HAS_FILTER) && !(search->options & VOLLEY_SKIP_OWN_ROW);
    if (simple && set->shape != NULL) {
        search->loops->pick_alone(set, down);
    } else {
        search->loops->descend(set, down, PICK_BY_DESCENT);
    }
    test_picked_rows(search, set->valid);
    down->waiting_count = 0;
    for (uint32_t left = set->valid; left != 0; left &= left - 1) {
        const uint32_t query = lowest_bit(left);
        if (LIKELY(is_proven(search, query))) {
            search->answered |= 1U << query;
        } else {
            search->rankings[query].count = 0;
            down->stacks[query].limit = key_limit(search->furthest);
            down->waiting[down->waiting_count++] = &down->stacks[query];
        }
    }
    down->candidates = NULL;
}
