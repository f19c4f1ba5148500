/* Bounds, masses and outlines of shapes of every kind. */
#ifndef VOLLEY_MEASURE_H
#define VOLLEY_MEASURE_H

#include "batches.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct volley_box {
    float min_x, min_y, max_x, max_y;
} volley_box;

/* At density 1. x, y is the centroid in the world, and inertia is about it. */
typedef struct volley_mass {
    float area, x, y, inertia;
} volley_mass;

/* out holds batch->count entries. Bounds hold the row's margin and its whole motion, and are tight
 * without a turn. An invalid row gets an empty box, with min above max. Statuses: batch statuses.
 */
VOLLEY_API volley_status volley_bounds(const volley_batch *batch, volley_box *out);
/* The same for the shapes at time 0, without their margins. An invalid row gets zeros. The areas of
 * a solid's rows sum to its own, since its edges have none. */
VOLLEY_API volley_status volley_masses(const volley_batch *batch, volley_mass *out);
/* A polygon within tolerance of the shape at time 0, without its margin, in the world, as
 * x, y, x, y ... It turns from x toward y. A point has one corner, and a segment or an edge two.
 * Returns how many it has, of which at most capacity are written; 0 for an invalid shape, or a
 * tolerance that is not a positive number. points may be NULL, to ask for the count. */
VOLLEY_API size_t volley_outline(const volley_shape *shape, float tolerance, float *points,
                                 size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
