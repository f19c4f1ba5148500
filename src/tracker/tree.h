/* An index of the rows' fat bounds that is kept current. It serves the tracker's own searches and,
 * if its leaves have the rows' columns too, the caller's queries. */
#ifndef VOLLEY_TRACKER_TREE_H
#define VOLLEY_TRACKER_TREE_H

#include "index/index.h"
#include "tracker/rows.h"

/* A row that strays from its leaf leaves a hole, and joins a tail of the leaves. So positions have
 * three stretches: sorted with all rows, with the tail, and with the latest. */
typedef struct fat_tree {
    volley_index index;
    bool is_queried;
    uint32_t *positions; /* of each row */
    float *sorted_sizes; /* of each leaf, when it was filled */
    size_t live_count, tail_start, latest_start;
    axis_weights weights;
    buffer memory;
} fat_tree;

/* These two return false if memory ran out. The rows have their new fat bounds. */
bool volley_sort_tree(fat_tree *own, const tracked_rows *rows, const row_update *update);
/* Only the changed rows are visited. */
bool volley_refit_tree(fat_tree *own, const tracked_rows *rows, const row_update *update);

/* In place of the tree, the index may be one that was built from the rows themselves. */
static inline bool is_fat(const fat_tree *own) { return own->index.positions != NULL; }

#endif
