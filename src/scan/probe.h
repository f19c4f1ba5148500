/* The padded bounds of one valid query shape, for a scan's prefilter. */
#ifndef VOLLEY_SCAN_PROBE_H
#define VOLLEY_SCAN_PROBE_H

#include "shapes/columns.h"

/* A box, with an axis of its own if turned, and a disc. */
typedef struct probe {
    float x, y, half_width, half_height, cos, sin, radius;
    bool turned, round; /* round: the disc is the smaller */
} probe;

/* Around the shape during the whole step: upright, or turned where that is much smaller. */
probe volley_probe(const volley_shape *shape);

#endif
