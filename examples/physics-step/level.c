/* The level: a map of tiles, and the bodies that are made from it. */
#include "level.h"
#include "../common/must.h"
#include "outline.h"

#include <string.h>

/* # is a block, < and > are slopes, = is a platform, o a coin and B a balloon. */
static const char map[MAP_HEIGHT][MAP_WIDTH + 1] = {
    "####################################", //
    "#                         #        #", //
    "#                         #        #", //
    "#            o            #        #", //
    "#                         #        #", //
    "#                 B B B   #  B     #", //
    "#                         #        #", //
    "#  o       =====                   #", //
    "#       o                        o #", //
    "# ===  ===                         #", //
    "#                              #####", //
    "#                           ==    ##", //
    "#     <###>          o             #", //
    "#    <#####>                     o #", //
    "#############>    <#################", //
    "##############>o <##################", //
    "####################################", //
};

/* Rows that stay put share a group, and so cost no pairs. */
enum { LEVEL_GROUP = 1 };

char level_tile(int x, int y) { return map[MAP_HEIGHT - 1 - y][x]; }

static uint32_t geometry_of(world *space, volley_shape shape) {
    uint32_t geometry;
    MUST(volley_atlas_add(space->atlas, &shape, &geometry));
    return geometry;
}

static body *add(world *space, uint32_t layer, uint32_t geometry, float x, float y) {
    MUST(space->now.body_count < MAX_BODIES ? VOLLEY_OK : VOLLEY_TOO_MANY);
    body *added = &space->now.bodies[space->now.body_count++];
    *added = (body){volley_instance(space->atlas, geometry, x, y, volley_degrees(0)),
                    ++space->now.last_handle, .friction = 0.6F};
    added->shape.layer = layer;
    added->shape.mask = layer & SENSORS ? PLAYER : layer == BALLOON ? RAY : MOVING | RAY;
    added->shape.group = LEVEL_GROUP;
    if (layer & MOVING) {
        added->shape.mask = UINT32_MAX;
        added->shape.group = LEVEL_GROUP + (uint32_t)space->now.body_count;
        added->shape.margin = MARGIN;
        added->inverse_mass = 1;
    }
    return added;
}

static void add_chain(world *space, uint32_t layer, size_t count, const float *points,
                      bool closed) {
    uint32_t edges[MAX_OUTLINE];
    MUST(volley_atlas_add_chain(space->atlas, count, points, closed, edges));
    for (size_t i = 0; i < count - !closed; i++) {
        add(space, layer, edges[i], 0, 0);
    }
}

/* A run of platform tiles is one edge along their tops. It runs leftward, so that it faces up. */
static void add_platform(world *space, int left, int y) {
    int right = left;
    while (right < MAP_WIDTH && level_tile(right, y) == '=') {
        right++;
    }
    const float ends[] = {(float)right, (float)y + 1, (float)left, (float)y + 1};
    add_chain(space, PLATFORM, 2, ends, false);
}

static void add_tiles(world *space) {
    space->coin_geometry = geometry_of(space, volley_circle(0, 0, COIN_RADIUS));
    const uint32_t balloon = geometry_of(
        space, volley_ellipse(0, 0, BALLOON_HALF_WIDTH, BALLOON_HALF_HEIGHT, volley_degrees(0)));
    outlines ground = {0};
    for (int y = 0; y < MAP_HEIGHT; y++) {
        for (int x = 0; x < MAP_WIDTH; x++) {
            const char tile = level_tile(x, y);
            outlines_add_tile(&ground, x, y, tile);
            if (tile == 'o') {
                add(space, COIN, space->coin_geometry, (float)x + 0.5F, (float)y + 0.5F);
            } else if (tile == 'B') {
                add(space, BALLOON, balloon, (float)x + 0.5F, (float)y);
            } else if (tile == '=' && (x == 0 || level_tile(x - 1, y) != '=')) {
                add_platform(space, x, y);
            }
        }
    }
    float points[2 * MAX_OUTLINE];
    for (size_t count; (count = outlines_take(&ground, points)) > 0;) {
        add_chain(space, GROUND, count, points, true);
    }
}

static uint32_t polygon(world *space, size_t count, const float *points) {
    uint32_t geometry;
    MUST(volley_atlas_add_polygon(space->atlas, count, points, 0, &geometry));
    return geometry;
}

/* A pyramid of polygons a tile high. Its roof is the last of them. */
static void add_stack(world *space) {
    static const float box[] = {-0.6F, -0.5F, 0.6F, -0.5F, 0.6F, 0.5F, -0.6F, 0.5F};
    static const float hexagon[] = {-0.45F, -0.5F, 0.45F,  -0.5F, 0.65F,  0,
                                    0.45F,  0.5F,  -0.45F, 0.5F,  -0.65F, 0};
    static const float roof[] = {-0.9F, -0.3F, 0.9F, -0.3F, 0, 0.6F};
    const uint32_t kinds[] = {polygon(space, 4, box), polygon(space, 6, hexagon)};
    for (int level = 0; level < 3; level++) {
        for (int i = 0; i < 4 - level; i++) {
            const float x = 22.4F + 1.4F * (float)i + 0.7F * (float)level;
            add(space, CRATE, kinds[(level + i) % 2], x, 3.5F + (float)level)->inverse_inertia = 5;
        }
    }
    add(space, CRATE, polygon(space, 3, roof), 24.5F, 6.3F)->inverse_inertia = 5;
}

void level_build(world *space) {
    add_tiles(space);
    space->water =
        add(space, WATER,
            polygon(space, 4, (const float[]){15, 1, 17, 1, 18.7F, 2.7F, 13.3F, 2.7F}), 0, 0)
            ->handle;
    add_stack(space);
    /* People have no inverse inertia, so they stay upright. */
    const uint32_t person =
        geometry_of(space, volley_capsule(0, -PERSON_RADIUS, 0, PERSON_RADIUS, PERSON_RADIUS));
    add(space, GUARD, person, 31.5F, 7.7F);
    add(space, PLAYER, person, 2.5F, 3.7F)->friction = 0;
}

void level_spawn_coin(world *space, vector at) {
    const body coin = *add(space, COIN, space->coin_geometry, at.x, at.y);
    memmove(space->now.bodies + 1, space->now.bodies, (space->now.body_count - 1) * sizeof coin);
    space->now.bodies[0] = coin;
}
