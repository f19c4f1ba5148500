/* What the files of the atlas share. */
#ifndef VOLLEY_ATLAS_ATLAS_H
#define VOLLEY_ATLAS_ATLAS_H

#include "atlas/points.h"
#include "shapes/entry.h"

/* Makes room for count more entries. Statuses: VOLLEY_TOO_MANY, VOLLEY_NO_MEMORY. */
volley_status volley_atlas_reserve(volley_atlas *atlas, size_t count);
/* Gives entry the lowest free number, for which there is room. */
uint32_t volley_atlas_insert(volley_atlas *atlas, const atlas_entry *entry);

/* The hull of two discs: a circle, a capsule or a taper. */
atlas_entry volley_discs_entry(point2 start, point2 end, float radius, float end_radius);

/* A polygon of three or more corners owns one block: its list of corners, then the points that
 * they were made from. */
static inline size_t listed_corners(size_t count) {
    return (count > FEW_CORNERS ? count : FEW_CORNERS) + 2;
}
static inline size_t polygon_block_size(size_t count) {
    return listed_corners(count) * sizeof(polygon_corner) + 2 * count * sizeof(float);
}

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
