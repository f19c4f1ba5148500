/* Lays bodies in courses like a dry stone wall, on a slant so that their bounds are loose. */
#include "pile.h"

#include "engine/fail.h"
#include "engine/random.h"

static const float half_height = 0.5F;
static const float overlap = 0.005F;
static const float slant_degrees = 20;

/* Its corners lie on an ellipse, with one at each end of both axes. */
static void add_polygon(volley_atlas *atlas, float half_width, uint64_t *seed, uint32_t *geometry) {
    float points[2 * 8];
    size_t count = 0;
    for (size_t eighth = 0; eighth < 8; eighth++) {
        const volley_rotation around = volley_degrees(45 * (float)eighth);
        points[2 * count] = half_width * around.cos;
        points[2 * count + 1] = half_height * around.sin;
        count += eighth % 2 == 0 || random_bits(seed) % 2 == 0;
    }
    require(volley_atlas_add_polygon(atlas, count, points, 0, geometry));
}

static void add_geometries(pile *self, volley_atlas *atlas, bool polygons, float *half_widths) {
    uint64_t seed = 1;
    for (size_t i = 0; i < PILE_GEOMETRIES; i++) {
        const size_t kind = i % (polygons ? PILE_KINDS + 1 : PILE_KINDS);
        const float half_width = half_widths[i] =
            kind == 0 ? half_height : random_between(&seed, 0.55F, 0.9F);
        const float end = half_width - half_height;
        const volley_shape shapes[] = {volley_circle(0, 0, half_height),
                                       volley_aabb(0, 0, half_width, half_height),
                                       volley_capsule(-end, 0, end, 0, half_height),
                                       {0}};
        uint32_t geometry = 0;
        self->shapes[i] = shapes[kind];
        if (kind == PILE_KINDS) {
            add_polygon(atlas, half_width, &seed, &geometry);
        } else {
            require(volley_atlas_add(atlas, &shapes[kind], &geometry));
        }
    }
}

static void place_body(const pile *self, size_t row, float reach) {
    const pile_body *body = &self->bodies[row];
    const float turned = body->rate * (float)self->steps;
    const volley_rotation rotation =
        volley_radians(body->angle + reach * volley_degrees(body->phases[2] + turned).sin);
    self->instances->x[row] = body->x + reach * volley_degrees(body->phases[0] + turned).sin;
    self->instances->y[row] = body->y + reach * volley_degrees(body->phases[1] + turned).sin;
    self->instances->cos[row] = rotation.cos;
    self->instances->sin[row] = rotation.sin;
}

static void arrange_rows(arena *memory, pile *self, bool shuffled) {
    const size_t count = self->instances->count;
    volley_rows order = {arena_array(memory, count, sizeof(uint32_t)), count, 0};
    uint64_t seed = 2;
    for (uint32_t row = 0; shuffled && row < count; row++) {
        const size_t other = random_bits(&seed) % (row + 1);
        order.items[row] = order.items[other];
        order.items[other] = row;
    }
    if (!shuffled) {
        const volley_batch batch = volley_store_batch(self->instances);
        volley_index *index = arena_index(memory);
        require(volley_index_build(index, &batch, NULL));
        require(volley_index_order(index, &order));
    }
    pile_body *bodies = arena_array(memory, count, sizeof *bodies);
    volley_gather(bodies, self->bodies, sizeof *bodies, order.items, count);
    self->bodies = bodies;
    require(volley_store_reorder(self->instances, order.items, count));
}

pile *create_pile(arena *memory, size_t count, pile_motion motion, bool polygons, bool shuffled) {
    pile *self = arena_array(memory, 1, sizeof *self);
    volley_atlas *atlas = arena_atlas(memory);
    float half_widths[PILE_GEOMETRIES];
    add_geometries(self, atlas, polygons, half_widths);
    self->instances = arena_store(memory, VOLLEY_INSTANCE, 0, count);
    self->instances->atlas = atlas;
    self->bodies = arena_array(memory, count, sizeof(pile_body));
    self->motion = motion;
    const volley_rotation slant = volley_degrees(slant_degrees);
    const float width = 2 * sqrtf((float)count);
    float along = 0;
    float up = 0;
    uint64_t seed = 0;
    for (size_t row = 0; row < count; row++) {
        const size_t shape = random_bits(&seed) % PILE_GEOMETRIES;
        if (along > width) {
            along = random_between(&seed, 0, 1);
            up += 2 * half_height - overlap;
        }
        along += half_widths[shape];
        pile_body *body = &self->bodies[row];
        body->x = along * slant.cos - up * slant.sin;
        body->y = along * slant.sin + up * slant.cos;
        body->angle = slant_degrees * (3.14159265F / 180);
        for (size_t i = 0; i < 3; i++) {
            body->phases[i] = random_between(&seed, 0, 360);
        }
        body->rate = random_between(&seed, 20, 40);
        along += half_widths[shape] - overlap;
        self->instances->geometry[row] = (uint32_t)shape + 1;
        place_body(self, row, 0);
    }
    arrange_rows(memory, self, shuffled);
    return self;
}

/* Every stride-th body swings up to reach from its place, along each axis and in radians. */
void advance_pile(void *input) {
    static const struct {
        size_t end, stride;
        float reach;
    } spells[] = {{6, 1, 0.001F},  {14, 1, 0.05F}, {26, 100, 0.05F},
                  {30, 1, 0.001F}, {34, 1, 0.5F},  {EVENTFUL_STEPS, 1, 0.001F}};
    pile *self = input;
    size_t spell = self->motion == PILE_SHAKEN;
    self->steps =
        self->motion == PILE_EVENTFUL ? (self->steps + 1) % EVENTFUL_STEPS : self->steps + 1;
    while (self->motion == PILE_EVENTFUL && self->steps >= spells[spell].end) {
        spell++;
    }
    for (size_t row = 0; row < self->instances->count; row += spells[spell].stride) {
        place_body(self, row, spells[spell].reach);
    }
}
