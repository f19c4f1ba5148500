/* The scattered circles, boxes and instances of the contact scenes. */
#ifndef BENCH_CONTACTS_BODIES_H
#define BENCH_CONTACTS_BODIES_H

#include "engine/random.h"

/* Gives every row a new place in a square, a new rotation, and any sizes anew, of 1 to 2. */
static inline void scatter_bodies(volley_store *bodies, uint64_t *seed, float side) {
    for (size_t row = 0; row < bodies->count; row++) {
        bodies->x[row] = on_lattice(random_between(seed, 0, side));
        bodies->y[row] = on_lattice(random_between(seed, 0, side));
        if (bodies->kind == VOLLEY_CIRCLE) {
            bodies->radius[row] = on_lattice(random_between(seed, 1, 2));
        } else if (bodies->kind != VOLLEY_INSTANCE) {
            bodies->half_width[row] = on_lattice(random_between(seed, 1, 2));
            bodies->half_height[row] = on_lattice(random_between(seed, 1, 2));
        }
        if (bodies->cos != NULL) {
            const volley_rotation rotation = random_rotation(seed);
            bodies->cos[row] = rotation.cos;
            bodies->sin[row] = rotation.sin;
        }
    }
}

#endif
