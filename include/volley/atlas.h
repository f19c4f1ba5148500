/* An atlas holds geometries in frames of their own. One batch of instances holds any mix. */
#ifndef VOLLEY_ATLAS_H
#define VOLLEY_ATLAS_H

#include "shapes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A geometry is checked once, when it is added, and gets the lowest free number from 1 up, so a
 * zeroed row hits nothing. A call that fails changes nothing. An index borrows the atlas until it
 * is rebuilt or destroyed; adding to the atlas leaves it good. While a call changes an atlas, no
 * other thread may use it. points holds count points, as x, y, x, y ... */

#define VOLLEY_MAX_CORNERS 64

/* An empty atlas, or NULL if memory ran out or the allocator lacks a function. */
VOLLEY_API volley_atlas *volley_atlas_create(const volley_allocator *allocator);
/* NULL is allowed. */
VOLLEY_API void volley_atlas_destroy(volley_atlas *atlas);
/* A shape of any kind but an instance, anywhere in the frame. Its motion, margin and filter are
 * ignored: those belong to the rows. Statuses: shape statuses, VOLLEY_NO_MEMORY. */
VOLLEY_API volley_status volley_atlas_add(volley_atlas *atlas, const volley_shape *shape,
                                          uint32_t *geometry);
/* A convex outline in either winding, grown by radius. A dent of up to 2^-10 of its least width, or
 * of the rounding of its coordinates, is filled. Repeated corners are dropped, as are those nearer
 * to a side than 2^-24 of its size; what is left may be a segment or a point.
 * Statuses: VOLLEY_BAD_NUMBER, VOLLEY_BAD_SIZE, VOLLEY_NO_MEMORY; VOLLEY_BAD_GEOMETRY for no
 * points, or an outline that is concave or crosses itself; VOLLEY_TOO_MANY if more than
 * VOLLEY_MAX_CORNERS stand out by more than the rounding of its coordinates. */
VOLLEY_API volley_status volley_atlas_add_polygon(volley_atlas *atlas, size_t count,
                                                  const float *points, float radius,
                                                  uint32_t *geometry);
/* The same for the convex hull of any points. */
VOLLEY_API volley_status volley_atlas_add_hull(volley_atlas *atlas, size_t count,
                                               const float *points, float radius,
                                               uint32_t *geometry);
/* A line of any form, as one-sided edges that know their neighbours. edges gets their
 * numbers: count of them if closed, else count - 1. Give all their rows the same placement. The
 * edge from p to q faces along (q.y - p.y, p.x - q.x): with y up, the solid side is on its left.
 *
 * Repeats    A point may repeat the one before, exactly or to within rounding, and a closed chain
 *            may end on its first. The edge between the two has a valid number, and hits nothing.
 * One-sided  An edge ignores other edges, and any shape whose centre is behind its line at time 0:
 *            that pair does not hit, is never the nearest, and has an invalid pair's contact. The
 *            centre of a polygon is its centroid, and that of a capsule or taper its midpoint.
 *            Other shapes hit the edge as they would a segment.
 * Smooth     A normal is the edge's own, or lies between that and a neighbour's at a convex joint;
 *            an open end turns a quarter. Any other is turned into that range, and a depth is then
 *            the move along it that clears the edge. So nothing catches on a joint. A pair that is
 *            apart then has the distance that a solver may close along that normal, and a point by
 *            the other shape.
 * Tight      Nothing passes between joined edges; both may report the contact.
 *
 * To join two chains, extend each by a point of the other, and give that extra edge no row.
 * Statuses: VOLLEY_BAD_NUMBER, VOLLEY_TOO_MANY, VOLLEY_NO_MEMORY; VOLLEY_BAD_GEOMETRY for fewer
 * than two different points. */
VOLLEY_API volley_status volley_atlas_add_chain(volley_atlas *atlas, size_t count,
                                                const float *points, bool closed, uint32_t *edges);

#define VOLLEY_MAX_SOLID_POINTS 0x400000u

enum {
    VOLLEY_MERGE_RINGS = 1 << 11, /* the solid is the union of the rings, such as a map's tiles */
    VOLLEY_PIECES_ONLY = 1 << 12  /* plain convex polygons: fewer rows, for bodies that tumble */
};

/* Any outline as it is: the region inside an odd number of rings, so a ring inside another is a
 * hole. Ring i has the next counts[i] points. Rings may wind either way, repeat points, touch,
 * share sides and cross; sides that only rounding keeps apart count as shared. *geometries gets
 * *count numbers, which stay there until the atlas next changes. Give each a row, all with the same
 * placement and one group. Together they act as the solid:
 *
 * Exact   A shape, or another solid, hits one of them exactly when it overlaps the solid.
 * Smooth  No shape gets the normal of a cut or of a buried side, so nothing catches.
 * Filled  A shape whose centre is inside gets a contact that leads out by the nearest side.
 *
 * Between two solids, and with VOLLEY_PIECES_ONLY, only the first holds. The parts are the edges of
 * its outline, as closed chains one after another, and then convex pieces. A piece ignores a shape
 * whose centre is not in it at time 0, as an edge ignores one that is behind it. Statuses:
 * VOLLEY_BAD_NUMBER, VOLLEY_NO_MEMORY; VOLLEY_BAD_GEOMETRY if there is no area; VOLLEY_TOO_MANY for
 * more than VOLLEY_MAX_SOLID_POINTS points and crossings together. */
VOLLEY_API volley_status volley_atlas_add_solid(volley_atlas *atlas, size_t rings,
                                                const size_t *counts, const float *points,
                                                unsigned options, const uint32_t **geometries,
                                                size_t *count);

/* A copy of a geometry, mirrored, stretched or sheared: x, y goes to m[0] x + m[2] y + m[4],
 * m[1] x + m[3] y + m[5], as in SVG and Godot. A circle may become an ellipse and a box a polygon;
 * a stretched capsule, taper or rounded polygon becomes a polygon within 2^-8 of its size. An edge
 * keeps its solid side and its neighbours, and the parts of a solid still act as one.
 * Statuses: VOLLEY_BAD_NUMBER, VOLLEY_NO_MEMORY; VOLLEY_BAD_GEOMETRY, also for a flat matrix. */
VOLLEY_API volley_status volley_atlas_add_transformed(volley_atlas *atlas, uint32_t geometry,
                                                      const float matrix[6], uint32_t *transformed);

/* Frees the number. An index's rows that have it hit nothing until the index is rebuilt, even if
 * the number is given out again. Statuses: VOLLEY_BAD_GEOMETRY. */
VOLLEY_API volley_status volley_atlas_remove(volley_atlas *atlas, uint32_t geometry);
/* The corners that were kept of a polygon, hull, piece or edge, turning from x toward y. points has
 * room for VOLLEY_MAX_CORNERS of them. Returns how many: 0 for any other geometry, an edge between
 * repeats, or NULL. */
VOLLEY_API size_t volley_atlas_corners(const volley_atlas *atlas, uint32_t geometry, float *points);

#ifdef __cplusplus
}
#endif
#endif
