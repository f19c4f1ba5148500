/* Paints the platformer into pixels. Every body is drawn from its own outline. */
#include "draw.h"

enum { SKY = 0x10142b, ROCK = 0x2b3052, GRASS = 0x63d68c, WOOD = 0xe0a060, BLUE = 0x3b9cf5 };
enum { GOLD = 0xffd43b, RED = 0xff4d6a, PINK = 0xf57ad0, MINT = 0x7df9e0, WHITE = 0xffffff };

static const camera view = {TILE, .is_y_up = true};

static vector on_screen(float x, float y) { return (vector){x * TILE, (MAP_HEIGHT - y) * TILE}; }

static void stroke(picture *out, vector from, vector to, float radius, uint32_t colour) {
    line(out, from.x, from.y, to.x, to.y, radius, colour);
}

/* A solid's pieces fill it, and its edges have two corners. */
static void draw_rock(picture *out, const volley_shape *shape) {
    outline rim;
    trace(out, view, shape, &rim);
    if (shape->layer == GROUND && rim.count > 2) {
        fill_outline(out, &rim, 1, ROCK);
        stroke_outline(out, &rim, 1, ROCK); /* hides the cuts between pieces */
    }
}

static void draw_body(picture *out, const volley_shape *shape, const progress *play) {
    static const struct {
        uint32_t layer, colour;
        float opacity, stroke;
    } styles[] = {{GROUND, GRASS, 0, 1.25F}, {PLATFORM, WHITE, 0, 2}, {LIFT, BLUE, 0, 2.5F},
                  {WATER, BLUE, 0.4F, 0},    {CRATE, WOOD, 0.4F, 1},  {COIN, GOLD, 1, 0},
                  {BALLOON, PINK, 1, 0},     {GUARD, RED, 1, 0},      {PLAYER, MINT, 1, 0}};
    const vector at = on_screen(shape->x, shape->y);
    outline rim;
    trace(out, view, shape, &rim);
    if (shape->layer == BALLOON) {
        line(out, at.x, at.y, at.x, at.y + TILE, 0.5F, WHITE);
    }
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++) {
        if (styles[i].layer == shape->layer && styles[i].opacity > 0) {
            fill_outline(out, &rim, styles[i].opacity, styles[i].colour);
        }
        if (styles[i].layer == shape->layer && styles[i].stroke > 0 &&
            (shape->layer != GROUND || rim.count == 2)) {
            stroke_outline(out, &rim, styles[i].stroke, styles[i].colour);
        }
    }
    if (shape->layer & (GUARD | PLAYER)) {
        const float facing = shape->layer == PLAYER ? play->facing : -1;
        line(out, at.x + facing, at.y - 10, at.x + 6 * facing, at.y - 10, 2.5F, SKY);
    }
}

void draw_game(picture *out, const game *state) {
    const scene *now = &state->space.now;
    const progress *play = &state->play;
    const volley_shape *guard = &now->bodies[guard_row(now)].shape;
    fill(out, 0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, SKY);
    for (size_t i = 0; i < now->body_count; i++) {
        draw_rock(out, &now->bodies[i].shape);
    }
    for (size_t i = 0; i < SIGHT_RAYS; i++) {
        stroke(out, on_screen(guard->x, guard->y),
               on_screen(play->sight_ends[i].x, play->sight_ends[i].y), 0.5F,
               mix(SKY, play->is_seen ? RED : GOLD, 90));
    }
    for (size_t i = 0; i < now->body_count; i++) {
        draw_body(out, &now->bodies[i].shape, play);
    }
    if (play->reload > 0) {
        stroke(out, on_screen(play->shot_start.x, play->shot_start.y),
               on_screen(play->shot_end.x, play->shot_end.y),
               2.0F * (float)play->reload / RELOAD_FRAMES, MINT);
    }
    char text[64];
    snprintf(text, sizeof text, "coins %u   balloons %u   %s", play->score.coins,
             play->score.popped, play->is_seen ? "seen" : "");
    print(out, TILE, 6, 3, WHITE, text);
}
