/* Paints the game into pixels. */
#include "draw.h"
#include "../common/must.h"

#include <math.h>
#include <stdio.h>

enum { NIGHT = 0x0b0b1a, SLATE = 0x1a1b33, GREY = 0x8d91b8, WHITE = 0xffffff };
enum { GOLD = 0xffd43b, RED = 0xff2d55, MINT = 0x63f5b0, PEACH = 0xffd9c2 };

/* A pixel's distance from the outline is the ellipse's equation over its gradient. For so many
 * bullets this is twice as fast as filling their outlines. */
static void ellipse(picture *out, const bullet *own, volley_box box, uint32_t colour) {
    const bool round = own->kind == VOLLEY_CIRCLE;
    const float x = own->x;
    const float y = own->y;
    const float cos = own->speed_x; /* every bullet's speed is 1 */
    const float sin = own->speed_y;
    const float a = round ? own->radius : own->half_length;
    const float b = round ? own->radius : own->half_width;
    const float per_a2 = 1 / (a * a);
    const float per_b2 = 1 / (b * b);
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

static void draw_bullets(picture *out, const game *state) {
    static const uint32_t colours[ARMS] = {0x3bc9f5, 0x4d8dff, 0x8c6bff,
                                           0xd65cf5, 0xff6bb0, 0x7a7dff};
    static volley_box boxes[MAX_BULLETS];
    const volley_batch rows = game_bullets(state);
    MUST(volley_bounds(&rows, boxes));
    for (size_t i = 0; i < rows.count; i++) {
        const bullet *own = &state->bullets[i];
        if (own->look < PETAL) {
            ellipse(out, own, boxes[i],
                    own->grazed ? GOLD
                                : mix(NIGHT, colours[own->look / FAN], 100 + own->look % FAN * 12));
        }
    }
    for (size_t i = 0; i < rows.count; i++) {
        const bullet *own = &state->bullets[i];
        if (own->look == PETAL) {
            ellipse(out, own, boxes[i], own->grazed ? GOLD : PEACH);
        } else if (own->look == KNIFE) {
            const volley_shape blade = volley_row(&rows, i);
            outline rim;
            trace(out, (camera){1, .is_y_up = false}, &blade, &rim);
            fill_outline(out, &rim, 1, own->grazed ? GOLD : WHITE);
        }
    }
}

static void draw_enemies(picture *out, const game *state) {
    const volley_shape beam = state->laser;
    if (beam.layer != 0) {
        taper(out, beam.x, beam.y, beam.end_x, beam.end_y, beam.radius, beam.end_radius, RED);
        taper(out, beam.x, beam.y, beam.end_x, beam.end_y, 0.35F * beam.radius, 0, WHITE);
    } else {
        line(out, beam.x, beam.y, beam.end_x, beam.end_y, 0.5F, RED);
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
    snprintf(values[0], sizeof *values, "%zu", state->bullet_count);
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
    fill(out, 0, 0, FIELD, FIELD, NIGHT);
    draw_bullets(out, state);
    draw_enemies(out, state);
    draw_player(out, state);
    draw_panel(out, state, collision_microseconds);
}
