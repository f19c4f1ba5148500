/* Lays out the worlds. Bodies are about 1 across. */
#include "world.h"

#include "engine/fail.h"
#include "engine/random.h"

enum { MIXED_FORMS = 48, LEVEL_MOVERS = 50 };

typedef struct world_builder {
    body_world *world;
    volley_atlas *atlas;
    uint64_t seed;
    size_t most;
} world_builder;

static uint32_t add_form(world_builder *self, body_form form) {
    const float *points = form.points;
    const volley_shape round =
        form.count == 1 ? volley_circle(0, 0, form.radius)
                        : volley_capsule(points[0], points[1], points[2], points[3], form.radius);
    uint32_t geometry = 0;
    require(form.count <= 2 ? volley_atlas_add(self->atlas, &round, &geometry)
                            : volley_atlas_add_polygon(self->atlas, form.count, points, form.radius,
                                                       &geometry));
    self->world->forms[self->world->form_count++] = form;
    return geometry;
}

static uint32_t add_box(world_builder *self, float x, float y) {
    return add_form(self, (body_form){4, {-x, -y, x, -y, x, y, -x, y}, 0});
}

/* Geometries 1 to MIXED_FORMS: equal shares of circles, boxes, capsules and polygons of 4 to 8
 * corners, which lie on an ellipse. All are 1 high. */
static void add_mixed_forms(world_builder *self, float longest) {
    for (size_t i = 0; i < MIXED_FORMS; i += 4) {
        const float half = random_between(&self->seed, 0.55F, longest / 2);
        add_form(self, (body_form){1, {0}, 0.5F});
        add_box(self, half, 0.5F);
        add_form(self, (body_form){2, {0.5F - half, 0, half - 0.5F, 0}, 0.5F});
        body_form polygon = {0};
        for (size_t eighth = 0; eighth < MOST_FORM_POINTS; eighth++) {
            const volley_rotation around = volley_degrees(45 * (float)eighth);
            polygon.points[2 * polygon.count] = half * around.cos;
            polygon.points[2 * polygon.count + 1] = 0.5F * around.sin;
            polygon.count += eighth % 2 == 0 || random_bits(&self->seed) % 2 == 0;
        }
        add_form(self, polygon);
    }
}

static uint32_t any_mixed_form(world_builder *self) {
    return 1 + (uint32_t)(random_bits(&self->seed) % MIXED_FORMS);
}

static bool has_room(const world_builder *self) { return self->world->rows->count < self->most; }

static void add_body(world_builder *self, uint32_t geometry, world_body body) {
    body_world *world = self->world;
    const uint32_t row = (uint32_t)world->rows->count;
    volley_shape shape =
        volley_instance(self->atlas, geometry, body.x, body.y, volley_radians(body.angle));
    shape.margin = WORLD_MARGIN;
    shape.group = body.role != BODY_FREE;
    if (has_room(self)) {
        require(volley_store_add(world->rows, &shape, row));
        world->bodies[row] = body;
        world->moving.items[world->moving.count] = row;
        world->moving.count += body.role != BODY_FIXED;
    }
}

static void add_fixed(world_builder *self, uint32_t geometry, float x, float y) {
    add_body(self, geometry, (world_body){.role = BODY_FIXED, .x = x, .y = y});
}

static void lay_out_pyramid(world_builder *self) {
    const size_t base = (size_t)sqrtf(2 * (float)self->most);
    add_fixed(self, add_box(self, (float)base, 1), 0, -1);
    const uint32_t crate = add_box(self, 0.5F, 0.5F);
    for (size_t course = 0; course < base; course++) {
        for (size_t i = 0; i < base - course; i++) {
            add_body(self, crate,
                     (world_body){.role = BODY_FREE,
                                  .x = (float)i - (float)(base - course) / 2,
                                  .y = (float)course + 0.5F});
        }
    }
}

/* A drum of short walls, which turns, with the bodies in rings inside it. */
static void lay_out_churn(world_builder *self) {
    const float gap = 1.25F;
    const float radius = gap * (sqrtf((float)self->most / 3.14159265F) + 3);
    const size_t walls = 24;
    add_mixed_forms(self, gap);
    const float half = radius * 3.3F / (float)walls;
    const float top = radius + 1;
    const uint32_t wall =
        add_form(self, (body_form){4, {-half, radius, half, radius, half, top, -half, top}, 0});
    const uint32_t vane = add_form(self, (body_form){2, {0, radius * 0.6F, 0, radius}, 0.5F});
    for (size_t i = 0; i < walls + 4; i++) {
        const float angle = 6.2831853F * (float)i / (i < walls ? (float)walls : 4);
        add_body(self, i < walls ? wall : vane,
                 (world_body){.role = BODY_DRIVEN, .angle = angle, .spin = 0.4F});
    }
    for (size_t ring = 1; has_room(self); ring++) {
        for (size_t i = 0; i < 6 * ring; i++) {
            const volley_rotation around = volley_degrees(60 * (float)i / (float)ring);
            add_body(self, any_mixed_form(self),
                     (world_body){.role = BODY_FREE,
                                  .x = gap * (float)ring * around.cos * 0.95F,
                                  .y = gap * (float)ring * around.sin * 0.95F,
                                  .spin = random_between(&self->seed, -2, 2)});
        }
    }
}

/* A fifth of the rows are pegs, through which the others fall. */
static void lay_out_rain(world_builder *self) {
    const float cell = 6;
    const size_t across = (size_t)sqrtf((float)self->most / 5) + 1;
    self->world->height = cell * (float)across;
    add_mixed_forms(self, 1.8F);
    const uint32_t peg = add_form(self, (body_form){1, {0}, 0.6F});
    for (size_t i = 0; has_room(self); i++) {
        const size_t line = i / across;
        const float x = cell * ((float)(i % across) + 0.5F * (float)(line % 2));
        const float y = cell * (float)line;
        add_fixed(self, peg, x, y);
        for (size_t drop = 0; drop < 4; drop++) {
            add_body(self, any_mixed_form(self),
                     (world_body){BODY_FREE, x + (drop % 2 ? 1.5F : -1.5F),
                                  y + (drop < 2 ? 1.5F : 4), 0, random_between(&self->seed, -1, 1),
                                  random_between(&self->seed, -15, -5),
                                  random_between(&self->seed, -3, 3)});
        }
    }
}

/* Floors of square tiles. The movers, which come last, run along them. */
static void lay_out_level(world_builder *self) {
    const size_t movers = self->most > (size_t)2 * LEVEL_MOVERS ? LEVEL_MOVERS : self->most / 2;
    const size_t tiles = self->most - movers;
    const size_t across = 2 * (size_t)sqrtf((float)tiles) + 1;
    add_mixed_forms(self, 1.8F);
    const uint32_t tile = add_box(self, 0.5F, 0.5F);
    for (size_t i = 0; i < tiles; i++) {
        const size_t floor = i / across;
        add_fixed(self, tile, (float)(i % across), 5 * (float)floor);
    }
    while (has_room(self)) {
        const size_t floor = random_bits(&self->seed) % (tiles / across + 1);
        add_body(self, any_mixed_form(self),
                 (world_body){.role = BODY_FREE,
                              .x = random_between(&self->seed, 0.25F, 0.75F) * (float)across,
                              .y = 5 * (float)floor + 1,
                              .speed_x = random_between(&self->seed, 3, 8) *
                                         (self->world->rows->count % 2 ? 1.0F : -1.0F)});
    }
}

static float half_width_of(const body_form *form) {
    float half = 0;
    for (size_t i = 0; i < form->count; i++) {
        half = fmaxf(half, form->points[2 * i]);
    }
    return half + form->radius;
}

/* Courses like a dry stone wall, on a slant so that their bounds are loose. */
static void lay_out_pile(world_builder *self) {
    const float overlap = 0.005F;
    const float angle = 0.35F;
    const volley_rotation slant = volley_radians(angle);
    add_mixed_forms(self, 1.8F);
    float along = 0;
    float up = 0;
    while (has_room(self)) {
        const uint32_t geometry = any_mixed_form(self);
        const float half = half_width_of(&self->world->forms[geometry - 1]);
        if (along > 1.2F * sqrtf((float)self->most)) {
            along = random_between(&self->seed, 0, 1);
            up += 1 - overlap;
        }
        along += half;
        add_body(self, geometry,
                 (world_body){.role = BODY_FREE,
                              .x = along * slant.cos - up * slant.sin,
                              .y = along * slant.sin + up * slant.cos,
                              .angle = angle});
        along += half - overlap;
    }
}

body_world *create_bodies(arena *memory, world_layout layout, size_t count) {
    static void (*const lay_out[])(world_builder *) = {[WORLD_PYRAMID] = lay_out_pyramid,
                                                       [WORLD_CHURN] = lay_out_churn,
                                                       [WORLD_RAIN] = lay_out_rain,
                                                       [WORLD_LEVEL] = lay_out_level,
                                                       [WORLD_PILE] = lay_out_pile};
    body_world *world = arena_array(memory, 1, sizeof *world);
    world_builder builder = {world, arena_atlas(memory), 1, count};
    world->layout = layout;
    world->rows = arena_store(memory, VOLLEY_INSTANCE, VOLLEY_WITH_MARGIN | VOLLEY_WITH_FILTER, 0);
    world->rows->atlas = builder.atlas;
    world->bodies = arena_array(memory, count, sizeof(world_body));
    world->moving.items = arena_array(memory, count, sizeof(uint32_t));
    lay_out[layout](&builder);
    return world;
}
