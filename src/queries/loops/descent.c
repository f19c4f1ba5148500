/* The loops that take casts and searches for the nearest down the tree, in rounds: each query opens
 * a node or a leaf, and then chooses its next. */
#include "queries/loops/children.h"

/* A step is a query's place in its set, and above that the height at which it opens something. */
enum { STEP_SHIFT = 8 };
typedef struct step_lists {
    size_t node_count, leaf_count, chooser_count;
    uint32_t nodes[SET_QUERIES + 1], leaves[SET_QUERIES + 1], choosers[SET_QUERIES];
} step_lists;

KERNEL float *keys_at(descent *state, size_t query, size_t height) {
    return state->keys[query * state->height_count + height];
}

/* For the children from first on. Keys stay normal numbers, which no CPU flushes. */
KERNEL lanes as_keys(lanes values, size_t first) {
    static const uint32_t places[GROUP_ROWS] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                8, 9, 10, 11, 12, 13, 14, 15};
    return key_with(clamp(values, splat(LEAST_KEY), splat(NO_KEY)), load(places + first),
                    GROUP_ROWS);
}

KERNEL void open_node_steps(const query_set *restrict set, descent *restrict state,
                            step_lists *restrict lists, query_purpose purpose) {
    for (size_t i = 0; i < lists->node_count; i++) {
        const uint32_t query = (uint8_t)lists->nodes[i], height = lists->nodes[i] >> STEP_SHIFT;
        const node *const parent = &set->index->levels[height - 1][state->taken[query][height + 1]];
        float *const keys = keys_at(state, query, height);
        lanes lowest = zero();
        UNROLLED for (size_t first = 0; first < GROUP_ROWS; first += LANES) {
            const children own = children_of(set, query, parent, first);
            const lanes some = as_keys(least_value(set, query, &own, purpose), first);
            store(keys + first, some);
            lowest = first > 0 ? minimum(lowest, some) : some;
        }
        state->next[query][height] = least(lowest);
        lists->choosers[i] = query;
    }
}

KERNEL void open_leaf_steps(const query_set *restrict set, descent *restrict state,
                            step_lists *restrict lists, query_purpose purpose) {
    for (size_t i = 0; i < lists->leaf_count; i++) {
        const uint32_t query = lists->leaves[i];
        float *const keys = keys_at(state, query, 0);
        lanes lowest = splat(NO_KEY);
        UNROLLED_BY_1 for (size_t first = 0; first < GROUP_ROWS; first += LANES) {
            const children own = rows_of(set, query, state->taken[query][1], first, purpose);
            const lanes some = as_keys(least_value(set, query, &own, purpose), first);
            store(keys + first, some);
            lowest = minimum(lowest, some);
        }
        state->next[query][0] = least(lowest);
        lists->choosers[lists->node_count + i] = query;
    }
}

/* The lowest height with a key within the query's limit, or HEIGHTS if it has ended. */
KERNEL uint32_t lowest_open_height(const descent *state, size_t query) {
    const float *const next = (const float *)state->next + query * HEIGHTS;
    uint32_t open = 1U << HEIGHTS;
    UNROLLED for (size_t first = 0; first < HEIGHTS; first += LANES) {
        open |= lane_bits(less_equal(load(next + first), splat(state->limits[query]))) << first;
    }
    return lowest_bit(open);
}

/* Each query takes its next child. It goes on every list, but only one of them counts it. */
static void choose_steps(descent *restrict state, step_lists *restrict lists) {
    size_t node_count = 0, leaf_count = 0, waiting_count = state->waiting_count;
    for (size_t i = 0; i < lists->chooser_count; i++) {
        const uint32_t query = lists->choosers[i], found = lowest_open_height(state, query);
        const uint32_t height = found % HEIGHTS;
        const float key = state->next[query][height];
        const float *const keys = keys_at(state, query, height);
        lanes lowest = zero();
        UNROLLED for (size_t first = 0; first < GROUP_ROWS; first += LANES) {
            const lanes some = load(keys + first);
            const lanes later = maximum(some, only_if(less_equal(some, splat(key)), splat(NO_KEY)));
            lowest = first > 0 ? minimum(lowest, later) : later;
        }
        state->next[query][height] = least(lowest);
        state->taken[query][height] =
            state->taken[query][height + 1] * GROUP_ROWS + read_item(&key) % GROUP_ROWS;
        state->waiting[waiting_count] = lists->leaves[leaf_count] = query;
        lists->nodes[node_count] = query | (height - 1) << STEP_SHIFT;
        waiting_count += found == 0;
        leaf_count += found == 1;
        node_count += height > 1;
    }
    state->waiting_count = waiting_count;
    lists->node_count = node_count;
    lists->leaf_count = leaf_count;
}

static void start_steps(descent *restrict state, step_lists *restrict lists) {
    const size_t top = state->height_count - 1;
    for (size_t i = 0; i < lists->chooser_count; i++) {
        const uint32_t query = lists->choosers[i];
        UNROLLED for (size_t height = 0; height < HEIGHTS; height++) {
            state->next[query][height] = NO_KEY;
        }
        /* A query that ends at once still goes through the motions of taking a row. */
        UNROLLED for (size_t first = 0; first < GROUP_ROWS; first += LANES) {
            store(keys_at(state, query, 0) + first, splat(NO_KEY));
        }
        state->taken[query][1] = state->taken[query][top + 1] = 0;
        lists->nodes[i] = query | (uint32_t)top << STEP_SHIFT;
    }
    lists->node_count = lists->chooser_count;
    lists->leaf_count = 0;
}

KERNEL void open_steps(const query_set *set, descent *state, step_lists *lists,
                       query_purpose purpose) {
    open_node_steps(set, state, lists, purpose);
    open_leaf_steps(set, state, lists, purpose);
}

void OWN(descend)(const query_set *set, descent *state, bool starting) {
    step_lists lists;
    memcpy(lists.choosers, state->waiting, sizeof lists.choosers);
    lists.chooser_count = state->waiting_count;
    state->waiting_count = 0;
    (starting ? start_steps : choose_steps)(state, &lists);
    while (lists.node_count + lists.leaf_count > 0) {
        if (set->purpose == FOR_CAST) {
            open_steps(set, state, &lists, FOR_CAST);
        } else {
            open_steps(set, state, &lists, FOR_NEAREST);
        }
        lists.chooser_count = lists.node_count + lists.leaf_count;
        choose_steps(state, &lists);
    }
}
