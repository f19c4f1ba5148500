/* A small rigid-body engine on one batch of instances and one tracker. Tiles and seconds, y up. */
#ifndef WORLD_H
#define WORLD_H

#include <volley.h>

#define TIME_STEP (1.0F / 60)
#define GRAVITY 25.0F
/* A body at rest sweeps nothing, so this keeps its contacts, and their impulses, alive. */
#define MARGIN 0.01F

typedef struct vector {
    float x, y;
} vector;

/* The layers. A body has one, which also says what it is. */
enum { GROUND = 1, PLATFORM = 2, WATER = 4, COIN = 8, BALLOON = 16, CRATE = 32, GUARD = 64 };
enum { PLAYER = 128, RAY = 256, LIFT = 512 };
enum { ONE_WAY = PLATFORM | LIFT, DYNAMIC = CRATE | GUARD, MOVING = DYNAMIC | PLAYER };
enum { MAX_BODIES = 128, MAX_CONTACTS = 256 };

typedef struct body {
    volley_shape shape; /* an instance, whose origin is the centre of mass */
    uint64_t handle;    /* by which the tracker knows it, whatever its row */
    vector velocity;
    float spin, inverse_mass, inverse_inertia, friction;
    bool is_destroyed; /* it goes when the step ends */
} body;

typedef struct impulse {
    float push, friction;
} impulse;

/* Rows that stay put come first, so a sensor is always a pair's a. */
typedef struct contact {
    volley_pair pair;
    volley_manifold manifold;
    impulse impulses[2]; /* one for each of the manifold's points */
    bool began;
} contact;

/* All that changes. A copy of it is a saved state. */
typedef struct scene {
    size_t body_count, contact_count, ended_count, warm_starts;
    uint64_t last_handle;
    body bodies[MAX_BODIES];
    contact contacts[MAX_CONTACTS];         /* in the tracker's order */
    volley_handle_pair ended[MAX_CONTACTS]; /* their rows may be gone by now */
} scene;

typedef struct world {
    volley_atlas *atlas;
    volley_tracker *tracker;
    uint32_t coin_geometry;
    uint64_t water;
    scene now;
} world;

/* collide.c: all that a step asks of volley. */

/* Lists the contacts. A step ends with this, so that a saved scene is one that the tracker saw. */
void world_collide(world *space);
void world_restore(world *space, const scene *saved);
/* Takes self at a velocity through the layers in mask, and leaves in it what was not blocked. */
volley_moved world_walk(const world *space, body *self, uint32_t mask, vector *velocity);
/* For each of count rays from the centre of owner, the first k bodies among the layers in mask. */
void world_cast(const world *space, const body *owner, uint32_t mask, size_t count,
                const vector *rays, size_t k, volley_impact *impacts);

/* solve.c: the dynamics. */

/* Gives self an impulse at a point of the world. */
void body_kick(body *self, vector point, vector direction, float amount);
/* Resolves the listed contacts and advances all but the player by TIME_STEP. */
void scene_advance(scene *now);

#endif
