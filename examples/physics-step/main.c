/* Ten seconds of the platformer with no window or input: the player runs right, then waits. */
#include "game.h"

#include <stdlib.h>

enum { STEPS = 600, RUNNING_STEPS = 240 };

static const char *name_of(const body *self) {
    switch (self->shape.layer) {
    case CRATE:
        return "crate";
    case GUARD:
        return "guard";
    case PLAYER:
        return "character";
    default:
        return "level";
    }
}

static void print_sight(const world *space, const char *way, vector reach) {
    const body *bodies = space->now.bodies;
    volley_impact seen;
    world_cast(space, &bodies[guard_row(&space->now)], GROUND | MOVING, 1, &reach, 1, &seen);
    printf("look=%s sees=%s x=%.3f y=%.3f\n", way,
           seen.row != VOLLEY_NO_ROW ? name_of(&bodies[seen.row]) : "nothing", (double)seen.x,
           (double)seen.y);
}

int main(void) {
    game *state = platformer_create();
    const scene *now = &state->space.now;
    for (int step = 1; step <= STEPS; step++) {
        platformer_step(state, step <= RUNNING_STEPS ? KEY_RIGHT : 0);
        if (step % 120 == 0) {
            const volley_shape *player = &now->bodies[player_row(now)].shape;
            printf("character_at_step=%d x=%.3f y=%.3f\n", step, (double)player->x,
                   (double)player->y);
        }
    }
    print_sight(&state->space, "left", (vector){-50, 0});
    print_sight(&state->space, "right", (vector){50, 0});
    print_sight(&state->space, "down", (vector){0, -50});
    print_sight(&state->space, "up", (vector){0, 5});
    for (const body *each = now->bodies; each < now->bodies + now->body_count; each++) {
        if (each->shape.layer & MOVING) {
            printf("body=%s x=%.3f y=%.3f speed_x=%.3f speed_y=%.3f\n", name_of(each),
                   (double)each->shape.x, (double)each->shape.y, (double)each->velocity.x,
                   (double)each->velocity.y);
        }
    }
    platformer_destroy(state);
    return EXIT_SUCCESS;
}
