/* Judges guesses at the nearest rows, and keeps those that prove right. */
#include "index/queries/search.h"

static inline float distance_at(const ranking *best, size_t place) {
    float distance;
    memcpy(&distance, best->entries + place * ENTRY_SIZE + offsetof(volley_neighbor, distance),
           sizeof distance);
    return distance;
}

/* Nearly always, a guess's answer goes last. */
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

static void answer_guesses(index_search *own, judged_pairs *pairs) {
    const size_t count = pairs->count;
    uint32_t rows[SET_QUERIES];
    for (size_t i = 0; i < count; i++) {
        rows[i] = own->set.all.row_numbers[pairs->offsets[i]];
    }
    volley_judge_pairs(own, pairs, true);
    for (size_t i = 0; i < count; i++) {
        const volley_impact *const answer = &pairs->found[i];
        if (answer->row != VOLLEY_NO_ROW && answer->time <= own->furthest) {
            insert_answer(&own->rankings[pairs->queries[i]], answer, rows[i]);
        }
    }
    pairs->count = 0;
}

static void judge_guesses(index_search *own, uint32_t queries) {
    judged_pairs pairs;
    pairs.count = 0;
    for (; queries != 0; queries &= queries - 1) {
        const uint32_t query = lowest_bit(queries);
        const guess *const rows = &own->down.guesses[query];
        for (size_t place = 1; place <= own->down.k && rows->keys[place] < NO_KEY; place++) {
            add_pair(own, &pairs, query, rows->positions[place]);
            if (pairs.count == SET_QUERIES) {
                answer_guesses(own, &pairs);
            }
        }
    }
    if (pairs.count > 0) {
        answer_guesses(own, &pairs);
    }
}

/* Every other row has a key of next_key or more, or one past the limit. */
static bool is_proven(const index_search *own, size_t query) {
    const ranking *const best = &own->rankings[query];
    const float needed =
        key_limit(best->count == own->down.k ? distance_at(best, best->count - 1) : own->furthest);
    return needed <= own->down.trails[query].limit && needed < own->down.guesses[query].next_key;
}

OUT_OF_LINE void volley_try_guesses(index_search *own) {
    descent *const down = &own->down;
    const query_set *const set = &own->set;
    const volley_kind kind = set->shape != NULL ? set->shape->kind : set->queries->kind;
    if (set->purpose != FOR_NEAREST || down->k > MOST_GUESSES ||
        facts_of(kind).core != POINT_CORE || facts_of(set->all.columns.kind).core != POINT_CORE) {
        return;
    }
    guess guesses[SET_QUERIES];
    down->guesses = guesses;
    const bool simple =
        down->k == 1 && !(set->traits & HAS_FILTER) && !(own->options & VOLLEY_SKIP_OWN_ROW);
    if (simple && set->shape != NULL) {
        own->loops->guess_alone(set, down);
    } else if (simple && set->index->row_count <= FEW_INDEXED_ROWS && set->count > 2) {
        own->loops->guess_among_few(set, down);
    } else {
        own->loops->descend(set, down, GUESS_BY_DESCENT);
    }
    judge_guesses(own, set->valid);
    down->waiting_count = 0;
    for (uint32_t left = set->valid; left != 0; left &= left - 1) {
        const uint32_t query = lowest_bit(left);
        if (LIKELY(is_proven(own, query))) {
            own->answered |= 1U << query;
        } else {
            own->rankings[query].count = 0;
            down->trails[query].limit = key_limit(own->furthest);
            down->waiting[down->waiting_count++] = &down->trails[query];
        }
    }
    down->guesses = NULL;
}
