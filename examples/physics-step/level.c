/* The level: a map of tiles, and the bodies that are made from it. */
#include "level.h"
#include "../common/must.h"

#include <string.h>

/* # is a block, _ a step, < and > slopes, = a platform, - the lift, o a coin and B a balloon. */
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
    "#      ===                         #", //
    "#                              #####", //
    "#                           ==    ##", //
    "# --- <###>          o             #", //
    "#    <#####>        _            o #", //
    "#############>    <#################", //
    "##############>o <##################", //
    "####################################", //
};

/* The level's rows share a group, and so cost no pairs. */
enum { LEVEL_GROUP = 1 };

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
    added->shape.mask = layer == GROUND ? MOVING | RAY : layer == BALLOON ? RAY : PLAYER;
    added->shape.group = LEVEL_GROUP;
    if (layer & MOVING) {
        added->shape.mask = UINT32_MAX;
        added->shape.group = LEVEL_GROUP + (uint32_t)space->now.body_count;
    }
    if (layer & DYNAMIC) {
        const volley_batch row = volley_one(&added->shape);
        volley_mass mass;
        MUST(volley_masses(&row, &mass));
        added->inverse_mass = 1 / mass.area;
        added->inverse_inertia =
            layer == CRATE ? 1 / mass.inertia : 0; /* the guard stays upright */
        added->shape.margin = MARGIN;
    }
    return added;
}

/* Each tile of ground is a ring, and their union is one solid with no seams. */
static void add_ground(world *space) {
    size_t counts[MAP_WIDTH * MAP_HEIGHT];
    float points[MAP_WIDTH * MAP_HEIGHT][8];
    size_t rings = 0;
    for (size_t y = 0; y < MAP_HEIGHT; y++) {
        for (size_t x = 0; x < MAP_WIDTH; x++) {
            const char tile = map[MAP_HEIGHT - 1 - y][x];
            if (strchr("#_<>", tile) != NULL) {
                const float left = (float)x;
                const float low = (float)y;
                const float top = low + (tile == '_' ? 0.3F : 1);
                /* A slope repeats a corner, which a ring may. */
                const float ring[] = {left,     low,
                                      left + 1, low,
                                      left + 1, tile == '>' ? low : top,
                                      left,     tile == '<' ? low : top};
                memcpy(points[rings], ring, sizeof ring);
                counts[rings++] = 4;
            }
        }
    }
    const uint32_t *parts;
    size_t count;
    MUST(volley_atlas_add_solid(space->atlas, rings, counts, (const float *)points,
                                VOLLEY_MERGE_RINGS, &parts, &count));
    for (size_t i = 0; i < count; i++) {
        add(space, GROUND, parts[i], 0, 0);
    }
}

static void add_items(world *space) {
    space->coin_geometry = geometry_of(space, volley_circle(0, 0, 0.3F));
    const uint32_t balloon =
        geometry_of(space, volley_ellipse(0, 0, 0.4F, 0.5F, volley_degrees(0)));
    for (size_t y = 0; y < MAP_HEIGHT; y++) {
        for (size_t x = 0; x < MAP_WIDTH; x++) {
            const char tile = map[MAP_HEIGHT - 1 - y][x];
            if (tile == 'o') {
                add(space, COIN, space->coin_geometry, (float)x + 0.5F, (float)y + 0.5F);
            } else if (tile == 'B') {
                add(space, BALLOON, balloon, (float)x + 0.5F, (float)y);
            } else if (tile == '=' || tile == '-') {
                /* A run is one row, so a lift moves as one. */
                const size_t length = strspn(&map[MAP_HEIGHT - 1 - y][x], "=-");
                const uint32_t plank =
                    geometry_of(space, volley_capsule(0, 0, (float)length, 0, 0));
                add(space, tile == '=' ? PLATFORM : LIFT, plank, (float)x, (float)y + 1);
                x += length - 1;
            }
        }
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
            add(space, CRATE, kinds[(level + i) % 2], x, 3.5F + (float)level);
        }
    }
    add(space, CRATE, polygon(space, 3, roof), 24.5F, 6.3F);
}

void level_build(world *space) {
    add_ground(space);
    add_items(space);
    space->water =
        add(space, WATER,
            polygon(space, 4, (const float[]){15, 1, 17, 1, 18.7F, 2.7F, 13.3F, 2.7F}), 0, 0)
            ->handle;
    add_stack(space);
    const uint32_t person = geometry_of(space, volley_capsule(0, -0.35F, 0, 0.35F, 0.35F));
    add(space, GUARD, person, 31.5F, 7.7F);
    add(space, PLAYER, person, 2.5F, 3.7F)->friction = 0;
}

void level_spawn_coin(world *space, vector at) {
    const body coin = *add(space, COIN, space->coin_geometry, at.x, at.y);
    memmove(space->now.bodies + 1, space->now.bodies, (space->now.body_count - 1) * sizeof coin);
    space->now.bodies[0] = coin;
}
