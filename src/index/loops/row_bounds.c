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
        const placed body = load_in_frame(at_leaf(&all->columns, leaf * all->stride, i, false),
                                          all->columns.kind, true, all->frame);
        store_row_bounds(rows, i, swept_bounds(&body, true));
    }
}

KERNEL const leaf_bounds *bounds_of_leaf(bounds_cache *cache, uint32_t leaf) {
    if (cache->all->has_bounds) {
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

KERNEL box bounds_of_row(const leaf_bounds *rows, size_t row) {
    return (box){rows->min_x[row], rows->min_y[row], rows->max_x[row], rows->max_y[row]};
}

KERNEL box whole_leaf(const leaves *all, size_t leaf) {
    return child_of(&all->blocks[leaf / GROUP_ROWS], leaf % GROUP_ROWS).bounds;
}

/* Where both keep their bounds, in one frame, each step is a loop with no branch. */
static size_t meet_kept_bounds(leaf_work *restrict work, const uint32_t *a_leaves,
                               const uint32_t *b_leaves) {
    const leaves a = *work->a, b = *work->b;
    const size_t pairs = work->pair_count;
    uint32_t reaching[LEAF_PAIRS];
    for (size_t pair = 0; pair < pairs; pair++) {
        const size_t a_leaf = a_leaves[pair], b_leaf = b_leaves != NULL ? b_leaves[pair] : a_leaf;
        work->a_first[pair] = a_leaf * a.stride;
        work->b_first[pair] = b_leaf * b.stride;
        reaching[pair] = b_leaves != NULL
                             ? rows_that_meet(kept_bounds_of(&a, a_leaf), whole_leaf(&b, b_leaf))
                             : (uint32_t)low_bits(GROUP_ROWS - 1);
    }
    size_t count = 0;
    for (size_t pair = 0; pair < pairs; pair++) {
        count += list_bits(work->hits + count, reaching[pair],
                           splat_integer((uint32_t)pair * GROUP_ROWS));
    }
    /* Within a leaf, each row meets only those after it. */
    const uint32_t any_row = b_leaves != NULL ? UINT32_MAX : 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t job = work->hits[i], pair = job / GROUP_ROWS, row = job % GROUP_ROWS;
        const box own = bounds_of_row(kept_bounds_at(&a, work->a_first[pair]), row);
        work->hits[i] =
            job << HIT_ROW_SHIFT |
            (rows_that_meet(kept_bounds_at(&b, work->b_first[pair]), own) & (any_row | ~1U << row));
    }
    return close_up_hits(work->hits, count);
}

static OUT_OF_LINE size_t meet_cached_bounds(leaf_work *work, const uint32_t *a_leaves,
                                             const uint32_t *b_leaves) {
    const drift a_frame = work->a->frame, b_frame = work->b->frame;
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
        const box whole = box_in_frame(whole_leaf(work->b, b_leaf), b_frame, a_frame);
        const uint32_t any_row = b_leaves != NULL ? UINT32_MAX : 0;
        for (uint32_t left = rows_that_meet(a, whole); left != 0; left &= left - 1) {
            const uint32_t row = lowest_bit(left);
            const box own = box_in_frame(bounds_of_row(a, row), a_frame, b_frame);
            const uint32_t bits = rows_that_meet(b, own) & (any_row | ~1U << row);
            work->hits[count] = (uint32_t)pair << HIT_PAIR_SHIFT | row << HIT_ROW_SHIFT | bits;
            count += bits != 0;
        }
    }
    return count;
}

size_t OWN(meet_row_bounds)(leaf_work *work, const uint32_t *a_leaves, const uint32_t *b_leaves) {
    return work->a->has_bounds && work->b->has_bounds &&
                   is_same_frame(work->a->frame, work->b->frame)
               ? meet_kept_bounds(work, a_leaves, b_leaves)
               : meet_cached_bounds(work, a_leaves, b_leaves);
}
