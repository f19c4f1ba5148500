/* Each query descends by bounds to a row that might be among its best. A set's rows are then
 * tested together by the narrow phase, as a scan's are, and each goes on with a nearer limit. */
#include "index/queries/search.h"

/* The most that are tested together. */
enum { PENDING_PAIRS = 32 };

/* Pairs of a query and a row, on their way to the lanes. The descent has applied the filter. */
typedef struct pending_pairs {
    size_t count;
    size_t queries[PENDING_PAIRS], offsets[PENDING_PAIRS];
    uint32_t places[PENDING_PAIRS + GROUP_ROWS]; /* in the leaves, or for answers in the rankings */
    float keys[PENDING_PAIRS];
    volley_impact found[SET_QUERIES];
} pending_pairs;

/* In full, for no more than a set's worth. */
static void test_pairs(const index_search *search, pending_pairs *pairs, bool in_full) {
    if (pairs->count == 0) {
        return;
    }
    const query_set *const set = &search->set;
    const pairing listed = {set->shape != NULL ? one_shape(set->shape)
                                               : listed_rows(set->queries, pairs->queries),
                            listed_rows(&set->all->columns, pairs->offsets), pairs->count,
                            set->traits & HAS_EXTRAS, search->options};
    const question of_casts = in_full ? ASK_IMPACT : ASK_TIME,
                   of_others = in_full ? ASK_NEIGHBOR : ASK_DISTANCE;
    search->answer(&listed, set->purpose == FOR_CAST ? of_casts : of_others, pairs->keys,
                   pairs->found);
}

/* With k = 1 the first rows tested mostly hold the answer, so those are answered in full at once.
 */
static void rank_pairs(index_search *search, pending_pairs *pairs, query_stack *stacks) {
    const leaves *const all = search->set.all;
    const size_t k = search->terms.k;
    const bool in_full = k == 1 && pairs->count <= SET_QUERIES;
    test_pairs(search, pairs, in_full);
    for (size_t i = 0; i < pairs->count; i++) {
        const size_t query = pairs->queries[i];
        ranking *const best = &search->rankings[query];
        const ranked_row found = {pairs->keys[i], all->row_numbers[pairs->offsets[i]],
                                  pairs->places[i]};
        if (!ranks_before(found, best->to_beat) || found.row == VOLLEY_NO_ROW ||
            found.row == search->terms.own_rows[query] ||
            lost_its_geometry(all, pairs->offsets[i])) {
            continue;
        }
        if (in_full) {
            write_answer(best, 0, &pairs->found[i], found.row);
            best->count = 1;
            best->to_beat = found;
            search->answered |= 1U << query;
        } else {
            volley_rank_row(best, k, found);
            search->answered &= ~(1U << query);
        }
        stacks[query].limit = key_limit(best->to_beat.key);
    }
    pairs->count = 0;
}

/* Takes the next count positions. */
static void add_pairs(const index_search *search, pending_pairs *pairs, size_t query,
                      size_t count) {
    for (const size_t end = pairs->count + count; pairs->count < end; pairs->count++) {
        pairs->queries[pairs->count] = query;
        pairs->offsets[pairs->count] = leaf_offset(search->set.all, pairs->places[pairs->count]);
    }
}

/* While several are going, each takes a row in a round. One that outlasts the others or its share
 * of rounds has loose bounds or many ties. It goes on alone with a quota that doubles, so that it
 * fills the lanes by itself, and at worst costs what a scan does. */
static OUT_OF_LINE void rank_by_bounds(index_search *search, pending_pairs *pairs) {
    enum { FEWEST_IN_TURNS = 3, SPARE_ROUNDS = 8 };
    query_set *const set = &search->set;
    const search_terms *const terms = &search->terms;
    alignas(64) key_group keys[KEY_GROUPS];
    query_stack stacks[SET_QUERIES], *going[SET_QUERIES + 1];
    search->loops->bound(set);
    const descent_loops descend = search->loops->descent_for(set, terms);
    size_t count = 0, round = 0;
    for (size_t query = 0; query < set->count; query++) {
        start_stack(going[count] = &stacks[query], query, keys, terms->top,
                    key_limit(search->furthest));
        count += set->valid >> query & 1;
    }
    for (; count >= FEWEST_IN_TURNS && round < terms->k + SPARE_ROUNDS; round++) {
        count = descend.in_turns(set, terms, going, count);
        for (size_t i = 0; i < count; i++) {
            pairs->places[i] = going[i]->position;
            add_pairs(search, pairs, going[i]->query, 1);
        }
        rank_pairs(search, pairs, stacks);
    }
    for (size_t i = 0; i < count; i++) {
        bool goes_on = true;
        for (size_t quota = smaller(terms->k + round, PENDING_PAIRS); goes_on;
             quota = smaller(2 * quota, PENDING_PAIRS)) {
            add_pairs(search, pairs, going[i]->query,
                      descend.alone(set, terms, going[i], quota, pairs->places));
            goes_on = pairs->count == quota;
            rank_pairs(search, pairs, stacks);
        }
    }
    for (size_t query = 0; terms->k > 1 && query < set->count; query++) {
        volley_finish_ranking(&search->rankings[query], terms->k);
    }
}

static void answer_pairs_in_place(index_search *search, pending_pairs *pairs) {
    test_pairs(search, pairs, true);
    for (size_t i = 0; i < pairs->count; i++) {
        write_answer(&search->rankings[pairs->queries[i]], pairs->places[i], &pairs->found[i],
                     search->set.all->row_numbers[pairs->offsets[i]]);
    }
    pairs->count = 0;
}

static void answer_rankings(index_search *search, pending_pairs *pairs) {
    for (size_t query = 0; query < search->set.count; query++) {
        const ranking *const best = &search->rankings[query];
        for (size_t place = search->answered >> query & 1; place < best->count; place++) {
            pairs->queries[pairs->count] = query;
            pairs->offsets[pairs->count] =
                leaf_offset(search->set.all, ranked_at(best, place).position);
            pairs->places[pairs->count] = (uint32_t)place;
            if (++pairs->count == SET_QUERIES) {
                answer_pairs_in_place(search, pairs);
            }
        }
        for (size_t place = best->count; place < search->terms.k; place++) {
            write_no_answer(best, place);
        }
    }
    answer_pairs_in_place(search, pairs);
}

void volley_search_set(index_search *search) {
    const query_set *const set = &search->set;
    const volley_kind kind = set->shape != NULL ? set->shape->kind : set->queries->kind;
    pending_pairs pairs;
    pairs.count = 0;
    search->answered = 0;
    if (set->purpose == FOR_NEAREST && search->terms.k <= MOST_GATHERED && kind == PARTICLE_KIND &&
        set->all->columns.kind == PARTICLE_KIND) {
        search->loops->rank_circles(set, &search->terms, search->rankings);
    } else {
        rank_by_bounds(search, &pairs);
    }
    answer_rankings(search, &pairs);
}
