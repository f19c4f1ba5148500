/* The loops that take casts and searches for the nearest down the tree, in rounds: each query opens
 * a node or a leaf, and then chooses its next. */
#include "index/queries/loops/keys.h"

/* Those that have taken a node or a leaf, and then all that have to choose again. */
typedef struct step_lists {
    size_t node_count, leaf_count, chooser_count;
    query_stack *nodes[SET_QUERIES + 1], *leaves[SET_QUERIES + 1], *choosers[SET_QUERIES];
} step_lists;

KERNEL void open_node_steps(const query_set *restrict set, step_lists *restrict lists,
                            query_purpose purpose, bool plain) {
    const size_t count = lists->node_count;
    query_stack **const choosers = lists->choosers + lists->chooser_count;
    for (size_t i = 0; i < count; i++) {
        query_stack *const stack = choosers[i] = lists->nodes[i];
        const size_t query = stack->query, height = stack->height - 1;
        const node *const parent = &set->index->levels[height - 1][stack->taken[height + 1]];
        stack->next[height] =
            find_node_keys(set, query, parent, purpose, plain, stack->keys[height]);
    }
    lists->chooser_count += count;
}

KERNEL void open_leaf_steps(const query_set *restrict set, step_lists *restrict lists,
                            query_purpose purpose, volley_kind kind) {
    const size_t count = lists->leaf_count;
    query_stack **const choosers = lists->choosers + lists->chooser_count;
    for (size_t i = 0; i < count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it cannot follow the packed counts
        prefetch_leaf(set->index, lists->leaves[i]->taken[1]);
    }
    for (size_t i = 0; i < count; i++) {
        query_stack *const stack = choosers[i] = lists->leaves[i];
        const bool followed = stack->next[1] <= stack->limit;
        prefetch_leaf(set->index,
                      followed ? child_of_key(stack->taken[2], stack->next[1]) : stack->taken[1]);
        stack->next[0] =
            find_leaf_keys(set, stack->query, stack->taken[1], purpose, kind, stack->keys[0]);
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
KERNEL size_t lowest_open_height(const query_stack *stack) {
    uint32_t open = 1U << HEIGHTS;
    UNROLLED for (size_t first = 0; first < HEIGHTS; first += LANES) {
        const lanes next =
            load((const char *)stack + offsetof(query_stack, next) + first * sizeof(float));
        open |= lane_bits(less_equal(next, splat(stack->limit))) << first;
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
        query_stack *const stack = lists->choosers[i];
        const size_t found = lowest_open_height(stack), height = found % HEIGHTS;
        const float key = stack->next[height];
        stack->next[height] = key_after(stack->keys[height], key);
        stack->taken[height] = child_of_key(stack->taken[height + 1], key);
        stack->height = (uint32_t)height;
        state->waiting[(uint8_t)counts] = lists->leaves[(uint8_t)(counts >> 8)] = stack;
        lists->nodes[counts >> 16] = stack;
        counts += tallies[found];
    }
    state->waiting_count = (uint8_t)counts;
    lists->leaf_count = (uint8_t)(counts >> 8);
    lists->node_count = counts >> 16;
    lists->chooser_count = 0;
}

/* Puts a key and its position in order among the first k candidates. */
KERNEL void insert_candidate(candidate_list *best, size_t k, float key, uint32_t position) {
    const float displaced = best->keys[k] > key ? best->keys[k] : key;
    best->next_key = best->next_key < displaced ? best->next_key : displaced;
    for (size_t first = divide_up(k, LANES) * LANES; first > 0;) {
        first -= LANES;
        const lanes before = load(best->keys + first), here = load(best->keys + first + 1);
        const lanes arriving = choose(less(splat(key), before), load(best->positions + first),
                                      splat_integer(position));
        store(best->positions + first + 1,
              choose(less(splat(key), here), arriving, load(best->positions + first + 1)));
        store(best->keys + first + 1, minimum(here, maximum(before, splat(key))));
    }
}

static void pick_waiting_rows(const query_set *restrict set, descent *restrict state,
                              step_lists *restrict lists) {
    const size_t count = state->waiting_count, k = state->k;
    for (size_t i = 0; i < count; i++) {
        query_stack *const stack = lists->choosers[i] = state->waiting[i];
        const uint32_t query = stack->query, position = stack->taken[0];
        const uint32_t row = set->all.row_numbers[leaf_offset(&set->all, position)];
        candidate_list *const best = &state->candidates[query];
        if (LIKELY(row != VOLLEY_NO_ROW && row != state->first_own_row + query)) {
            insert_candidate(best, k, stack->keys[0][position % GROUP_ROWS], position);
        }
        stack->limit = limit_of_candidates(set, query, best->keys[k], stack->limit);
        if (UNLIKELY(--best->rows_left == 0)) {
            stack->limit = 0;
        }
    }
    lists->chooser_count = count;
    state->waiting_count = 0;
}

KERNEL void start_candidates(candidate_list *best, size_t k) {
    UNROLLED for (size_t first = 0; first < MOST_PICKED; first += LANES) {
        store(best->keys + 1 + first, splat(NO_KEY));
        store(best->positions + 1 + first, zero());
    }
    best->keys[0] = 0;
    best->positions[0] = 0;
    best->next_key = NO_KEY;
    best->rows_left = 4 * (uint32_t)k + 2 * GROUP_ROWS;
}

static void start_steps(descent *restrict state, step_lists *restrict lists, bool picking) {
    for (size_t i = 0; i < lists->chooser_count; i++) {
        query_stack *const stack = lists->nodes[i] = lists->choosers[i];
        UNROLLED for (size_t height = 0; height < HEIGHTS; height++) {
            stack->next[height] = NO_KEY;
        }
        /* A query that ends at once still goes through the motions of taking a row. */
        UNROLLED for (size_t first = 0; first < GROUP_ROWS; first += LANES) {
            store(stack->keys[0] + first, splat(NO_KEY));
        }
        if (picking) {
            start_candidates(&state->candidates[stack->query], state->k);
        }
        stack->taken[1] = stack->taken[state->top + 1] = 0;
        stack->height = (uint32_t)state->top + 1;
    }
    lists->node_count = lists->chooser_count;
    lists->leaf_count = lists->chooser_count = 0;
}

void OWN(descend)(const query_set *set, descent *state, descent_step step) {
    const bool picking = step == PICK_BY_DESCENT;
    step_lists lists;
    memcpy(lists.choosers, state->waiting, sizeof lists.choosers);
    lists.chooser_count = state->waiting_count;
    state->waiting_count = 0;
    if (step == GO_ON_DESCENDING) {
        choose_steps(state, &lists);
    } else {
        start_steps(state, &lists, picking);
    }
    while (lists.node_count + lists.leaf_count + (picking ? state->waiting_count : 0) > 0) {
        if (set->purpose == FOR_CAST) {
            open_steps(set, &lists, FOR_CAST);
        } else {
            if (picking && state->waiting_count > 0) {
                pick_waiting_rows(set, state, &lists);
            }
            open_steps(set, &lists, FOR_NEAREST);
        }
        choose_steps(state, &lists);
    }
}
