/* A depth-first walk of the tree with no recursion. */
#include "index/index.h"

static void open_node(walk *walker) {
    uint32_t met = walker->loops->touched(&walker->index->levels[walker->level][walker->parent],
                                          walker->query);
    /* Each level up divides the numbers by 16. */
    const size_t from = walker->from >> 4 * (walker->level - walker->lowest_level);
    if (from / GROUP_ROWS == walker->parent) {
        met &= UINT32_MAX << from % GROUP_ROWS;
    }
    walker->left[walker->level] = met;
}

void volley_walk_start(walk *walker, const volley_index *index, const node_loops *loops,
                       const summary *query, walk_target target, size_t from) {
    *walker = (walk){index, loops, query, index->level_count - 1, target, from, 0, {0}};
    open_node(walker);
}

bool volley_walk_next(walk *walker, size_t *found) {
    for (;;) {
        uint32_t *const left = &walker->left[walker->level];
        if (*left == 0) {
            if (walker->level + 1 == walker->index->level_count) {
                return false;
            }
            walker->level++;
            walker->parent /= GROUP_ROWS;
            continue;
        }
        const size_t child = walker->parent * GROUP_ROWS + lowest_bit(*left);
        *left &= *left - 1;
        if (walker->level == walker->lowest_level) {
            *found = child;
            return true;
        }
        walker->level--;
        walker->parent = child;
        open_node(walker);
    }
}
