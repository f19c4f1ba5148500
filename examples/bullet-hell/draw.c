/* Paints the game into pixels. */
#include "draw.h"
#include "../common/must.h"

#include <math.h>
#include <stdio.h>

enum { NIGHT = 0x0b0b1a, SLATE = 0x1a1b33, GREY = 0x8d91b8, WHITE = 0xffffff };
enum { GOLD = 0xffd43b, RED = 0xff2d55, MINT = 0x63f5b0, PEACH = 0xffd9c2 };

/* A pixel's distance from the outline is the ellipse's equation over its gradient. For so many
 * bullets this is twice as fast as filling their outlines. */
static void ellipse(picture *out, const volley_store *from, size_t i, volley_box box,
                    uint32_t colour) {
    const float x = from->x[i];
    const float y = from->y[i];
    const float cos = from->cos[i];
    const float sin = from->sin[i];
    const float per_a2 = 1 / (from->half_width[i] * from->half_width[i]);
    const float per_b2 = 1 / (from->half_height[i] * from->half_height[i]);
    for (int row = (int)box.min_y; row <= (int)box.max_y; row++) {
        for (int column = (int)box.min_x; column <= (int)box.max_x; column++) {
            const float across = (float)column + 0.5F - x;
            const float down = (float)row + 0.5F - y;
            const float u = across * cos + down * sin;
            const float v = down * cos - across * sin;
            const float slope_u = u * per_a2;
            const float slope_v = v * per_b2;
            const float slope = 2 * sqrtf(slope_u * slope_u + slope_v * slope_v + 1e-6F);
            blend(out, column, row, colour, 0.5F + (1 - u * slope_u - v * slope_v) / slope);
        }
    }
}

static void draw_enemies(picture *out, const game *state) {
    for (size_t i = 0; i < (size_t)2 * LASER_LINKS; i++) {
        const size_t link = i % LASER_LINKS;
        const bool is_core = i >= LASER_LINKS;
        const float share = is_core ? 0.35F : 1;
        taper(out, state->laser_x[link], state->laser_y[link], state->laser_x[link + 1],
              state->laser_y[link + 1], share * state->laser_radius[link],
              share * state->laser_radius[link + 1], is_core ? WHITE : RED);
    }
    disc(out, BOSS_X, BOSS_Y, 34, 50, WHITE);
    disc(out, BOSS_X, BOSS_Y, 20, 1, NIGHT);
    disc(out, BOSS_X, BOSS_Y, 9, 8, RED);
    for (size_t i = 0; i < DRONES; i++) {
        const volley_shape box = state->drones[i];
        if (box.layer == 0) {
            continue;
        }
        disc(out, box.x, box.y, 19, 14, NIGHT);
        outline rim;
        trace(out, (camera){1, .is_y_up = false}, &box, &rim);
        stroke_outline(out, &rim, 1.25F, GOLD);
        disc(out, box.x, box.y, 3, 1, GOLD);
    }
}

static void draw_player(picture *out, const game *state) {
    const volley_store *shots = state->shots;
    for (size_t i = 0; i < shots->count; i++) {
        line(out, shots->x[i], shots->y[i], shots->x[i] - shots->move_x[i] / 2,
             shots->y[i] - shots->move_y[i] / 2, shots->radius[i], MINT);
    }
    const volley_store *missiles = state->missiles;
    for (size_t i = 0; i < missiles->count; i++) {
        taper(out, missiles->x[i], missiles->y[i], missiles->x[i] - 4 * missiles->move_x[i],
              missiles->y[i] - 4 * missiles->move_y[i], missiles->radius[i], 0, MINT);
        disc(out, missiles->x[i], missiles->y[i], missiles->radius[i], 1, WHITE);
    }
    const float x = state->player.x;
    const float y = state->player.y;
    const float aura = state->player.radius + GRAZE_MARGIN;
    const uint32_t colour = state->frame < state->safe_until && state->frame / 6 % 2 ? RED : MINT;
    for (uint32_t i = 0; i < 24; i++) {
        const volley_rotation around = volley_degrees((float)(i * 15 + state->frame % 15));
        disc(out, x + aura * around.cos, y + aura * around.sin, 1, 1, colour);
    }
    for (int side = -1; side <= 1; side += 2) {
        line(out, x, y - 14, x + 10 * (float)side, y + 11, 1.25F, colour);
        line(out, x, y + 6, x + 10 * (float)side, y + 11, 1.25F, colour);
    }
    disc(out, x, y, state->player.radius, 1, WHITE);
}

static void draw_panel(picture *out, const game *state, double collision_microseconds) {
    static const struct {
        int x;
        const char *label;
    } columns[] = {{16, "bullets"}, {150, "collision ms"}, {300, "backend"},
                   {470, "graze"},  {600, "kills"},        {710, "hits"}};
    char values[6][24];
    const score total = state->score;
    snprintf(values[0], sizeof *values, "%zu", state->bullets->count);
    snprintf(values[1], sizeof *values, "%.3f", collision_microseconds / 1000);
    snprintf(values[2], sizeof *values, "%s", volley_backend());
    snprintf(values[3], sizeof *values, "%u", total.grazes + total.laser_grazes);
    snprintf(values[4], sizeof *values, "%u", total.kills);
    snprintf(values[5], sizeof *values, "%u", total.bullet_hits + total.laser_hits);
    fill(out, 0, FIELD, PICTURE_WIDTH, PANEL, SLATE);
    for (size_t i = 0; i < 6; i++) {
        print(out, columns[i].x, FIELD + 12, 2, GREY, columns[i].label);
        print(out, columns[i].x, FIELD + 32, 4, i == 1 ? MINT : WHITE, values[i]);
    }
}

void draw_game(picture *out, const game *state, double collision_microseconds) {
    static const uint32_t colours[ARMS] = {0x3bc9f5, 0x4d8dff, 0x8c6bff,
                                           0xd65cf5, 0xff6bb0, 0x7a7dff};
    const volley_store *bullets = state->bullets;
    const volley_batch rows = volley_still(volley_store_batch(bullets));
    static volley_box boxes[MAX_BULLETS];
    MUST(volley_bounds(&rows, boxes));
    fill(out, 0, 0, FIELD, FIELD, NIGHT);
    for (size_t i = 0; i < bullets->count; i++) {
        const uint32_t id = (uint32_t)bullets->id[i];
        if (id % GRAZED != PETAL) {
            ellipse(out, bullets, i, boxes[i],
                    id & GRAZED ? GOLD : mix(NIGHT, colours[id / FAN], 100 + id % FAN * 12));
        }
    }
    for (size_t i = 0; i < bullets->count; i++) {
        if (bullets->id[i] % GRAZED == PETAL) {
            ellipse(out, bullets, i, boxes[i], bullets->id[i] & GRAZED ? GOLD : PEACH);
        }
    }
    draw_enemies(out, state);
    draw_player(out, state);
    draw_panel(out, state, collision_microseconds);
}
