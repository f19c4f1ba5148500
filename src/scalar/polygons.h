/* The reference overlap test of polygons. */
#ifndef VOLLEY_SCALAR_POLYGONS_H
#define VOLLEY_SCALAR_POLYGONS_H

#include "scalar/overlap.h"
#include "shapes/entry.h"

/* A list of corners, which are placed from the middle. A circle has a corner, but no face. */
typedef struct polygon {
    const polygon_corner *corners;
    size_t face_count;
    vector axis, across, up;
} polygon;

/* Whether they come within reach while a moves. b's middle starts at delta from a's. */
bool volley_polygons_reach(const polygon *a, const polygon *b, vector delta, vector move,
                           float reach);

#endif
