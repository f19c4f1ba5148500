/* A line sweeps over rings by x and then y, and stops wherever edges start, end or cross
 * (Bentley-Ottmann). Each stop replaces some adjacent edges by others, and keeps their total
 * weight. So the winding numbers always add up, and rounding can only move a stop by a trifle. */
#ifndef VOLLEY_ATLAS_SOLIDS_SWEEP_H
#define VOLLEY_ATLAS_SOLIDS_SWEEP_H

#include "atlas/solids/status_tree.h"
#include "atlas/solids/work.h"

typedef enum fill_rule { ODD_WINDING, POSITIVE_WINDING } fill_rule;

typedef struct sweep_vertex {
    float x, y;
    uint32_t first_starting, ending_count; /* the second counts only edges in the tree */
} sweep_vertex;

/* Start it zeroed but for work. It keeps its memory from one sweep to the next. */
typedef struct line_sweep {
    solid_work *work;
    fill_rule rule;
    bool closes_cracks; /* edges bend to the corners that only rounding keeps off them */
    pile sorted, vertices, edges, crossings, fan;
    size_t next_vertex;
    /* The stop. Both lists go upward. */
    point2 point;
    uint32_t below, above; /* the edges that pass on each side, or 0 */
    pile arriving;         /* copies of edges */
    pile leaving;          /* numbers of edges */
} line_sweep;

/* The rings' points are pairs of floats. */
void volley_start_sweep(line_sweep *line, const ring_list *rings, fill_rule rule);
/* Returns false at the end, or after a failure. */
bool volley_next_stop(line_sweep *line);
void volley_release_sweep(line_sweep *line);

static inline sweep_edge *edge_numbered(const line_sweep *line, uint32_t edge) {
    return (sweep_edge *)line->edges.memory.data + edge;
}
static inline const sweep_edge *arriving_edge(const line_sweep *line, size_t place) {
    return (const sweep_edge *)line->arriving.memory.data + place;
}
static inline sweep_edge *leaving_edge(const line_sweep *line, size_t place) {
    return edge_numbered(line, ((const uint32_t *)line->leaving.memory.data)[place]);
}
static inline sweep_vertex *vertex_numbered(const line_sweep *line, size_t vertex) {
    return (sweep_vertex *)line->vertices.memory.data + vertex;
}
static inline point2 vertex_point(const line_sweep *line, size_t vertex) {
    return point2_of(vertex_numbered(line, vertex)->x, vertex_numbered(line, vertex)->y);
}
static inline point2 way_of_edge(const line_sweep *line, const sweep_edge *edge) {
    return point2_sub(vertex_point(line, edge->to), vertex_point(line, edge->from));
}
static inline bool is_filled(const line_sweep *line, int32_t winding) {
    return line->rule == ODD_WINDING ? winding % 2 != 0 : winding > 0;
}

/* ---- What sweeps find ---- */

/* Appends the boundary of the filled region, with that on its left (outline.c). */
void volley_trace_outline(line_sweep *line, const ring_list *rings, fill_rule rule,
                          ring_list *outline);
/* Appends convex pieces, as rings of point2, for such a boundary (pieces.c). */
void volley_cut_pieces(line_sweep *line, const ring_list *outline, ring_list *pieces);

#endif
