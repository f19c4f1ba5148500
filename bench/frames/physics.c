/* The collision half of a physics step: pack, rebuild, pairs, manifolds and rays. No solver. */
#include "physics.h"

#include "catalogue.h"

void move_bodies(body *bodies, size_t count, float side) {
    for (body *moved = bodies; moved < bodies + count; moved++) {
        moved->x += moved->velocity_x;
        moved->y += moved->velocity_y;
        moved->angle += moved->spin;
        moved->velocity_x *= moved->x < 0 || moved->x > side ? -1 : 1;
        moved->velocity_y *= moved->y < 0 || moved->y > side ? -1 : 1;
    }
}

static void pack(world *self, size_t kind) {
    const body *bodies = self->bodies[kind];
    volley_store *packed = self->packed[kind];
    float *cos = kind == BOXES ? packed->cos : self->cos;
    float *sin = kind == BOXES ? packed->sin : self->sin;
    for (size_t i = 0; i < packed->count; i++) {
        packed->x[i] = bodies[i].x;
        packed->y[i] = bodies[i].y;
        cos[i] = bodies[i].angle;
    }
    if (kind != CIRCLES) {
        require(volley_radians_many(packed->count, cos, cos, sin));
    }
    for (size_t i = 0; i < packed->count; i++) {
        const float half_length = bodies[i].half_length;
        if (kind == CIRCLES) {
            packed->radius[i] = half_length;
        } else if (kind == BOXES) {
            packed->half_width[i] = half_length;
            packed->half_height[i] = bodies[i].half_thickness;
        } else {
            packed->end_x[i] = packed->x[i] + half_length * cos[i];
            packed->end_y[i] = packed->y[i] + half_length * sin[i];
            packed->x[i] -= half_length * cos[i];
            packed->y[i] -= half_length * sin[i];
            packed->radius[i] = bodies[i].half_thickness;
        }
    }
}

void add_manifolds(world *self, const volley_batch *a, const volley_batch *b) {
    const volley_pairs *pairs = self->pairs;
    if (self->manifold_capacity - self->manifold_count < pairs->count) {
        fail(EXIT_TROUBLE, "the physics scene has more contacts than it planned for");
    }
    require(
        volley_manifolds(a, b, pairs->items, pairs->count, self->manifolds + self->manifold_count));
    self->manifold_count += pairs->count;
}

static void collide(world *self, size_t first, size_t second) {
    const volley_batch a = volley_store_batch(self->packed[first]);
    const volley_batch b = volley_store_batch(self->packed[second]);
    require(volley_index_pairs(self->indexes[first], first == second ? NULL : self->indexes[second],
                               self->pairs));
    add_manifolds(self, &a, &b);
}

volley_batch aim_rays(world *self) {
    volley_store *rays = self->rays;
    for (size_t i = 0; i < RAYS; i++) {
        const volley_rotation direction = random_rotation(&self->seed);
        rays->x[i] = random_between(&self->seed, 0, self->side);
        rays->y[i] = random_between(&self->seed, 0, self->side);
        rays->move_x[i] = RAY_LENGTH * direction.cos;
        rays->move_y[i] = RAY_LENGTH * direction.sin;
    }
    return volley_store_batch(rays);
}

static size_t cast_rays(world *self) {
    const volley_batch batch = aim_rays(self);
    for (size_t kind = 0; kind < KINDS; kind++) {
        require(volley_index_cast(self->indexes[kind], &batch, 0, self->impacts[kind]));
    }
    size_t hits = 0;
    for (size_t i = 0; i < RAYS; i++) {
        volley_impact *closest = &self->impacts[0][i];
        for (size_t kind = 1; kind < KINDS; kind++) {
            *closest =
                self->impacts[kind][i].time < closest->time ? self->impacts[kind][i] : *closest;
        }
        hits += closest->row != VOLLEY_NO_ROW;
    }
    return hits;
}

static size_t play_frame(void *state) {
    world *self = state;
    for (size_t kind = 0; kind < KINDS; kind++) {
        move_bodies(self->bodies[kind], self->packed[kind]->count, self->side);
        pack(self, kind);
        const volley_batch batch = volley_store_batch(self->packed[kind]);
        require(volley_index_build(self->indexes[kind], &batch, NULL));
    }
    self->manifold_count = 0;
    for (size_t first = 0; first < KINDS; first++) {
        for (size_t second = first; second < KINDS; second++) {
            collide(self, first, second);
        }
    }
    return self->manifold_count + cast_rays(self);
}

static body random_body(uint64_t *seed, float side) {
    body made;
    made.x = random_between(seed, 0, side);
    made.y = random_between(seed, 0, side);
    made.angle = random_between(seed, -3.14F, 3.14F);
    made.velocity_x = random_between(seed, -0.2F, 0.2F);
    made.velocity_y = random_between(seed, -0.2F, 0.2F);
    made.spin = random_between(seed, -0.05F, 0.05F);
    made.half_length = random_between(seed, 1, 2);
    made.half_thickness = random_between(seed, 0.5F, 1);
    return made;
}

static void *create(arena *memory, size_t rows) {
    static const volley_kind kinds[KINDS] = {VOLLEY_CIRCLE, VOLLEY_OBB, VOLLEY_CAPSULE};
    world *self = arena_array(memory, 1, sizeof *self);
    self->side = sqrtf(AREA_PER_BODY * (float)rows);
    for (size_t kind = 0; kind < KINDS; kind++) {
        const size_t count = (rows + kind) / KINDS;
        self->bodies[kind] = arena_array(memory, count, sizeof(body));
        self->packed[kind] = arena_store(memory, kinds[kind], 0, count);
        self->indexes[kind] = arena_index(memory);
        for (size_t i = 0; i < count; i++) {
            self->bodies[kind][i] = random_body(&self->seed, self->side);
        }
    }
    self->rays = arena_store(memory, VOLLEY_CIRCLE, VOLLEY_WITH_MOTION, RAYS);
    self->cos = arena_array(memory, rows, sizeof(float));
    self->sin = arena_array(memory, rows, sizeof(float));
    self->pairs = arena_pairs(memory);
    /* A body has about one contact, and the bodies stay evenly spread. */
    self->manifold_capacity = 2 * rows + 256;
    self->manifolds = arena_array(memory, self->manifold_capacity, sizeof(volley_manifold));
    return self;
}

static uint64_t hash(const void *state) {
    const world *self = state;
    const uint64_t contacts =
        hash_items(0, self->manifolds, self->manifold_count, sizeof(volley_manifold));
    return hash_items(contacts, self->impacts, KINDS, sizeof self->impacts[0]);
}

const game physics_game = {"bodies", create, play_frame, hash};

void physics_scene(trial *self) {
    play_game(self, &physics_game, (const size_t[]){USUAL_BODIES, 0});
}
