/* A small rigid-body engine on one batch of instances and one tracker. Tiles and seconds, y up. */
#ifndef WORLD_H
#define WORLD_H

#include <volley.h>

#define TIME_STEP (1.0F / 60)
#define GRAVITY 25.0F
/* Contacts begin this far from a moving body, so that the solver sees them coming. */
#define MARGIN 0.1F
/* Nothing falls further than 0.3 in a step, so a pair that begins deeper did not come from above.
 */
#define TOP_SPEED 18.0F
#define DEEPEST_LANDING (TOP_SPEED * TIME_STEP)

typedef struct vector {
    float x, y;
} vector;

/* The layers. A body has one, which also says what it is. */
enum { GROUND = 1, PLATFORM = 2, WATER = 4, COIN = 8, BALLOON = 16, CRATE = 32, GUARD = 64 };
enum { PLAYER = 128, RAY = 256, SENSORS = WATER | COIN, MOVING = CRATE | GUARD | PLAYER };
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

/* Rows that stay put come first, so a platform or a sensor is always a pair's a. */
typedef struct contact {
    volley_pair pair;
    volley_manifold manifold;
    impulse impulses[2]; /* one for each of the manifold's points */
    bool began, is_ignored;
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
/* For each of count rays from the centre of owner, the first k bodies among the layers in mask. */
void world_cast(const world *space, const body *owner, uint32_t mask, size_t count,
                const vector *rays, size_t k, volley_impact *impacts);

/* solve.c: the dynamics. */

/* Gives self an impulse at a point of the world. */
void body_kick(body *self, vector point, vector direction, float amount);
/* Resolves the listed contacts and advances by TIME_STEP. */
void scene_advance(scene *now);

#endif
