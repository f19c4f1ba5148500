/* A world of bodies, one instance each, that move by a script or as a physics engine has it. */
#ifndef BENCH_TRACKER_WORLD_H
#define BENCH_TRACKER_WORLD_H

#include "engine/arena.h"

enum { MOST_FORMS = 64, MOST_FORM_POINTS = 8 };

/* Two of these make Box2D's speculative distance. */
#define WORLD_MARGIN 0.01F
#define STEP_SECONDS (1.0F / 60)

typedef enum world_layout {
    WORLD_PYRAMID,
    WORLD_CHURN,
    WORLD_RAIN,
    WORLD_LEVEL,
    WORLD_PILE
} world_layout;

/* A geometry: a circle, a capsule or a polygon, by its count of points. */
typedef struct body_form {
    size_t count;
    float points[2 * MOST_FORM_POINTS], radius;
} body_form;

typedef enum body_role { BODY_FIXED, BODY_DRIVEN, BODY_FREE } body_role;

typedef struct world_body {
    body_role role;
    float x, y, angle;            /* at the start */
    float speed_x, speed_y, spin; /* a second */
} world_body;

typedef struct body_world {
    world_layout layout;
    volley_store *rows; /* those that are not free share a group */
    body_form forms[MOST_FORMS];
    size_t form_count;
    world_body *bodies;
    volley_rows moving; /* the rows that are not fixed */
    float height;       /* rain that falls below 0 starts again from here */
    size_t steps;
} body_world;

/* About count rows. */
body_world *create_bodies(arena *memory, world_layout layout, size_t count);

/* Takes a world a step on, by its layout's script. */
void advance_world(void *input);

#endif
