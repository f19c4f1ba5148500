/* The loop that a backend provides for the mover: the walk of the tree for one query. */
#ifndef VOLLEY_MOVER_LOOPS_H
#define VOLLEY_MOVER_LOOPS_H

#include "index/queries/sets.h"

/* It looks for the first query of a set. */
typedef struct nearby_walk {
    size_t height; /* 0 before it starts */
    size_t parent; /* the open node at that height; at 1, a block */
    size_t leaf;
    uint32_t left[HEIGHTS]; /* the children still to visit, in each open node */
} nearby_walk;

typedef struct mover_loops {
    /* Goes on to the next leaf in which the query touches the bounds of some rows. Returns a bit
     * for each, or 0 at the end. */
    uint32_t (*next_leaf)(const query_set *set, nearby_walk *walker);
} mover_loops;

extern INTERNAL const mover_loops *const volley_mover_loops[];

#endif
