/* A crowd of any rows, by an index. */
#ifndef VOLLEY_CROWD_TREE_H
#define VOLLEY_CROWD_TREE_H

#include "crowd/seams.h"

typedef struct crowd_tree {
    volley_index *index;
    seam_rows seams;
    size_t first_crossing; /* the pairs from here on lie across a seam */
} crowd_tree;

/* order gets every row. */
volley_status volley_pair_by_tree(crowd_tree *tree, uint32_t *order, part_list *pairs, buffer *pool,
                                  const crowd_update *update);

/* Puts each pair in the lists of both its rows. The lists lie in the given order. */
volley_status volley_list_pairs(const part_list *pairs, const uint32_t *order, volley_span *spans,
                                part_list *neighbors, const crowd_update *update);

#endif
