/* A plain descent, depth first. A mover's query is small, and mostly takes one child a node. */
#include "index/queries/loops/children.h"
#include "mover/loops.h"

KERNEL uint32_t nearby_children(const query_set *set, const node *parent, bool plain) {
    mask meet[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) {
        const children boxes = children_of(set, 0, parent, i * LANES, plain);
        meet[i] = touches(set, 0, &boxes, plain);
    }
    return group_bits(pack_group(meet));
}

KERNEL uint32_t nearby_rows(const query_set *set, size_t leaf) {
    uint32_t rows = 0;
    UNROLLED_BY_1 for (size_t i = 0; i < GROUP_ROWS; i += LANES) {
        const children boxes = rows_of(set, 0, leaf, i);
        rows |= lane_bits(touches(set, 0, &boxes, false)) << i;
    }
    return rows;
}

static uint32_t next_nearby_leaf(const query_set *restrict set, nearby_walk *restrict walker) {
    const size_t above_top = top_level(set->index) + 2;
    size_t height = walker->height, parent = walker->parent;
    uint32_t rows = 0;
    if (height == 0) {
        height = above_top;
        parent = 0;
        walker->left[height - 1] = set->index->row_count > 0;
    }
    while (rows == 0) {
        uint32_t *const left = &walker->left[height - 1];
        if (*left == 0) {
            if (height == above_top) {
                break;
            }
            height++;
            parent /= GROUP_ROWS;
            continue;
        }
        const size_t child = parent * GROUP_ROWS + lowest_bit(*left);
        *left &= *left - 1;
        if (height == 1) {
            prefetch_leaf(set->index, child);
            rows = nearby_rows(set, walker->leaf = child);
        } else {
            const node *const opened = &set->index->levels[--height - 1][parent = child];
            walker->left[height - 1] = is_plain_set(set) ? nearby_children(set, opened, true)
                                                         : nearby_children(set, opened, false);
        }
    }
    walker->height = height;
    walker->parent = parent;
    return rows;
}

const mover_loops OWN(mover_loops) = {next_nearby_leaf};
