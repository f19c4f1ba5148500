/* The game's rules. Angles go through volley_degrees, since libm's sine differs between systems. */
#include "game.h"

#include "../common/checksum.h"
#include "../common/must.h"

#include <inttypes.h>
#include <math.h>

enum { SAFE_FRAMES = 90, DRONE_REST = 75, PETALS = 20 };
enum { MISSILE_SPEED = 5, MISSILE_SIGHT = 350 };

game game_create(void) {
    return (game){
        .player = volley_circle(BOSS_X, FIELD - 120, 3),
        .bullets = must_exist(volley_store_create(VOLLEY_ELLIPSE, VOLLEY_WITH_MOTION, NULL)),
        .shots = must_exist(volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_MOTION, NULL)),
        .missiles = must_exist(volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_MOTION, NULL)),
        .drone_index = must_exist(volley_index_create(NULL)),
    };
}

void game_destroy(game *state) {
    volley_store_destroy(state->bullets);
    volley_store_destroy(state->shots);
    volley_store_destroy(state->missiles);
    volley_index_destroy(state->drone_index);
}

/* ---- Steering ---- */

static volley_rotation tenths_of_degree(uint32_t angle) {
    return volley_degrees((float)(angle % 3600) / 10);
}

static void launch(volley_store *store, volley_shape shape, volley_rotation heading, float speed,
                   uint64_t id) {
    shape.move_x = heading.cos * speed;
    shape.move_y = heading.sin * speed;
    MUST(volley_store_add(store, &shape, id));
}

static float step_inside(float position, bool back, bool forward, float speed) {
    return (forward && position < FIELD - 12 ? speed : 0) - (back && position > 12 ? speed : 0);
}

static void steer_player(game *state, unsigned keys) {
    volley_shape *player = &state->player;
    const float speed = keys & KEY_SLOW ? 1.5F : 4;
    player->move_x = step_inside(player->x, keys & KEY_LEFT, keys & KEY_RIGHT, speed);
    player->move_y = step_inside(player->y, keys & KEY_UP, keys & KEY_DOWN, speed);
    if (keys & KEY_FIRE && state->frame % 3 == 0) {
        for (uint32_t angle = 2660; angle <= 2740; angle += 40) {
            const volley_shape shot = volley_circle(player->x, player->y, 1);
            launch(state->shots, shot, tenths_of_degree(angle), 36, 0);
        }
    }
    if (keys & KEY_FIRE && state->frame % 15 == 0 && state->missiles->count < MAX_MISSILES) {
        const volley_shape missile = volley_circle(player->x, player->y, 3);
        const uint32_t angle = state->frame % 2 ? 2200 : 3200;
        launch(state->missiles, missile, tenths_of_degree(angle), MISSILE_SPEED, 0);
    }
}

static void fire(game *state, uint32_t angle, float half_length, float half_width, uint64_t id) {
    if (state->bullets->count < MAX_BULLETS) {
        const volley_rotation heading = tenths_of_degree(angle);
        const volley_shape bullet =
            volley_ellipse(BOSS_X, BOSS_Y, half_length, half_width, heading);
        launch(state->bullets, bullet, heading, 1, id);
        state->score.fired++;
    }
}

/* Spiral arms, cut by lanes to slip through, and now and then a ring of large petals. */
static void fire_bullets(game *state) {
    for (uint32_t i = 0; i < ARMS * FAN; i++) {
        const uint32_t angle = state->frame * 6 + i / FAN * (3600 / ARMS) + i % FAN * 13;
        if ((angle + state->frame) % 400 >= 70) {
            fire(state, angle, 1.75F, 0.875F, i);
        }
    }
    for (uint32_t i = 0; i < PETALS && state->frame % 120 == 0; i++) {
        fire(state, state->frame + i * (3600 / PETALS), 10, 4, PETAL);
    }
}

static void place_drones(game *state) {
    for (uint32_t i = 0; i < DRONES; i++) {
        const volley_rotation orbit = tenths_of_degree(state->frame * 4 + i * (3600 / DRONES));
        state->drones[i] = volley_obb(BOSS_X + 270 * orbit.cos, BOSS_Y + 170 * orbit.sin, 9, 9,
                                      tenths_of_degree(state->frame * 20 + i * 150));
        state->drones[i].layer = state->frame >= state->drone_returns[i]; /* 0 switches it off */
    }
}

/* A whip: each link takes the heading that the one before it had a moment ago, and is thinner. */
static void bend_laser(game *state) {
    state->laser_x[0] = BOSS_X;
    state->laser_y[0] = BOSS_Y;
    state->laser_radius[0] = 11;
    for (uint32_t i = 0; i < LASER_LINKS; i++) {
        const float sweep = 50 * tenths_of_degree(state->frame * 5 + 900).sin;
        const float ripple = 35 * tenths_of_degree(state->frame * 15 + 7200 - i * 90).sin;
        const volley_rotation heading = volley_degrees(90 + sweep + ripple);
        state->laser_x[i + 1] = state->laser_x[i] + 7 * heading.cos;
        state->laser_y[i + 1] = state->laser_y[i] + 7 * heading.sin;
        state->laser_radius[i + 1] = state->laser_radius[i] - 10.0F / LASER_LINKS;
    }
}

void game_steer(game *state, unsigned keys) {
    steer_player(state, keys);
    fire_bullets(state);
    place_drones(state);
    bend_laser(state);
}

/* ---- Collisions ---- */

/* Keeps the rows whose centres are in area, or the others, and returns how many went. */
static uint32_t keep(volley_store *store, volley_shape area, bool inside) {
    uint64_t bits[VOLLEY_WORDS(MAX_BULLETS)];
    const size_t before = store->count;
    /* Points at rest are far cheaper to test than moving ellipses, and enough here. */
    const float radius = 0;
    volley_batch centres = volley_circles(store->count, store->x, store->y, &radius);
    centres.radius.stride = VOLLEY_SHARED;
    MUST(volley_overlap_bits(&area, &centres, bits));
    for (size_t i = 0; !inside && i < VOLLEY_WORDS(before); i++) {
        bits[i] = ~bits[i];
    }
    MUST(volley_store_keep(store, bits));
    return (uint32_t)(before - store->count);
}

static bool touches(const volley_shape *shape, const volley_batch *batch) {
    uint32_t row;
    MUST(volley_overlap_first(shape, batch, &row));
    return row != VOLLEY_NO_ROW;
}

static void graze_bullets(game *state, const volley_shape *aura, const volley_batch *bullets) {
    uint32_t rows[1024];
    volley_rows near = {rows, sizeof rows / sizeof *rows, 0};
    /* A full buffer holds the first hits, and no more than those need score. */
    const volley_status status = volley_overlap(aura, bullets, &near);
    MUST(status == VOLLEY_FULL ? VOLLEY_OK : status);
    for (size_t i = 0; i < near.count; i++) {
        state->score.grazes += !(state->bullets->id[rows[i]] & GRAZED);
        state->bullets->id[rows[i]] |= GRAZED;
    }
}

static void collide_player(game *state) {
    const volley_batch bullets = volley_store_batch(state->bullets);
    /* Each link ends where the next starts, so one array serves as both columns. */
    const volley_batch laser =
        volley_tapers(LASER_LINKS, state->laser_x, state->laser_y, state->laser_x + 1,
                      state->laser_y + 1, state->laser_radius, state->laser_radius + 1);

    volley_shape aura = state->player;
    aura.margin = GRAZE_MARGIN;
    graze_bullets(state, &aura, &bullets);
    state->score.laser_grazes += touches(&aura, &laser);

    if (state->frame < state->safe_until) {
        return;
    }
    const bool shot = touches(&state->player, &bullets);
    const bool burnt = touches(&state->player, &laser);
    if (shot || burnt) {
        state->score.bullet_hits += shot;
        state->score.laser_hits += burnt;
        state->safe_until = state->frame + SAFE_FRAMES;
        const volley_shape blast = volley_circle(state->player.x, state->player.y, 70);
        state->score.cleared += keep(state->bullets, blast, false);
    }
}

/* Turns each missile toward the nearest living drone in its sight. One call finds them all. */
static void guide_missiles(game *state, const volley_batch *drones) {
    volley_store *missiles = state->missiles;
    const volley_batch flying = volley_store_batch(missiles);
    volley_neighbor targets[MAX_MISSILES];
    MUST(volley_index_build(state->drone_index, drones, NULL));
    MUST(volley_index_nearest_many(state->drone_index, &flying, 0, 0, 1, MISSILE_SIGHT, targets));
    for (size_t i = 0; i < missiles->count; i++) {
        if (targets[i].row == VOLLEY_NO_ROW) {
            continue;
        }
        /* The normal points from the drone to the missile. */
        const float x = missiles->move_x[i] - 0.6F * targets[i].normal_x;
        const float y = missiles->move_y[i] - 0.6F * targets[i].normal_y;
        const float scale = MISSILE_SPEED / sqrtf(x * x + y * y);
        missiles->move_x[i] = scale * x;
        missiles->move_y[i] = scale * y;
    }
}

/* A shot covers twice a drone's width in a frame: only a swept test is sure to catch it.
 * Returns the kills. */
static uint32_t collide_shots(game *state, volley_store *shots, const volley_batch *drones) {
    const size_t before = shots->count;
    for (uint32_t row = (uint32_t)shots->count; row-- > 0;) {
        const volley_batch flying = volley_store_batch(shots);
        const volley_shape shot = volley_row(&flying, row);
        volley_impact impact;
        MUST(volley_cast(&shot, drones, 0, &impact));
        if (impact.row != VOLLEY_NO_ROW) {
            state->drones[impact.row].layer = 0;
            state->drone_returns[impact.row] = state->frame + DRONE_REST;
            MUST(volley_store_remove(shots, row));
        }
    }
    return (uint32_t)(before - shots->count);
}

void game_collide(game *state) {
    const float half = FIELD / 2.0F;
    const volley_shape field = volley_aabb(half, half, half + 10, half + 10);
    const volley_batch drones = volley_shapes(DRONES, state->drones, sizeof *state->drones);
    collide_player(state);
    guide_missiles(state, &drones);
    const uint32_t missile_kills = collide_shots(state, state->missiles, &drones);
    state->score.missile_kills += missile_kills;
    state->score.kills += missile_kills + collide_shots(state, state->shots, &drones);
    state->score.culled += keep(state->bullets, field, true);
    keep(state->shots, field, true);
    keep(state->missiles, field, true);
}

/* ---- Moving on ---- */

static void advance(volley_store *store) {
    for (size_t row = 0; row < store->count; row++) {
        store->x[row] += store->move_x[row];
        store->y[row] += store->move_y[row];
    }
}

void game_move(game *state) {
    state->player.x += state->player.move_x;
    state->player.y += state->player.move_y;
    advance(state->bullets);
    advance(state->shots);
    advance(state->missiles);
    state->frame++;
}

summary game_summary(const game *state) {
    uint64_t sum = checksum_add(CHECKSUM_START, &state->player.x, sizeof(float));
    sum = checksum_add(sum, &state->player.y, sizeof(float));
    sum = checksum_add(sum, state->drone_returns, sizeof state->drone_returns);
    const volley_store *stores[] = {state->bullets, state->shots, state->missiles};
    for (size_t i = 0; i < 3; i++) {
        sum = checksum_add(sum, stores[i]->x, stores[i]->count * sizeof(float));
        sum = checksum_add(sum, stores[i]->y, stores[i]->count * sizeof(float));
        sum = checksum_add(sum, stores[i]->id, stores[i]->count * sizeof(uint64_t));
    }
    const score total = state->score;
    summary line;
    snprintf(line.text, sizeof line.text,
             "frames=%u bullets=%zu fired=%u culled=%u cleared=%u grazes=%u laser_grazes=%u "
             "bullet_hits=%u laser_hits=%u kills=%u missile_kills=%u checksum=%016" PRIx64,
             state->frame, state->bullets->count, total.fired, total.culled, total.cleared,
             total.grazes, total.laser_grazes, total.bullet_hits, total.laser_hits, total.kills,
             total.missile_kills, sum);
    return line;
}
