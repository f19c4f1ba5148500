/* The platformer's rules: walking, the lift, sensors, the guard's sight and the shot. */
#include "game.h"
#include "../common/checksum.h"
#include "../common/must.h"

#include <inttypes.h>
#include <math.h>

#define RUN_SPEED 6.0F
#define RUN_GAIN 1.0F /* speed gained in a frame */
#define JUMP_SPEED 13.5F
#define SIGHT_RANGE 18.0F
#define SHOT_IMPULSE 9.0F
#define PUSH_IMPULSE 1.0F /* given in a frame to what the player walks into */
enum { MAX_PIERCED = 8, LIFT_FRAMES = 240 };

game *platformer_create(void) {
    game *state = must_exist(calloc(1, sizeof *state));
    state->space.atlas = must_exist(volley_atlas_create(NULL));
    state->space.tracker = must_exist(volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL));
    state->play = (progress){.facing = 1, .checksum = CHECKSUM_START};
    level_build(&state->space);
    world_collide(&state->space);
    return state;
}

void platformer_destroy(game *state) {
    volley_tracker_destroy(state->space.tracker);
    volley_atlas_destroy(state->space.atlas);
    free(state);
}

/* Acts on the pairs that began and ended in the last step. */
static void handle_events(world *space, score *total) {
    scene *now = &space->now;
    for (size_t i = 0; i < now->contact_count; i++) {
        const contact *touch = &now->contacts[i];
        body *met = &now->bodies[touch->pair.a];
        /* The tracker checks the mover: the player must never be in the ground. */
        total->sunk_frames += met->shape.layer == GROUND && touch->pair.b == player_row(now) &&
                              touch->manifold.points[0].distance < 0;
        if (touch->began) {
            total->dives += met->shape.layer == WATER;
            if (met->shape.layer == COIN) {
                total->coins++;
                met->is_destroyed = true;
            }
        }
    }
    for (size_t i = 0; i < now->ended_count; i++) {
        total->surfacings += now->ended[i].a == space->water;
    }
}

static void walk(world *space, progress *play, unsigned keys) {
    body *bodies = space->now.bodies;
    body *player = &bodies[player_row(&space->now)];
    vector *velocity = &play->velocity;
    const float way = (float)((keys & KEY_RIGHT) != 0) - (float)((keys & KEY_LEFT) != 0);
    const bool is_wading = play->score.dives > play->score.surfacings;
    const float wanted = way * RUN_SPEED * (is_wading ? 0.5F : 1);
    play->facing = way != 0 ? way : play->facing;
    velocity->x += fmaxf(-RUN_GAIN, fminf(wanted - velocity->x, RUN_GAIN));
    velocity->y =
        (play->is_standing && keys & KEY_UP ? JUMP_SPEED : velocity->y) - GRAVITY * TIME_STEP;

    const volley_moved moved =
        world_walk(space, player, GROUND | DYNAMIC | (keys & KEY_DOWN ? 0 : ONE_WAY), velocity);
    play->is_standing = moved.floor != VOLLEY_NO_ROW;
    play->score.slope_frames += play->is_standing && moved.normal_y < 0.8F;
    play->score.lift_frames += play->is_standing && bodies[moved.floor].shape.layer == LIFT;
    if (moved.wall != VOLLEY_NO_ROW) {
        body *wall = &bodies[moved.wall];
        body_kick(wall, (vector){wall->shape.x, wall->shape.y}, (vector){way, 0}, PUSH_IMPULSE);
    }
}

/* This comes before world_collide, which tells the index how the lift will move. */
static void drive_lift(scene *now, uint32_t frame) {
    const float way = frame / LIFT_FRAMES % 2 == 0 ? 1 : -1;
    for (body *each = now->bodies; each < now->bodies + now->body_count; each++) {
        if (each->shape.layer == LIFT) {
            each->velocity = (vector){0.5F * way, 2 * way};
        }
    }
}

/* The guard sweeps a fan of rays up and down. */
static void look(const world *space, progress *play) {
    const body *guard = &space->now.bodies[guard_row(&space->now)];
    const float lowest = 170 + 10 * volley_degrees((float)(play->frame % 360)).sin;
    vector rays[SIGHT_RAYS];
    volley_impact seen[SIGHT_RAYS];
    for (size_t i = 0; i < SIGHT_RAYS; i++) {
        const volley_rotation way = volley_degrees(lowest + (float)i);
        rays[i] = (vector){SIGHT_RANGE * way.cos, SIGHT_RANGE * way.sin};
    }
    world_cast(space, guard, GROUND | MOVING, SIGHT_RAYS, rays, 1, seen);
    play->is_seen = false;
    for (size_t i = 0; i < SIGHT_RAYS; i++) {
        const float time = fminf(seen[i].time, 1);
        play->sight_ends[i] =
            (vector){guard->shape.x + time * rays[i].x, guard->shape.y + time * rays[i].y};
        play->is_seen |= seen[i].row == player_row(&space->now);
    }
    play->score.seen_frames += play->is_seen;
}

/* The shot pops balloons and kicks crates, in order, until the ground stops it. */
static void shoot(world *space, progress *play) {
    const body *player = &space->now.bodies[player_row(&space->now)];
    const vector reach = {play->facing * MAP_WIDTH, 0};
    volley_impact hits[MAX_PIERCED];
    world_cast(space, player, GROUND | BALLOON | CRATE, 1, &reach, MAX_PIERCED, hits);
    play->reload = RELOAD_FRAMES;
    play->shot_start = play->shot_end = (vector){player->shape.x, player->shape.y};
    for (uint32_t i = 0; i < MAX_PIERCED && hits[i].row != VOLLEY_NO_ROW; i++) {
        body *target = &space->now.bodies[hits[i].row];
        play->shot_end = (vector){hits[i].x, hits[i].y};
        if (target->shape.layer == GROUND) {
            break;
        }
        body_kick(target, play->shot_end, (vector){play->facing, 0}, SHOT_IMPULSE);
        if (target->shape.layer == BALLOON) {
            play->score.popped++;
            target->is_destroyed = true;
        }
        play->score.most_pierced += i == play->score.most_pierced;
    }
}

/* The others close up, and a balloon leaves a coin. Contacts name rows, so this waits until the
 * solver is done with them. */
static void clear_away(world *space) {
    scene *now = &space->now;
    vector coins[MAX_PIERCED];
    size_t kept = 0;
    size_t coin_count = 0;
    for (const body *each = now->bodies; each < now->bodies + now->body_count; each++) {
        if (!each->is_destroyed) {
            now->bodies[kept++] = *each;
        } else if (each->shape.layer == BALLOON) {
            coins[coin_count++] = (vector){each->shape.x, each->shape.y};
        }
    }
    now->body_count = kept;
    for (size_t i = 0; i < coin_count; i++) {
        level_spawn_coin(space, coins[i]);
    }
}

static void add_to_checksum(const scene *now, progress *play) {
    for (const body *each = now->bodies; each < now->bodies + now->body_count; each++) {
        /* The atlas is at another address in each run. */
        play->checksum = checksum_add(play->checksum, &each->shape, offsetof(volley_shape, atlas));
    }
    play->checksum = checksum_add(play->checksum, play->sight_ends, sizeof play->sight_ends);
    play->checksum = checksum_add(play->checksum, &play->score, sizeof play->score);
}

void platformer_step(game *state, unsigned keys) {
    world *space = &state->space;
    progress *play = &state->play;
    handle_events(space, &play->score);
    walk(space, play, keys);
    if (play->reload > 0) {
        play->reload--;
    } else if (keys & KEY_FIRE) {
        shoot(space, play);
    }
    scene_advance(&space->now);
    clear_away(space);
    drive_lift(&space->now, play->frame);
    world_collide(space);
    look(space, play);
    add_to_checksum(&space->now, play);
    play->frame++;
}

summary platformer_summary(const game *state) {
    const scene *now = &state->space.now;
    const volley_shape *player = &now->bodies[player_row(now)].shape;
    const volley_shape *roof = &now->bodies[guard_row(now) - 1].shape;
    const score total = state->play.score;
    summary line;
    snprintf(line.text, sizeof line.text,
             "frames=%u bodies=%zu x=%.4f y=%.4f roof_x=%.3f roof_y=%.3f coins=%u dives=%u "
             "surfacings=%u popped=%u most_pierced=%u slope_frames=%u lift_frames=%u "
             "seen_frames=%u sunk_frames=%u warm_starts=%zu checksum=%016" PRIx64,
             state->play.frame, now->body_count, (double)player->x, (double)player->y,
             (double)roof->x, (double)roof->y, total.coins, total.dives, total.surfacings,
             total.popped, total.most_pierced, total.slope_frames, total.lift_frames,
             total.seen_frames, total.sunk_frames, now->warm_starts, state->play.checksum);
    return line;
}
