/* The scripts by which worlds move where no physics engine moves them. */
#include "world.h"

#include "engine/random.h"

static void put_body(const body_world *world, size_t row, float x, float y, float angle) {
    const volley_rotation rotation = volley_radians(angle);
    world->rows->x[row] = x;
    world->rows->y[row] = y;
    world->rows->cos[row] = rotation.cos;
    world->rows->sin[row] = rotation.sin;
}

/* Up to reach from its place, along each axis and in radians, once in 9 to 18 steps. */
static void swing_body(const body_world *world, size_t row, float reach) {
    uint64_t seed = row;
    const float turned = random_between(&seed, 20, 40) * (float)world->steps;
    float swings[3];
    for (size_t i = 0; i < 3; i++) {
        swings[i] = reach * volley_degrees(random_between(&seed, 0, 360) + turned).sin;
    }
    const world_body *body = &world->bodies[row];
    put_body(world, row, body->x + swings[0], body->y + swings[1], body->angle + swings[2]);
}

/* A drum's rings press together and slide over each other, rain wraps round, and runners turn back
 * every second. */
static void drive_body(const body_world *world, size_t row) {
    const world_body *body = &world->bodies[row];
    const float seconds = 2 + STEP_SECONDS * (float)world->steps; /* well out of their ranks */
    const float angle = body->angle + body->spin * seconds;
    if (world->layout == WORLD_CHURN) {
        const float from_axle = hypotf(body->x, body->y) + 1;
        const volley_rotation turn =
            volley_radians(seconds * 4 * volley_radians(from_axle).sin / from_axle);
        const float x = body->x * 0.8F;
        const float y = body->y * 0.8F;
        put_body(world, row, x * turn.cos - y * turn.sin, x * turn.sin + y * turn.cos, angle);
    } else if (world->layout == WORLD_RAIN) {
        const float y = body->y + body->speed_y * seconds;
        put_body(world, row, body->x + body->speed_x * seconds,
                 y - world->height * floorf(y / world->height), angle);
    } else {
        put_body(world, row, body->x + body->speed_x * (1 - fabsf(fmodf(seconds, 2) - 1)), body->y,
                 angle);
    }
}

void advance_world(void *input) {
    body_world *world = input;
    world->steps++;
    for (size_t i = 0; i < world->moving.count; i++) {
        if (world->layout == WORLD_PYRAMID || world->layout == WORLD_PILE) {
            swing_body(world, world->moving.items[i], 0.001F);
        } else {
            drive_body(world, world->moving.items[i]);
        }
    }
}
