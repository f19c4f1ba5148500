/* A frame of a dam break: integrate, and push particles out of each other and the walls.
 */
#include "catalogue.h"
#include "engine/figures.h"
#include "game.h"

#include <string.h>

enum { BOXES, SEGMENTS, WALL_KINDS };
enum { OBSTACLES = 16, FRAMES_PER_REORDER = 20 };
static const float radius = 0.5F;
/* Below the radius, so that no particle steps across a segment. */
static const float top_speed = 0.25F;

typedef struct dam {
    volley_store *water, *walls[WALL_KINDS];
    volley_crowd *crowd;
    float *last_x, *last_y;
    float gravity;
    contact_list contacts;
    float *spare; /* NULL unless the rows are kept in order */
    size_t frames;
} dam;

static float limited(float speed) {
    const float capped = speed < top_speed ? speed : top_speed;
    return capped > -top_speed ? capped : -top_speed;
}

/* Verlet integration: a push changes the velocity too. */
static void integrate(float *position, float *last, size_t count, float acceleration) {
    for (size_t i = 0; i < count; i++) {
        const float step = limited(0.99F * (position[i] - last[i]) + acceleration);
        last[i] = position[i];
        position[i] += step;
    }
}

static void reorder_array(dam *self, float **array) {
    float *const reordered = self->spare;
    volley_gather(reordered, *array, sizeof(float), self->crowd->order, self->water->count);
    self->spare = *array;
    *array = reordered;
}

static void reorder_water(dam *self) {
    require(volley_store_reorder(self->water, self->crowd->order, self->water->count));
    reorder_array(self, &self->last_x);
    reorder_array(self, &self->last_y);
}

static size_t play_frame(void *state) {
    dam *self = state;
    volley_store *water = self->water;
    integrate(water->x, self->last_x, water->count, 0);
    integrate(water->y, self->last_y, water->count, self->gravity);
    volley_batch batch = volley_store_batch(water);
    batch.radius.stride = VOLLEY_SHARED;
    require(volley_crowd_update(self->crowd, &batch, NULL));
    const volley_crowd *const found = self->crowd;
    push_pairs(water, found->pairs, found->separations, found->count, 0.2F, true);
    size_t pairs = found->count;
    for (size_t kind = 0; kind < WALL_KINDS; kind++) {
        const volley_batch walls = volley_store_batch(self->walls[kind]);
        require(volley_overlap_pairs(&batch, &walls, self->contacts.pairs));
        pairs += push_listed(&self->contacts, water, self->walls[kind], 1);
    }
    if (self->spare != NULL && self->frames++ % FRAMES_PER_REORDER == 0) {
        reorder_water(self);
    }
    return pairs;
}

static void add_wall(dam *self, volley_shape wall) {
    require(volley_store_add(self->walls[wall.kind == VOLLEY_AABB ? BOXES : SEGMENTS], &wall, 0));
}

/* A tank three times as wide as the water, with blocks and ramps from the water's edge on. */
static void build_tank(arena *memory, dam *self, float side) {
    self->walls[BOXES] = arena_store(memory, VOLLEY_AABB, 0, 0);
    self->walls[SEGMENTS] = arena_store(memory, VOLLEY_CAPSULE, 0, 0);
    add_wall(self, volley_aabb(1.5F * side, -side, 3 * side, side));
    add_wall(self, volley_aabb(-side, side, side, 3 * side));
    add_wall(self, volley_aabb(4 * side, side, side, 3 * side));
    const float size = side / (4 * OBSTACLES);
    for (int i = 0; i < OBSTACLES; i++) {
        const float x = side + 8 * size * (float)i;
        const float y = 3 * size * (float)(i + 1);
        add_wall(self, volley_aabb(x + size, size, size, size));
        add_wall(self, volley_capsule(side, y, side + 4 * size, y - size, 0));
    }
}

/* A jittered honeycomb of touching particles, its rows shuffled as in water that has flowed. */
static void *create(arena *memory, size_t rows) {
    dam *self = arena_array(memory, 1, sizeof *self);
    volley_store *water = self->water = arena_store(memory, VOLLEY_CIRCLE, 0, rows);
    const size_t across = (size_t)sqrt((double)rows);
    uint64_t seed = 0;
    for (size_t i = 0; i < rows; i++) {
        const size_t line = i / across;
        const size_t row = random_bits(&seed) % (i + 1);
        water->x[i] = water->x[row];
        water->y[i] = water->y[row];
        water->x[row] = 0.99F * ((float)(i % across) + (line % 2 ? 1 : radius)) +
                        random_between(&seed, -0.02F, 0.02F);
        water->y[row] = radius + 0.857F * (float)line + random_between(&seed, -0.02F, 0.02F);
        water->radius[i] = radius;
    }
    self->last_x = memcpy(arena_array(memory, rows, sizeof(float)), water->x, rows * sizeof(float));
    self->last_y = memcpy(arena_array(memory, rows, sizeof(float)), water->y, rows * sizeof(float));
    /* One pass of pushes can bear only so much weight, so deeper water is lighter. */
    self->gravity = -0.05F / (float)across;
    self->crowd = arena_crowd(memory, VOLLEY_WITH_SEPARATIONS, 0, NULL);
    self->contacts = create_contact_list(memory);
    build_tank(memory, self, 0.99F * ((float)across + radius));
    return self;
}

static uint64_t hash(const void *state) { return hash_positions(0, ((const dam *)state)->water); }

void particles_scene(trial *self) {
    static const game rules = {"particles", create, play_frame, hash};
    self->frames = 15;
    play_game(self, &rules, (const size_t[]){32000, 250000, 1000000, 0});
}

/* ---- In spatial order ---- */

static void *create_shuffled(arena *memory, const void *rows) {
    return create(memory, *(const size_t *)rows);
}

static void *create_ordered(arena *memory, const void *rows) {
    dam *self = create_shuffled(memory, rows);
    const size_t count = self->water->count;
    self->spare = arena_array(memory, count, sizeof(float));
    return self;
}

static size_t play_dam(void *input, void *state) {
    (void)input;
    return play_frame(state);
}

/* In another order the pushes round differently, so the two waters part slowly. */
static bool dams_agree(void *input, const contender *reference, const contender *other) {
    (void)input;
    if (((const dam *)other->state)->spare != NULL) {
        return reference->found == other->found && hash(reference->state) == hash(other->state);
    }
    const double expected = (double)reference->found;
    return fabs((double)other->found - expected) <= 4 * sqrt(expected) + 4;
}

void ordered_particles_scene(trial *self) {
    size_t *rows = arena_array(&self->memory, 1, sizeof *rows);
    *rows = trial_rows(self, 1000000);
    self->frames = FRAMES_PER_REORDER;
    self->patience = HUGE_VAL;
    const char *name =
        arena_text(&self->memory, "%s particles", arena_number(&self->memory, *rows));
    workload *work = add_workload(self, (workload){.name = name,
                                                   .unit = "frame",
                                                   .units = 1,
                                                   .rows = *rows,
                                                   .input = rows,
                                                   .agree = dams_agree});
    add_backends(self, work, (contender){.run = play_dam}, create_ordered);
    const size_t backends = work->contender_count;
    if (self->options->baselines) {
        add_backends(self, work, (contender){.name = "shuffled", .run = play_dam}, create_shuffled);
    }
    run_trial(self);
    report_mean_times(self);
    for (size_t i = backends; i < work->contender_count; i++) {
        const contender *ordered = &work->contenders[i - backends];
        report_mean_ratio(self, named("speed-up over shuffled rows", work, ordered),
                          &work->contenders[i], ordered);
    }
}
