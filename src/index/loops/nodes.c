/* The loops that test all the children of an index's node at once. */
#include "index/loops.h"
#include "shapes/filters.h"

KERNEL vec2 lows(const node *parent, size_t child) {
    return (vec2){load(parent->min_x + child), load(parent->min_y + child)};
}
KERNEL vec2 highs(const node *parent, size_t child) {
    return (vec2){load(parent->max_x + child), load(parent->max_y + child)};
}

KERNEL mask child_kept_apart(const node *parent, size_t child, const summary *query) {
    const filters joined = {load(parent->layer + child), load(parent->mask + child),
                            load(parent->group + child)};
    return kept_apart(splat_filters(query->layer, query->mask, query->group), joined);
}

KERNEL uint32_t touched_children(const node *parent, const summary *query, bool filtered) {
    mask meet[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        meet[i] = both(vec2_within(lows(parent, i * LANES), high_of(&query->bounds)),
                       vec2_within(low_of(&query->bounds), highs(parent, i * LANES)));
        if (filtered) {
            meet[i] = but_not(meet[i], child_kept_apart(parent, i * LANES, query));
        }
    }
    return group_bits(pack_group(meet));
}

static uint32_t touched(const node *parent, const summary *query) {
    return touched_children(parent, query, true);
}

KERNEL size_t list_leaf_pairs(const block_pair *blocks, uint32_t *a_leaves, uint32_t *b_leaves,
                              bool plain) {
    const node *const a = blocks->a, *const b = blocks->b;
    const lanes a_first = splat_integer(blocks->a_first_leaf);
    const lanes b_first = splat_integer(blocks->b_first_leaf);
    const uint32_t every_leaf = blocks->same ? 0 : UINT32_MAX;
    size_t count = 0;
    for (uint32_t left = touched_children(a, &blocks->b_all, !plain); left; left &= left - 1) {
        const uint32_t leaf = lowest_bit(left);
        summary totals = child_of(a, leaf);
        if (!plain) {
            totals.bounds = box_in_frame(totals.bounds, blocks->a_frame, blocks->b_frame);
        }
        const uint32_t met = touched_children(b, &totals, !plain) & (every_leaf | ~1U << leaf);
        UNROLLED for (size_t i = 0; i < GROUP_ROWS; i += LANES) {
            store(a_leaves + count + i, add_integers(a_first, splat_integer(leaf)));
        }
        count += list_bits(b_leaves + count, met, b_first);
    }
    return count;
}

static size_t pair_leaves(const block_pair *blocks, uint32_t *a_leaves, uint32_t *b_leaves) {
    return blocks->plain ? list_leaf_pairs(blocks, a_leaves, b_leaves, true)
                         : list_leaf_pairs(blocks, a_leaves, b_leaves, false);
}

const node_loops OWN(node_loops) = {touched, pair_leaves};
