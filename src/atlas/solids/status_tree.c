/* Links edges into the treap and out of it. */
#include "atlas/solids/status_tree.h"

/* A hash of its number, so the tree is balanced whatever the order of the edges. */
static uint32_t priority_of(uint32_t edge) {
    const uint64_t mixed = edge * UINT64_C(0x9e3779b97f4a7c15);
    return (uint32_t)((mixed ^ mixed >> 29) * UINT64_C(0xd1342543de82ef95) >> 32);
}

static uint32_t side_in_parent(const sweep_edge *edges, uint32_t edge) {
    return edges[edges[edge].parent].children[ABOVE] == edge;
}

static void adopt_edge(sweep_edge *edges, uint32_t parent, uint32_t side, uint32_t child) {
    edges[parent].children[side] = child;
    edges[child].parent = parent;
}

static void rotate_up(sweep_edge *edges, uint32_t edge) {
    const uint32_t parent = edges[edge].parent, side = side_in_parent(edges, edge);
    adopt_edge(edges, edges[parent].parent, side_in_parent(edges, parent), edge);
    adopt_edge(edges, parent, side, edges[edge].children[!side]);
    adopt_edge(edges, edge, !side, parent);
}

void volley_link_edge(sweep_edge *edges, uint32_t edge, uint32_t below) {
    const uint32_t above = edges[below].neighbours[ABOVE];
    sweep_edge *const added = &edges[edge];
    added->children[BELOW] = added->children[ABOVE] = 0;
    added->neighbours[BELOW] = below;
    added->neighbours[ABOVE] = above;
    edges[below].neighbours[ABOVE] = edges[above].neighbours[BELOW] = edge;
    /* One of two neighbours always has room on the side that faces the other. */
    if (below != 0 && edges[below].children[ABOVE] == 0) {
        adopt_edge(edges, below, ABOVE, edge);
    } else {
        adopt_edge(edges, above, BELOW, edge);
    }
    while (added->parent != 0 && priority_of(edge) > priority_of(added->parent)) {
        rotate_up(edges, edge);
    }
}

void volley_unlink_edge(sweep_edge *edges, uint32_t edge) {
    const sweep_edge *const gone = &edges[edge];
    const uint32_t *const children = gone->children;
    while (children[BELOW] != 0 && children[ABOVE] != 0) {
        rotate_up(edges, children[priority_of(children[ABOVE]) > priority_of(children[BELOW])]);
    }
    adopt_edge(edges, gone->parent, side_in_parent(edges, edge), children[BELOW] | children[ABOVE]);
    edges[gone->neighbours[BELOW]].neighbours[ABOVE] = gone->neighbours[ABOVE];
    edges[gone->neighbours[ABOVE]].neighbours[BELOW] = gone->neighbours[BELOW];
}
