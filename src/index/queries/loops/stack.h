/* A query's stack: the keys of the nodes that it has open, and the choice of the next child. */
#ifndef VOLLEY_INDEX_QUERIES_LOOPS_STACK_H
#define VOLLEY_INDEX_QUERIES_LOOPS_STACK_H

#include "index/queries/loops/children.h"

/* For the children from first on, and values that are normal numbers, which no CPU flushes. */
KERNEL lanes with_places(lanes values, size_t first) {
    return add_integers(common_bits(values, splat_integer(0U - GROUP_ROWS)), places_from(first));
}

KERNEL float least_of_group(const lanes keys[GROUP_VECTORS]) {
    lanes lowest = keys[0];
    UNROLLED for (size_t i = 1; i < GROUP_VECTORS; i++) { lowest = minimum(lowest, keys[i]); }
    return least(lowest);
}

/* Returns the least. */
KERNEL float store_keys(const lanes keys[GROUP_VECTORS], float *to) {
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) { store(to + i * LANES, keys[i]); }
    return least_of_group(keys);
}

KERNEL float key_after(const float *keys, float key) {
    lanes later[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const lanes some = load(keys + i * LANES);
        later[i] = choose(less_equal(some, splat(key)), splat(NO_KEY), some);
    }
    return least_of_group(later);
}

KERNEL uint32_t keys_up_to(const lanes keys[GROUP_VECTORS], float most) {
    mask within[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        within[i] = less_equal(keys[i], splat(most));
    }
    return group_bits(pack_group(within));
}

/* As ranks_before, for rows below 2^31. */
KERNEL mask ranks_before_lanes(lanes a_key, lanes a_row, lanes b_key, lanes b_row) {
    return either(less(a_key, b_key), both(equal(a_key, b_key), less_integer(a_row, b_row)));
}

KERNEL uint32_t child_of_key(uint32_t parent, float key) {
    return parent * GROUP_ROWS + read_item(&key) % GROUP_ROWS;
}

/* The children that hold only copies of rows which are enough already. */
KERNEL mask spare_copies(const search_terms *terms, const node *parent, size_t first) {
    return terms->most_copies != 0
               ? less_integer(splat_integer(terms->most_copies - 1), load(parent->copies + first))
               : no_lanes();
}

/* ---- A query alone ---- */

/* Goes down to the next child within the limit, of the lowest node that has one. key is the least
 * that the lowest open node has left. Returns false at the end. */
KERNEL bool take_child(const volley_index *index, query_stack *stack, size_t top, float key,
                       float limit, size_t *height, uint32_t *number) {
    for (; key > limit; *number /= GROUP_ROWS) {
        if (++*height > top) {
            return false;
        }
        key = stack->next[*height];
    }
    const float after = stack->next[*height] = key_after(stack->keys[*height], key);
    if (*height == 1) {
        prefetch_leaf(index, child_of_key(*number, after <= limit ? after : key));
    }
    *number = child_of_key(*number, key);
    --*height;
    return true;
}

/* ---- Queries in turns ---- */

/* Those that are to open a node or a leaf, have taken a row, or have to choose again. */
typedef struct step_lists {
    size_t node_count, leaf_count, row_count, chooser_count;
    query_stack *nodes[SET_QUERIES + 1], *leaves[SET_QUERIES + 1], *choosers[SET_QUERIES];
    query_stack **rows;
} step_lists;

/* Each chooser takes its next child, or ends. It goes on every list, but only one counts it. */
KERNEL void choose_steps(step_lists *restrict lists) {
    /* By the height: a byte each for the counts of rows, leaves and nodes. */
    static const uint32_t tallies[HEIGHTS + 1] = {1,       1 << 8,  1 << 16, 1 << 16, 1 << 16,
                                                  1 << 16, 1 << 16, 1 << 16, 0};
    size_t counts = lists->row_count;
    for (size_t i = 0, count = lists->chooser_count; i < count; i++) {
        query_stack *const stack = lists->choosers[i];
        uint32_t open = 1U << HEIGHTS;
        UNROLLED for (size_t first = 0; first < HEIGHTS; first += LANES) {
            const lanes next =
                load((const char *)stack + offsetof(query_stack, next) + first * sizeof(float));
            open |= lane_bits(less_equal(next, splat(stack->limit))) << first;
        }
        /* One that ends goes through the motions, at the height where it is. */
        const uint32_t found = lowest_bit(open), height = found < HEIGHTS ? found : stack->height;
        const uint32_t parent = stack->number >> 4 * (height - stack->height);
        const float key = stack->next[height];
        stack->next[height] = key_after(stack->keys[height], key);
        stack->position = child_of_key(parent, key);
        stack->number = height > 0 ? stack->position : parent;
        stack->height = height - (height > 0);
        lists->rows[(uint8_t)counts] = lists->leaves[(uint8_t)(counts >> 8)] = stack;
        lists->nodes[counts >> 16] = stack;
        counts += tallies[found];
    }
    lists->row_count = (uint8_t)counts;
    lists->leaf_count = (uint8_t)(counts >> 8);
    lists->node_count = counts >> 16;
    lists->chooser_count = lists->node_count + lists->leaf_count;
}

KERNEL void prefetch_leaves(const volley_index *index, const step_lists *lists) {
    for (size_t i = 0; i < lists->leaf_count; i++) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): it cannot follow the packed counts
        prefetch_leaf(index, lists->leaves[i]->number);
    }
}

#endif
