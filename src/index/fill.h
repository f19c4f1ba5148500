/* The second half of a build: from sorted records to leaves, and the nodes above them. */
#ifndef VOLLEY_INDEX_FILL_H
#define VOLLEY_INDEX_FILL_H

#include "batch/view.h"
#include "index/index.h"

/* The items in a leaf: a group of each of a set of columns, the rows' bounds if it keeps them, and
 * their numbers. */
static inline size_t stride_with(uint32_t columns, bool has_bounds) {
    return (count_bits(columns) + 1) * GROUP_ROWS +
           (has_bounds ? sizeof(leaf_bounds) / sizeof(float) : 0);
}

static inline size_t leaf_stride(volley_kind kind, unsigned traits) {
    return stride_with(columns_with(kind, traits), keeps_bounds(kind));
}

/* The nodes of all levels over this many rows, and their places in an array of them. */
size_t volley_node_count(size_t rows);
void volley_lay_out_levels(volley_index *index, node *nodes, size_t rows);

/* These run in this order, once row_count and the levels are set. The leaves go in leaf_items,
 * which may be the sorted records themselves. A block may be filled as soon as its rows are sorted,
 * and many at once. Nodes that lie wholly before the first block are left as they are. */
void volley_start_leaves(volley_index *index, const batch_view *batch, uint32_t columns,
                         bool has_bounds, drift frame);
void volley_fill_block(volley_index *index, const batch_view *batch, const sorter *sort,
                       size_t block);
void volley_raise_tree(volley_index *index, size_t first_block);

/* For those who fill leaves and set their bounds themselves: finishes the block of a leaf, from
 * that leaf on. */
void volley_sum_block(volley_index *index, size_t first_leaf);
/* Widens a leaf's summary, and those above it, to cover a row. */
void volley_stretch_leaf(volley_index *index, size_t leaf, const summary *row);

#endif
