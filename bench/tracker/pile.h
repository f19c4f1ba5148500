/* A pile of bodies that touch their neighbours and move about their places. */
#ifndef BENCH_TRACKER_PILE_H
#define BENCH_TRACKER_PILE_H

#include "engine/arena.h"

enum { PILE_GEOMETRIES = 96, PILE_KINDS = 3 };

typedef enum pile_motion { PILE_SETTLED, PILE_SHAKEN, PILE_EVENTFUL } pile_motion;

/* An eventful pile goes through every way of moving in this many steps. */
enum { EVENTFUL_STEPS = 48 };

typedef struct pile_body {
    float x, y, angle; /* at rest */
    float phases[3], rate;
} pile_body;

typedef struct pile {
    volley_store *instances;
    /* Geometry i + 1: a circle, an AABB, a capsule or, for a polygon, a shape of kind 0. */
    volley_shape shapes[PILE_GEOMETRIES];
    pile_body *bodies;
    pile_motion motion;
    size_t steps;
} pile;

/* Its rows are shuffled, or else in spatial order. */
pile *create_pile(arena *memory, size_t count, pile_motion motion, bool polygons, bool shuffled);
void advance_pile(void *input);

#endif
