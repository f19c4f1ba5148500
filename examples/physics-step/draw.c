/* Paints the platformer into pixels. Outlines are drawn from the corners that the atlas holds. */
#include "draw.h"

#include <math.h>

enum { SKY = 0x10142b, ROCK = 0x2b3052, GRASS = 0x63d68c, WOOD = 0xe0a060, BLUE = 0x3b9cf5 };
enum { GOLD = 0xffd43b, RED = 0xff4d6a, PINK = 0xf57ad0, MINT = 0x7df9e0, WHITE = 0xffffff };

static vector on_screen(float x, float y) { return (vector){x * TILE, (MAP_HEIGHT - y) * TILE}; }

static void stroke(picture *out, vector from, vector to, float radius, uint32_t colour) {
    line(out, from.x, from.y, to.x, to.y, radius, colour);
}

static void draw_tiles(picture *out) {
    for (int y = 0; y < PICTURE_HEIGHT; y++) {
        const int depth = y % TILE;
        for (int x = 0; x < MAP_WIDTH; x++) {
            const char tile = level_tile(x, MAP_HEIGHT - 1 - y / TILE);
            const int width = tile == '#' ? TILE : tile == '<' || tile == '>' ? depth : 0;
            fill(out, x * TILE + (tile == '<' ? TILE - depth : 0), y, width, 1, ROCK);
        }
    }
}

/* Fills a convex polygon, a row of pixels at a time. */
static void shade(picture *out, const vector *corners, size_t count, uint32_t colour) {
    for (int y = 0; y < PICTURE_HEIGHT; y++) {
        const float middle = (float)y + 0.5F;
        float left = PICTURE_WIDTH;
        float right = 0;
        for (size_t i = 0; i < count; i++) {
            const vector p = corners[i];
            const vector q = corners[(i + 1) % count];
            if ((p.y < middle) != (q.y < middle)) {
                const float x = p.x + (q.x - p.x) * (middle - p.y) / (q.y - p.y);
                left = fminf(left, x);
                right = fmaxf(right, x);
            }
        }
        for (int x = (int)left; x < (int)right; x++) {
            blend(out, x, y, colour, 0.4F);
        }
    }
}

static void draw_outline(picture *out, const volley_shape *shape, float radius, uint32_t colour) {
    float points[2 * VOLLEY_MAX_CORNERS];
    vector corners[VOLLEY_MAX_CORNERS];
    const size_t count = volley_atlas_corners(shape->atlas, shape->geometry, points);
    for (size_t i = 0; i < count; i++) {
        const vector p = {points[2 * i], points[2 * i + 1]};
        corners[i] = on_screen(shape->x + p.x * shape->cos - p.y * shape->sin,
                               shape->y + p.x * shape->sin + p.y * shape->cos);
    }
    shade(out, corners, count, colour);
    for (size_t i = 0; radius > 0 && i < count; i++) {
        stroke(out, corners[i], corners[(i + 1) % count], radius, colour);
    }
}

static void draw_person(picture *out, vector at, float facing, uint32_t colour) {
    const float radius = PERSON_RADIUS * TILE;
    line(out, at.x, at.y - radius, at.x, at.y + radius, radius, colour);
    line(out, at.x + facing, at.y - radius, at.x + 6 * facing, at.y - radius, 2.5F, SKY);
}

static void draw_balloon(picture *out, vector at) {
    const float radius = BALLOON_HALF_WIDTH * TILE;
    const float bulge = BALLOON_HALF_HEIGHT * TILE - radius;
    line(out, at.x, at.y, at.x, at.y + TILE, 0.5F, WHITE);
    line(out, at.x, at.y - bulge, at.x, at.y + bulge, radius, PINK);
}

static void draw_body(picture *out, const volley_shape *shape, const progress *play) {
    const vector at = on_screen(shape->x, shape->y);
    switch (shape->layer) {
    case GROUND:
        draw_outline(out, shape, 1.25F, GRASS);
        break;
    case PLATFORM:
        draw_outline(out, shape, 2, WHITE);
        break;
    case WATER:
        draw_outline(out, shape, 0, BLUE);
        break;
    case CRATE:
        draw_outline(out, shape, 1, WOOD);
        break;
    case COIN:
        disc(out, at.x, at.y, COIN_RADIUS * TILE, 1, GOLD);
        break;
    case BALLOON:
        draw_balloon(out, at);
        break;
    case GUARD:
        draw_person(out, at, -1, RED);
        break;
    case PLAYER:
        draw_person(out, at, play->facing, MINT);
        break;
    default:
        break;
    }
}

void draw_game(picture *out, const game *state) {
    const scene *now = &state->space.now;
    const progress *play = &state->play;
    const volley_shape *guard = &now->bodies[guard_row(now)].shape;
    fill(out, 0, 0, PICTURE_WIDTH, PICTURE_HEIGHT, SKY);
    draw_tiles(out);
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
