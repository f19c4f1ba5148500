/* Rings of floats on their way into a sweep and out of it. */
#ifndef VOLLEY_ATLAS_SOLIDS_RINGS_H
#define VOLLEY_ATLAS_SOLIDS_RINGS_H

#include "atlas/solids/sweep.h"

static inline float *ring_points(const ring_list *rings, size_t ring) {
    return (float *)rings->points.memory.data + 2 * ring_start(rings, ring);
}

/* Makes a ring of the points past the last one, without those that lie in line with their
 * neighbours. */
void volley_end_straightened(solid_work *work, ring_list *rings);

/* The boundary of a caller's checked rings, with the solid on its left and no repeats. */
void volley_find_outline(line_sweep *line, size_t rings, const size_t *counts, const float *points,
                         bool merged, ring_list *outline);

#endif
