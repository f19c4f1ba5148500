/* The world of the physics scene, which is also played as one batch of instances. */
#ifndef BENCH_FRAMES_PHYSICS_H
#define BENCH_FRAMES_PHYSICS_H

#include "game.h"

enum { CIRCLES, BOXES, CAPSULES, KINDS };
enum { RAYS = 1000, RAY_LENGTH = 30, AREA_PER_BODY = 14, USUAL_BODIES = 6000 };

typedef struct body {
    float x, y, angle;
    float velocity_x, velocity_y, spin;
    float half_length, half_thickness;
} body;

typedef struct world {
    body *bodies[KINDS];
    volley_store *packed[KINDS], *rays;
    volley_index *indexes[KINDS];
    float *cos, *sin;
    volley_pairs *pairs;
    volley_manifold *manifolds; /* of all six pairings, one after another */
    size_t manifold_count, manifold_capacity;
    volley_impact impacts[KINDS][RAYS]; /* the first kind's end up as the closest of all */
    float side;
    uint64_t seed;
} world;

/* Its state is a world, with a batch for each kind. */
extern const game physics_game;

void move_bodies(body *bodies, size_t count, float side);
/* Appends the manifolds of the world's pairs. */
void add_manifolds(world *self, const volley_batch *a, const volley_batch *b);
/* Draws new rays. */
volley_batch aim_rays(world *self);

#endif
