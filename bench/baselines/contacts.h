/* Other libraries' work on listed pairs, and the input that they share with volley. */
#ifndef BENCH_BASELINES_CONTACTS_H
#define BENCH_BASELINES_CONTACTS_H

#include "engine/arena.h"
#include "peers.h"

/* Circles, boxes, or unscaled instances of circles and of sharp polygons with up to 8 corners. */
typedef struct listed_pairs {
    volley_store *bodies;
    const volley_pair *pairs;
    size_t count;
    const float *radii; /* for instances: of each row that is a circle, and otherwise 0 */
} listed_pairs;

typedef struct narrow_phase {
    const char *name;
    void *(*create)(arena *memory, const listed_pairs *input);
    /* Optional, not timed: copies the bodies into the library's shapes and transforms. */
    void (*load)(void *state, const listed_pairs *input);
    void (*collide)(void *state, const listed_pairs *input);
    /* The normal and the deepest point's distance; +infinity if collide found no point. */
    volley_separation (*contact)(const void *state, size_t pair);
} narrow_phase;

extern const narrow_phase circle_loop, box2d_narrow_phase, box2d3_narrow_phase;

#endif
