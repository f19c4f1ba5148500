/* The edges that a sweep line crosses, from the lowest up: a treap, with a link to each neighbour.
 * It never compares them, so no rounding can break it. */
#ifndef VOLLEY_ATLAS_SOLIDS_STATUS_TREE_H
#define VOLLEY_ATLAS_SOLIDS_STATUS_TREE_H

#include <stdint.h>

/* Edge 0 stands for none. It lies both below the lowest and above the highest, has a winding of 0,
 * and holds the root as its child BELOW. */
enum { BELOW, ABOVE };

typedef struct sweep_edge {
    uint32_t parent; /* until it is in the tree, the next edge that starts where it does */
    uint32_t children[2], neighbours[2];
    uint32_t from, to; /* vertices, in the sweep's order */
    int32_t weight;    /* what crossing it upward adds to the winding number */
    int32_t winding;   /* just above it */
    uint32_t tag;      /* for the sweep's user */
} sweep_edge;

void volley_link_edge(sweep_edge *edges, uint32_t edge, uint32_t below);
void volley_unlink_edge(sweep_edge *edges, uint32_t edge);

#endif
