/* The second half of a build: from sorted records to leaves, and the nodes above them. */
#ifndef VOLLEY_INDEX_FILL_H
#define VOLLEY_INDEX_FILL_H

#include "batch/view.h"
#include "index/index.h"

/* The items in a leaf: a group of each column, the rows' bounds if it keeps them, and their
 * numbers.
 */
static inline size_t leaf_stride(volley_kind kind, unsigned traits) {
    return (count_bits(columns_with(kind, traits)) + 1) * GROUP_ROWS +
           (keeps_bounds(kind) ? sizeof(leaf_bounds) / sizeof(float) : 0);
}

/* Which of a leaf's groups holds a column that it has. */
static inline size_t slot_of(const volley_index *index, size_t number) {
    return count_bits(index->all.columns.given & low_bits(number));
}

/* The nodes of all levels over this many rows. */
size_t volley_node_count(size_t rows);

/* These run in this order, once row_count and levels[0] are set. The leaves go in leaf_items, which
 * may be the sorted records themselves. A block may be filled as soon as its rows are sorted, and
 * many at once. */
void volley_start_leaves(volley_index *index, const batch_view *batch, unsigned traits);
void volley_fill_block(volley_index *index, const batch_view *batch, const sorter *sort,
                       size_t block);
void volley_raise_tree(volley_index *index);

/* For rows that changed but keep their places: reads a set of columns again, which may be empty,
 * and sums the block up. Many blocks may be refilled at once, and then the tree is raised. */
void volley_refill_block(volley_index *index, const batch_view *batch, uint32_t columns,
                         const build_loops *loops, size_t block);

#endif
