/* The loops that take casts and searches for the nearest down the tree, in rounds: each query opens
 * a node or a leaf, and then chooses its next. */
#include "index/queries/loops/keys.h"

/* Those that have taken a node or a leaf, and then all that have to choose again. */
typedef struct step_lists {
    size_t node_count, leaf_count, chooser_count;
    trail *nodes[SET_QUERIES + 1], *leaves[SET_QUERIES + 1], *choosers[SET_QUERIES];
} step_lists;

KERNEL void open_node_steps(const query_set *restrict set, step_lists *restrict lists,
                            query_purpose purpose, bool plain) {
    const size_t count = lists->node_count;
    trail **const choosers = lists->choosers + lists->chooser_count;
    for (size_t i = 0; i < count; i++) {
        trail *const own = choosers[i] = lists->nodes[i];
        const size_t query = own->query, height = own->height - 1;
        const node *const parent = &set->index->levels[height - 1][own->taken[height + 1]];
        own->next[height] = find_node_keys(set, query, parent, purpose, plain, own->keys[height]);
    }
    lists->chooser_count += count;
}

KERNEL void open_leaf_steps(const query_set *restrict set, step_lists *restrict lists,
                            query_purpose purpose, volley_kind kind) {
    const size_t count = lists->leaf_count;
    trail **const choosers = lists->choosers + lists->chooser_count;
    for (size_t i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it cannot follow the packed counts
        prefetch_leaf(set->index, lists->leaves[i]->taken[1]);
    }
    for (size_t i = 0; i < count; i++) {
        trail *const own = choosers[i] = lists->leaves[i];
        const bool followed = own->next[1] <= own->limit;
        prefetch_leaf(set->index,
                      followed ? child_of_key(own->taken[2], own->next[1]) : own->taken[1]);
        own->next[0] = find_leaf_keys(set, own->query, own->taken[1], purpose, kind, own->keys[0]);
    }
    lists->chooser_count += count;
}

#define OPEN_PLAIN_LEAVES(kind)                                                                    \
    if (plain_rows == VOLLEY_##kind) {                                                             \
        open_leaf_steps(set, lists, purpose, VOLLEY_##kind);                                       \
        return;                                                                                    \
    }
KERNEL void open_steps(const query_set *set, step_lists *lists, query_purpose purpose) {
    const bool plain = is_plain_set(set);
    if (plain) {
        open_node_steps(set, lists, purpose, true);
    } else {
        open_node_steps(set, lists, purpose, false);
    }
    const bool extras = purpose == FOR_CAST && (set->all.traits & HAS_EXTRAS);
    const volley_kind plain_rows = plain && !extras ? set->all.columns.kind : 0;
    EACH_SEARCHED_KIND(OPEN_PLAIN_LEAVES)
    open_leaf_steps(set, lists, purpose, 0);
}

/* The lowest height with a key within the limit, or HEIGHTS if the query has ended. */
KERNEL size_t lowest_open_height(const trail *own) {
    uint32_t open = 1U << HEIGHTS;
    UNROLLED for (size_t first = 0; first < HEIGHTS; first += LANES) {
        const lanes next = load((const char *)own + offsetof(trail, next) + first * sizeof(float));
        open |= lane_bits(less_equal(next, splat(own->limit))) << first;
    }
    return lowest_bit(open);
}

/* Each query takes its next child. It goes on every list, but only one of them counts it. */
static OUT_OF_LINE void choose_steps(descent *restrict state, step_lists *restrict lists) {
    /* By the height: a byte each for the counts of rows, leaves and nodes. */
    static const uint32_t tallies[HEIGHTS + 1] = {1,       1 << 8,  1 << 16, 1 << 16, 1 << 16,
                                                  1 << 16, 1 << 16, 1 << 16, 0};
    size_t counts = state->waiting_count;
    for (size_t i = 0, count = lists->chooser_count; i < count; i++) {
        trail *const own = lists->choosers[i];
        const size_t found = lowest_open_height(own), height = found % HEIGHTS;
        const float key = own->next[height];
        own->next[height] = key_after(own->keys[height], key);
        own->taken[height] = child_of_key(own->taken[height + 1], key);
        own->height = (uint32_t)height;
        state->waiting[(uint8_t)counts] = lists->leaves[(uint8_t)(counts >> 8)] = own;
        lists->nodes[counts >> 16] = own;
        counts += tallies[found];
    }
    state->waiting_count = (uint8_t)counts;
    lists->leaf_count = (uint8_t)(counts >> 8);
    lists->node_count = counts >> 16;
    lists->chooser_count = 0;
}

/* Puts a key and its position in order among a guess's first k. */
KERNEL void insert_guess(guess *own, size_t k, float key, uint32_t position) {
    const float displaced = own->keys[k] > key ? own->keys[k] : key;
    own->next_key = own->next_key < displaced ? own->next_key : displaced;
    for (size_t first = divide_up(k, LANES) * LANES; first > 0;) {
        first -= LANES;
        const lanes before = load(own->keys + first), here = load(own->keys + first + 1);
        const lanes arriving =
            choose(less(splat(key), before), load(own->positions + first), splat_integer(position));
        store(own->positions + first + 1,
              choose(less(splat(key), here), arriving, load(own->positions + first + 1)));
        store(own->keys + first + 1, minimum(here, maximum(before, splat(key))));
    }
}

static void guess_waiting_rows(const query_set *restrict set, descent *restrict state,
                               step_lists *restrict lists) {
    const size_t count = state->waiting_count, k = state->k;
    for (size_t i = 0; i < count; i++) {
        trail *const own = lists->choosers[i] = state->waiting[i];
        const uint32_t query = own->query, position = own->taken[0];
        const uint32_t row = set->all.row_numbers[leaf_offset(&set->all, position)];
        guess *const best = &state->guesses[query];
        if (LIKELY(row != VOLLEY_NO_ROW && row != state->first_own_row + query)) {
            insert_guess(best, k, own->keys[0][position % GROUP_ROWS], position);
        }
        own->limit = limit_of_guess(set, query, best->keys[k], own->limit);
        if (UNLIKELY(--best->rows_left == 0)) {
            own->limit = 0;
        }
    }
    lists->chooser_count = count;
    state->waiting_count = 0;
}

KERNEL void start_guess(guess *best, size_t k) {
    UNROLLED for (size_t first = 0; first < MOST_GUESSES; first += LANES) {
        store(best->keys + 1 + first, splat(NO_KEY));
        store(best->positions + 1 + first, zero());
    }
    best->keys[0] = 0;
    best->positions[0] = 0;
    best->next_key = NO_KEY;
    best->rows_left = 4 * (uint32_t)k + 2 * GROUP_ROWS;
}

static void start_steps(descent *restrict state, step_lists *restrict lists, bool guessing) {
    for (size_t i = 0; i < lists->chooser_count; i++) {
        trail *const own = lists->nodes[i] = lists->choosers[i];
        UNROLLED for (size_t height = 0; height < HEIGHTS; height++) { own->next[height] = NO_KEY; }
        /* A query that ends at once still goes through the motions of taking a row. */
        UNROLLED for (size_t first = 0; first < GROUP_ROWS; first += LANES) {
            store(own->keys[0] + first, splat(NO_KEY));
        }
        if (guessing) {
            start_guess(&state->guesses[own->query], state->k);
        }
        own->taken[1] = own->taken[state->top + 1] = 0;
        own->height = (uint32_t)state->top + 1;
    }
    lists->node_count = lists->chooser_count;
    lists->leaf_count = lists->chooser_count = 0;
}

void OWN(descend)(const query_set *set, descent *state, descent_step step) {
    const bool guessing = step == GUESS_BY_DESCENT;
    step_lists lists;
    memcpy(lists.choosers, state->waiting, sizeof lists.choosers);
    lists.chooser_count = state->waiting_count;
    state->waiting_count = 0;
    if (step == GO_ON_DESCENDING) {
        choose_steps(state, &lists);
    } else {
        start_steps(state, &lists, guessing);
    }
    while (lists.node_count + lists.leaf_count + (guessing ? state->waiting_count : 0) > 0) {
        if (set->purpose == FOR_CAST) {
            open_steps(set, &lists, FOR_CAST);
        } else {
            if (guessing && state->waiting_count > 0) {
                guess_waiting_rows(set, state, &lists);
            }
            open_steps(set, &lists, FOR_NEAREST);
        }
        choose_steps(state, &lists);
    }
}
