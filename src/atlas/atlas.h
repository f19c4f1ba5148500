/* What the files of the atlas share. */
#ifndef VOLLEY_ATLAS_ATLAS_H
#define VOLLEY_ATLAS_ATLAS_H

#include "atlas/points.h"
#include "shapes/entry.h"

/* Makes room for count more entries. Statuses: VOLLEY_TOO_MANY, VOLLEY_NO_MEMORY. */
volley_status volley_atlas_reserve(volley_atlas *atlas, size_t count);
/* Gives entry the lowest free number, for which there is room. */
uint32_t volley_atlas_insert(volley_atlas *atlas, const atlas_entry *entry);

/* Both, for an entry that owns no memory. */
volley_status volley_add_entry(volley_atlas *atlas, const atlas_entry *entry, uint32_t *geometry);

/* The hull of two discs: a circle, a capsule or a taper. */
atlas_entry volley_discs_entry(point2 start, point2 end, float radius, float end_radius);

/* What a solid's piece knows of the whole. */
typedef struct piece_fill {
    struct solid_sides *sides; /* shared with the other pieces */
    affine map;                /* from the frame of those to the piece's */
    double slack;              /* how far rounding may have moved the solid's edges from it */
} piece_fill;

/* A polygon of three or more corners owns one block: its list of corners, the points that they were
 * made from, and for a piece its fill. */
static inline size_t listed_corners(size_t count) {
    return (count > FEW_CORNERS ? count : FEW_CORNERS) + 2;
}
static inline size_t polygon_block_size(size_t count, family of) {
    return listed_corners(count) * sizeof(polygon_corner) + count * sizeof(point2) +
           (of == PIECES ? sizeof(piece_fill) : 0);
}
static inline point2 *points_in_block(void *block, size_t count) {
    return (void *)((polygon_corner *)block + listed_corners(count));
}
static inline const point2 *kept_points(const atlas_entry *entry) {
    return points_in_block(entry->block, entry->disc.kept_count);
}
static inline piece_fill *fill_of(const atlas_entry *piece) {
    return (void *)(points_in_block(piece->block, piece->disc.kept_count) + piece->disc.kept_count);
}

/* In place of a radius. A solid's plain pieces are tested one by one in float, so they must overlap
 * by that rounding. They get a radius for it which is no part of their shape. */
#define ONLY_OVERLAP (-1.0f)

/* Inserts a convex polygon of three or more corners, which turn from x toward y, given room and
 * its block. With a fill, it is a piece. */
uint32_t volley_insert_polygon(volley_atlas *atlas, size_t count, const point2 *points,
                               float radius, const piece_fill *fill, void *block);
/* The same, but it finds the memory. Statuses: VOLLEY_TOO_MANY, VOLLEY_NO_MEMORY. */
volley_status volley_add_corners(volley_atlas *atlas, size_t count, const point2 *points,
                                 float radius, const piece_fill *fill, uint32_t *geometry);
/* Of three or more corners, from the first. */
point2 volley_centroid(size_t count, const point2 *points);
/* Drops the corners that do not turn left, and returns how many remain. */
size_t volley_keep_left_turns(size_t count, point2 *points);

/* The edge between two floats' points. before and after lead along its neighbours, and are zero at
 * an open end. */
atlas_entry volley_edge_entry(point2 start, point2 end, point2 before, point2 after);
/* The direction of the neighbour at one end of an edge that runs along way, as far as the edge
 * knows it: a concave joint counts as straight. It has the neighbour's length. */
point2 volley_neighbour_of(const atlas_entry *edge, point2 way, bool at_end);

/* The corners of a convex hull, turning from x toward y. */
typedef struct convex_hull {
    size_t count;
    point2 corners[VOLLEY_MAX_CORNERS];
    point2 largest;  /* of the coordinates, on each axis */
    double flatness; /* points that stood out by less than this were dropped */
} convex_hull;

/* For one or more checked points. Statuses: VOLLEY_TOO_MANY, VOLLEY_NO_MEMORY. */
volley_status volley_find_hull(const volley_allocator *allocator, size_t count, const float *points,
                               convex_hull *hull);
/* Whether the points, in their order, go once round their hull, but for slight dents. */
bool volley_follows_hull(size_t count, const float *points, const convex_hull *hull);

#endif
