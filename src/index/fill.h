/* The second half of a build: from sorted records to leaves, and the nodes above them. */
#ifndef VOLLEY_INDEX_FILL_H
#define VOLLEY_INDEX_FILL_H

#include "batch/view.h"
#include "index/index.h"

/* The items in a leaf: a group of each column, then of the rows' numbers. */
static inline size_t leaf_stride(volley_kind kind, unsigned traits) {
    return (count_bits(columns_with(kind, traits)) + 1) * GROUP_ROWS;
}

/* The nodes of all levels over this many rows. */
size_t volley_node_count(size_t rows);

/* These run in this order, once row_count and levels[0] are set. The leaves go in items, which may
 * be the sorted records themselves. A block may be filled as soon as its rows are sorted, and many
 * at once. */
void volley_start_leaves(volley_index *index, const batch_view *batch, unsigned traits,
                         const uint32_t *items);
void volley_fill_block(volley_index *index, const batch_view *batch, const sorter *sort,
                       uint32_t *items, size_t block);
void volley_raise_tree(volley_index *index);

#endif
