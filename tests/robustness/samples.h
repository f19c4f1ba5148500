/* An atlas with a geometry of every sort, and shapes that can be of any kind. */
#ifndef SAMPLES_H
#define SAMPLES_H

#include <volley.h>

/* Each reaches 1 or a little less from its origin, and all but the edge hold that origin. */
enum {
    SAMPLE_DISC = 1,
    SAMPLE_BOX,
    SAMPLE_CAPSULE,
    SAMPLE_ELLIPSE,
    SAMPLE_TAPER,
    SAMPLE_TRIANGLE,
    SAMPLE_OCTAGON,
    SAMPLE_MOST_CORNERS,
    SAMPLE_EDGE,
    SAMPLE_COUNT = SAMPLE_EDGE
};

/* Adds the samples to an empty atlas. */
void add_samples(volley_atlas *atlas);
/* Made at the first call, and never changed. */
const volley_atlas *sample_atlas(void);
/* The 2 * count coordinates of a regular polygon that reaches 1. */
void make_ring(size_t count, float *points);

/* Changes only the kind; an instance becomes one of the octagon. */
volley_shape as_kind(volley_shape shape, volley_kind kind);
/* Sets every radius and half extent. An instance is scaled to match, and is no longer turned. */
void set_size(volley_shape *shape, float size);

#endif
