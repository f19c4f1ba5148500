/* The keys of a node's children, or of a leaf's rows, for one query. */
#ifndef VOLLEY_INDEX_QUERIES_LOOPS_KEYS_H
#define VOLLEY_INDEX_QUERIES_LOOPS_KEYS_H

#include "index/queries/loops/children.h"

/* For the children from first on. Keys stay normal numbers, which no CPU flushes. */
KERNEL lanes as_keys(lanes values, size_t first) {
    return key_with(clamp(values, splat(LEAST_KEY), splat(NO_KEY)), places_from(first), GROUP_ROWS);
}

/* This and the two calls below return the least key. */
KERNEL float store_keys(const lanes keys[GROUP_VECTORS], float *to) {
    lanes lowest = keys[0];
    UNROLLED for (size_t k = 0; k < GROUP_VECTORS; k++) {
        store(to + k * LANES, keys[k]);
        lowest = k > 0 ? minimum(lowest, keys[k]) : lowest;
    }
    return least(lowest);
}

KERNEL float find_node_keys(const query_set *set, size_t query, const node *parent,
                            query_purpose purpose, bool plain, float *to) {
    lanes keys[GROUP_VECTORS];
    UNROLLED_BY_2 for (size_t k = 0; k < GROUP_VECTORS; k++) {
        const children some = children_of(set, query, parent, k * LANES, plain);
        keys[k] = as_keys(least_value(set, query, &some, purpose, plain), k * LANES);
    }
    return store_keys(keys, to);
}

/* kind is that of plain rows in a plain set, or 0 for any. */
KERNEL float find_leaf_keys(const query_set *set, size_t query, size_t leaf, query_purpose purpose,
                            volley_kind kind, float *to) {
    lanes keys[GROUP_VECTORS];
    if (kind != 0) {
        UNROLLED_BY_2 for (size_t k = 0; k < GROUP_VECTORS; k++) {
            const cursor at = at_leaf(&set->all.columns, leaf * set->all.stride, k * LANES, false);
            const children some = rows_of_kind(at, kind, false, purpose);
            keys[k] = as_keys(least_value(set, query, &some, purpose, true), k * LANES);
        }
    } else {
        UNROLLED_BY_1 for (size_t k = 0; k < GROUP_VECTORS; k++) {
            const children some = rows_of(set, query, leaf, k * LANES, purpose);
            keys[k] = as_keys(least_value(set, query, &some, purpose, false), k * LANES);
        }
    }
    return store_keys(keys, to);
}

KERNEL float key_after(const float *keys, float key) {
    lanes lowest = zero();
    UNROLLED for (size_t first = 0; first < GROUP_ROWS; first += LANES) {
        const lanes some = load(keys + first);
        const lanes later = maximum(some, only_if(less_equal(some, splat(key)), splat(NO_KEY)));
        lowest = first > 0 ? minimum(lowest, later) : later;
    }
    return least(lowest);
}

KERNEL uint32_t child_of_key(uint32_t parent, float key) {
    return parent * GROUP_ROWS + read_item(&key) % GROUP_ROWS;
}

/* It allows for the padding by which a key falls short of its distance. */
KERNEL float limit_of_candidates(const query_set *set, size_t query, float worst_key, float limit) {
    const float padding = set->bounds.max_x[query] - set->bounds.min_x[query];
    const float enough = worst_key * (1 + 0x1p-10f) + 2 * padding;
    return enough < limit ? enough : limit;
}

#endif
