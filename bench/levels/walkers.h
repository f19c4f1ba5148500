/* Capsules that walk to and fro over hills, each contender with a copy of its own. */
#ifndef BENCH_LEVELS_WALKERS_H
#define BENCH_LEVELS_WALKERS_H

#include "engine/trial.h"

enum { STOREYS = 20 };
#define WALKER_RADIUS 0.4F
#define WALKER_SPINE 1.0F
#define WALKER_GRAVITY (20.0F / 60 / 60)

/* Each storey is a ring of points, which turns from x toward y. */
typedef struct hill_level {
    size_t ring_points;
    float *points;
    float width;
    volley_index *index;
    volley_store *starts; /* of the walkers */
    size_t steps;         /* that each takes in a frame */
} hill_level;

/* A walker's move for its next step, given what was left of its last. It turns before the ends, and
 * jumps now and then. */
static inline void steer_walker(const hill_level *level, volley_store *walkers, size_t row,
                                size_t step, bool on_floor, float next_y) {
    const float x = walkers->x[row], speed = walkers->move_x[row];
    walkers->move_x[row] =
        (x < 3 && speed < 0) || (x > level->width - 3 && speed > 0) ? -speed : speed;
    walkers->move_y[row] = on_floor && (step + 7 * row) % 240 == 0 ? 0.1F : next_y - WALKER_GRAVITY;
}

static inline void shift_walker(volley_store *walkers, size_t row, float x, float y) {
    walkers->end_x[row] = walkers->x[row] += x;
    walkers->y[row] += y;
    walkers->end_y[row] = walkers->y[row] + WALKER_SPINE;
}

/* Every contender's state starts with this. */
typedef struct walkers {
    volley_store *rows;
    size_t step;
} walkers;

walkers copy_walkers(arena *memory, const hill_level *level);
contender box2d3_walkers(arena *memory, const hill_level *level);

#endif
