/* A plain descent, depth first. A mover's query is small, and mostly takes one child a node. */
#include "index/queries/loops/children.h"
#include "mover/loops.h"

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
            rows = rows_touched(set, 0, walker->leaf = child);
        } else {
            const node *const opened = &set->index->levels[--height - 1][parent = child];
            walker->left[height - 1] = is_plain_set(set) ? children_touched(set, 0, opened, true)
                                                         : children_touched(set, 0, opened, false);
        }
    }
    walker->height = height;
    walker->parent = parent;
    return rows;
}

const mover_loops OWN(mover_loops) = {next_nearby_leaf};
