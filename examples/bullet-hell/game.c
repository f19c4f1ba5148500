/* The game's rules. Angles go through volley_degrees, since libm's sine differs between systems. */
#include "game.h"

#include "../common/checksum.h"
#include "../common/must.h"

#include <inttypes.h>
#include <math.h>

enum { SAFE_FRAMES = 90, DRONE_REST = 75, PETALS = 20, KNIVES = 24, CURVING_FRAMES = 240 };
enum { LASER_PERIOD = 180, LASER_WARNING = 60, LASER_SWEEP = 25, LASER_LENGTH = 700 };
enum { MISSILE_SPEED = 5, MISSILE_SIGHT = 350, MAX_SHOTS = 256 /* none lasts 30 frames */ };

game game_create(void) {
    return (game){
        .player = volley_circle(BOSS_X, FIELD - 120, 3),
        .bullets = must_exist(calloc(MAX_BULLETS, sizeof(bullet))),
        .shots = must_exist(volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_MOTION, NULL)),
        .missiles = must_exist(volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_MOTION, NULL)),
        .drone_index = must_exist(volley_index_create(NULL)),
    };
}

void game_destroy(game *state) {
    free(state->bullets);
    volley_store_destroy(state->shots);
    volley_store_destroy(state->missiles);
    volley_index_destroy(state->drone_index);
}

/* Each column points at a field of the first bullet. A direction may have any length, so the
 * velocity serves as one. */
volley_batch game_bullets(const game *state) {
    const bullet *first = state->bullets;
    return (volley_batch){.count = state->bullet_count,
                          .kinds = {&first->kind, sizeof *first},
                          .x = {&first->x, sizeof *first},
                          .y = {&first->y, sizeof *first},
                          .radius = {&first->radius, sizeof *first},
                          .half_width = {&first->half_length, sizeof *first},
                          .half_height = {&first->half_width, sizeof *first},
                          .cos = {&first->speed_x, sizeof *first},
                          .sin = {&first->speed_y, sizeof *first}};
}

/* ---- Steering ---- */

static volley_rotation tenths_of_degree(uint32_t angle) {
    return volley_degrees((float)(angle % 3600) / 10);
}

static void launch(volley_store *store, volley_shape shape, volley_rotation heading, float speed) {
    shape.move_x = heading.cos * speed;
    shape.move_y = heading.sin * speed;
    MUST(volley_store_add(store, &shape, 0));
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
            launch(state->shots, shot, tenths_of_degree(angle), 36);
        }
    }
    if (keys & KEY_FIRE && state->frame % 15 == 0 && state->missiles->count < MAX_MISSILES) {
        const volley_shape missile = volley_circle(player->x, player->y, 3);
        const uint32_t angle = state->frame % 2 ? 2200 : 3200;
        launch(state->missiles, missile, tenths_of_degree(angle), MISSILE_SPEED);
    }
}

static void fire(game *state, bullet model, uint32_t angle) {
    if (state->bullet_count < MAX_BULLETS) {
        const volley_rotation heading = tenths_of_degree(angle);
        model.x = BOSS_X;
        model.y = BOSS_Y;
        model.speed_x = heading.cos;
        model.speed_y = heading.sin;
        state->bullets[state->bullet_count++] = model;
        state->score.fired++;
    }
}

/* Spiral arms of rice and of pellets, cut by lanes to slip through. Now and then come a ring of
 * large petals, and one of knives that curve. */
static void fire_bullets(game *state) {
    const bullet rice = {.kind = VOLLEY_ELLIPSE, .half_length = 1.75F, .half_width = 0.875F};
    const bullet pellet = {.kind = VOLLEY_CIRCLE, .radius = 1.125F};
    const bullet petal = {
        .kind = VOLLEY_ELLIPSE, .half_length = 10, .half_width = 4, .look = PETAL};
    const bullet knife = {
        .kind = VOLLEY_OBB, .half_length = 9, .half_width = 1.5F, .curve = 0.25F, .look = KNIFE};
    for (uint32_t i = 0; i < ARMS * FAN; i++) {
        const uint32_t angle = state->frame * 6 + i / FAN * (3600 / ARMS) + i % FAN * 13;
        bullet model = i / FAN % 2 ? pellet : rice;
        model.look = i;
        if ((angle + state->frame) % 400 >= 70) {
            fire(state, model, angle);
        }
    }
    for (uint32_t i = 0; i < PETALS && state->frame % 120 == 0; i++) {
        fire(state, petal, state->frame + i * (3600 / PETALS));
    }
    for (uint32_t i = 0; i < KNIVES && state->frame % 120 == 60; i++) {
        fire(state, knife, i * (3600 / KNIVES));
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

/* It warns, and then sweeps, from each side in turn. In a frame it passes over more than its width
 * and the player's, so only its turn makes sure of a hit. */
static void aim_laser(game *state) {
    const float degrees_a_frame = state->frame / LASER_PERIOD % 2 ? -2.4F : 2.4F;
    const uint32_t phase = state->frame % LASER_PERIOD;
    const uint32_t swept = phase > LASER_WARNING ? phase - LASER_WARNING : 0;
    const volley_rotation heading = volley_degrees(90 + degrees_a_frame * ((float)swept - 16.5F));
    const float length = swept < LASER_SWEEP ? LASER_LENGTH : 0;
    state->laser = volley_taper(BOSS_X, BOSS_Y, BOSS_X + length * heading.cos,
                                BOSS_Y + length * heading.sin, 6, 1);
    state->laser.turn = degrees_a_frame * (3.14159265F / 180);
    state->laser.layer = phase >= LASER_WARNING && swept < LASER_SWEEP;
}

void game_steer(game *state, unsigned keys) {
    steer_player(state, keys);
    fire_bullets(state);
    place_drones(state);
    aim_laser(state);
}

/* ---- Collisions ---- */

/* Keeps the bullets whose centres are in area, or the others, and returns how many went. */
static uint32_t keep_bullets(game *state, volley_shape area, bool inside) {
    uint64_t bits[VOLLEY_WORDS(MAX_BULLETS)];
    const size_t before = state->bullet_count;
    /* Points are far cheaper to test than the shapes, and enough here. */
    const float radius = 0;
    volley_batch centres = game_bullets(state);
    centres.kind = VOLLEY_CIRCLE;
    centres.kinds.data = NULL;
    centres.radius = (volley_floats){&radius, VOLLEY_SHARED};
    MUST(volley_overlap_bits(&area, &centres, bits));
    for (size_t i = 0; !inside && i < VOLLEY_WORDS(before); i++) {
        bits[i] = ~bits[i];
    }
    state->bullet_count = volley_keep(state->bullets, sizeof(bullet), before, bits);
    return (uint32_t)(before - state->bullet_count);
}

static void cull(volley_store *store, const volley_shape *field) {
    uint64_t inside[VOLLEY_WORDS(MAX_SHOTS)];
    const volley_batch rows = volley_still(volley_store_batch(store));
    MUST(volley_overlap_bits(field, &rows, inside));
    MUST(volley_store_cull(store, inside));
}

/* One scan finds the bullets that graze, and each scores once. Only those can hit, so only they are
 * tested again. Returns whether any does. Bullets are slow, so neither side needs its motion. */
static bool graze_bullets(game *state) {
    static uint32_t rows[MAX_BULLETS];
    static volley_pair pairs[MAX_BULLETS];
    const volley_batch bullets = game_bullets(state);
    volley_shape player = volley_circle(state->player.x, state->player.y, state->player.radius);
    volley_rows near = {rows, MAX_BULLETS, 0};
    player.margin = GRAZE_MARGIN;
    MUST(volley_overlap(&player, &bullets, &near));
    for (size_t i = 0; i < near.count; i++) {
        state->score.grazes += !state->bullets[rows[i]].grazed;
        state->bullets[rows[i]].grazed = true;
        pairs[i] = (volley_pair){0, rows[i]};
    }
    player.margin = 0;
    const volley_batch alone = volley_one(&player);
    volley_pairs hits = {.items = pairs, .capacity = MAX_BULLETS};
    MUST(volley_overlap_listed(&alone, &bullets, pairs, near.count, &hits));
    return hits.count > 0;
}

static void collide_player(game *state) {
    volley_shape aura = state->player;
    aura.margin = GRAZE_MARGIN;
    state->score.laser_grazes += volley_test(&aura, &state->laser);
    const bool shot = graze_bullets(state);
    const bool burnt = volley_test(&state->player, &state->laser);
    if ((shot || burnt) && state->frame >= state->safe_until) {
        state->score.bullet_hits += shot;
        state->score.laser_hits += burnt;
        state->safe_until = state->frame + SAFE_FRAMES;
        const volley_shape blast = volley_circle(state->player.x, state->player.y, 70);
        state->score.cleared += keep_bullets(state, blast, false);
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
    state->score.culled += keep_bullets(state, field, true);
    cull(state->shots, &field);
    cull(state->missiles, &field);
}

/* ---- Moving on ---- */

static void advance(volley_store *store) {
    for (size_t row = 0; row < store->count; row++) {
        store->x[row] += store->move_x[row];
        store->y[row] += store->move_y[row];
    }
}

/* A bullet that curves needs no other turning: it points along its velocity. */
static void advance_bullet(bullet *own) {
    own->x += own->speed_x;
    own->y += own->speed_y;
    if (own->age++ < CURVING_FRAMES && own->curve != 0) {
        const volley_rotation heading = volley_compose(
            (volley_rotation){own->speed_x, own->speed_y}, volley_degrees(own->curve));
        own->speed_x = heading.cos;
        own->speed_y = heading.sin;
    }
}

void game_move(game *state) {
    state->player.x += state->player.move_x;
    state->player.y += state->player.move_y;
    for (size_t i = 0; i < state->bullet_count; i++) {
        advance_bullet(&state->bullets[i]);
    }
    advance(state->shots);
    advance(state->missiles);
    state->frame++;
}

summary game_summary(const game *state) {
    uint64_t sum = checksum_add(CHECKSUM_START, &state->player.x, sizeof(float));
    sum = checksum_add(sum, &state->player.y, sizeof(float));
    sum = checksum_add(sum, state->drone_returns, sizeof state->drone_returns);
    sum = checksum_add(sum, state->bullets, state->bullet_count * sizeof(bullet));
    const volley_store *stores[] = {state->shots, state->missiles};
    for (size_t i = 0; i < 2; i++) {
        sum = checksum_add(sum, stores[i]->x, stores[i]->count * sizeof(float));
        sum = checksum_add(sum, stores[i]->y, stores[i]->count * sizeof(float));
    }
    const score total = state->score;
    summary line;
    snprintf(line.text, sizeof line.text,
             "frames=%u bullets=%zu fired=%u culled=%u cleared=%u grazes=%u laser_grazes=%u "
             "bullet_hits=%u laser_hits=%u kills=%u missile_kills=%u checksum=%016" PRIx64,
             state->frame, state->bullet_count, total.fired, total.culled, total.cleared,
             total.grazes, total.laser_grazes, total.bullet_hits, total.laser_hits, total.kills,
             total.missile_kills, sum);
    return line;
}
