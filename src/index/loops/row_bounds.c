/* Tests leaves of any kinds by their rows' bounds. Those take longer to find than to compare, and a
 * leaf comes up in several pairs, so the latest are cached where leaves keep none. */
#include "index/loops.h"

/* A slot for each place in a block. */
typedef struct bounds_cache {
    leaf_bounds slots[GROUP_ROWS];
    uint32_t numbers[GROUP_ROWS];
    const leaves *all;
} bounds_cache;

static void clear_cache(bounds_cache *cache, const leaves *all) {
    cache->all = all;
    memset(cache->numbers, 0xff, sizeof cache->numbers);
}

static OUT_OF_LINE void bound_rows(const leaves *all, size_t leaf, leaf_bounds *rows) {
    if (keeps_bounds(all->columns.kind)) {
        UNREACHABLE();
    }
    UNROLLED_BY_1 for (size_t i = 0; i < GROUP_ROWS; i += LANES) {
        const placed body = load_placed(at_leaf(&all->columns, leaf * all->stride, i, false),
                                        all->columns.kind, true);
        store_row_bounds(rows, i, swept_bounds(&body, true));
    }
}

KERNEL const leaf_bounds *bounds_of_leaf(bounds_cache *cache, uint32_t leaf) {
    if (keeps_bounds(cache->all->columns.kind)) {
        return kept_bounds_of(cache->all, leaf);
    }
    const size_t slot = leaf % GROUP_ROWS;
    if (cache->numbers[slot] != leaf) {
        cache->numbers[slot] = leaf;
        bound_rows(cache->all, leaf, &cache->slots[slot]);
    }
    return &cache->slots[slot];
}

KERNEL uint32_t rows_that_meet(const leaf_bounds *rows, box other) {
    mask meet[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const vec2 low = {load(rows->min_x + i * LANES), load(rows->min_y + i * LANES)};
        const vec2 high = {load(rows->max_x + i * LANES), load(rows->max_y + i * LANES)};
        meet[i] = both(vec2_within(low, high_of(&other)), vec2_within(low_of(&other), high));
    }
    return group_bits(pack_group(meet));
}

size_t OWN(meet_row_bounds)(leaf_work *work, const uint32_t *a_leaves, const uint32_t *b_leaves) {
    bounds_cache of_a, of_b;
    clear_cache(&of_a, work->a);
    clear_cache(&of_b, work->b);
    size_t count = 0;
    for (size_t pair = 0; pair < work->pair_count; pair++) {
        const uint32_t a_leaf = a_leaves[pair], b_leaf = b_leaves != NULL ? b_leaves[pair] : a_leaf;
        work->a_first[pair] = a_leaf * work->a->stride;
        work->b_first[pair] = b_leaf * work->b->stride;
        const leaf_bounds *const a = bounds_of_leaf(&of_a, a_leaf);
        const leaf_bounds *const b = b_leaves != NULL ? bounds_of_leaf(&of_b, b_leaf) : a;
        const box whole =
            child_of(&work->b->blocks[b_leaf / GROUP_ROWS], b_leaf % GROUP_ROWS).bounds;
        /* Within a leaf, each row meets only those after it. */
        const uint32_t any_row = b_leaves != NULL ? UINT32_MAX : 0;
        for (uint32_t left = rows_that_meet(a, whole); left != 0; left &= left - 1) {
            const uint32_t row = lowest_bit(left);
            const box bounds = {a->min_x[row], a->min_y[row], a->max_x[row], a->max_y[row]};
            const uint32_t bits = rows_that_meet(b, bounds) & (any_row | ~1U << row);
            work->hits[count] = (uint32_t)pair << HIT_PAIR_SHIFT | row << HIT_ROW_SHIFT | bits;
            count += bits != 0;
        }
    }
    return count;
}
