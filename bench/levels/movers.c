/* Characters on a level of 10,000 edges, beside Box2D 3's mover. */
#include "catalogue.h"

#include "engine/fail.h"
#include "engine/figures.h"
#include "engine/random.h"
#include "walkers.h"

enum { RING_POINTS = 500, STOREY_HEIGHT = 20, USUAL_WALKERS = 10000, STEPS_ALONE = 2000 };

static const volley_mover walking = {.up_y = 1, .step = 0.3F, .snap = 0.3F};

/* Edges are half a metre to a metre and a half long, and up to 31 degrees steep. */
static void draw_storey(uint64_t *seed, float base, float width, float *points) {
    float x = width, y = base;
    for (size_t i = 0; i < RING_POINTS - 2; i++) {
        const float next_x =
            i + 3 < RING_POINTS ? width - (float)(i + 1) + random_between(seed, -0.25F, 0.25F) : 0;
        points[2 * i] = x;
        points[2 * i + 1] = y;
        y += (x - next_x) * random_between(seed, y < base - 3 ? 0 : -0.6F, y > base + 3 ? 0 : 0.6F);
        x = next_x;
    }
    float *const bottom = points + 2 * (size_t)(RING_POINTS - 2);
    bottom[0] = 0;
    bottom[2] = width;
    bottom[1] = bottom[3] = base - 6;
}

static volley_index *index_storeys(arena *memory, const float *points, bool as_solid) {
    volley_atlas *atlas = arena_atlas(memory);
    volley_store *rows = arena_store(memory, VOLLEY_INSTANCE, 0, 0);
    for (size_t storey = 0; storey < STOREYS; storey++) {
        const float *ring = points + 2 * storey * RING_POINTS;
        uint32_t edges[RING_POINTS];
        const uint32_t *parts = edges;
        size_t count = RING_POINTS;
        require(as_solid ? volley_atlas_add_solid(atlas, 1, &(size_t){RING_POINTS}, ring, 0, &parts,
                                                  &count)
                         : volley_atlas_add_chain(atlas, RING_POINTS, ring, true, edges));
        for (size_t i = 0; i < count; i++) {
            const volley_shape row = volley_instance(atlas, parts[i], 0, 0, volley_degrees(0));
            require(volley_store_add(rows, &row, 0));
        }
    }
    volley_index *index = arena_index(memory);
    const volley_batch batch = volley_store_batch(rows);
    require(volley_index_build(index, &batch, NULL));
    return index;
}

static hill_level *create_level(arena *memory, bool as_solid, size_t count) {
    uint64_t seed = 22;
    hill_level *level = arena_array(memory, 1, sizeof *level);
    *level =
        (hill_level){.ring_points = RING_POINTS,
                     .points = arena_array(memory, (size_t)STOREYS * RING_POINTS, sizeof(float[2])),
                     .width = RING_POINTS - 3,
                     .starts = arena_store(memory, VOLLEY_CAPSULE, VOLLEY_WITH_MOTION, 0),
                     .steps = count == 1 ? STEPS_ALONE : 1};
    for (size_t storey = 0; storey < STOREYS; storey++) {
        draw_storey(&seed, (float)(storey * STOREY_HEIGHT), level->width,
                    level->points + 2 * storey * RING_POINTS);
    }
    level->index = index_storeys(memory, level->points, as_solid);
    for (size_t row = 0; row < count; row++) {
        const float x = random_between(&seed, 3, level->width - 3);
        const float y = (float)(random_bits(&seed) % STOREYS * STOREY_HEIGHT + 6);
        volley_shape walker = volley_capsule(x, y, x, y + WALKER_SPINE, WALKER_RADIUS);
        const volley_batch one = volley_one(&walker);
        volley_moved landed;
        walker.move_y = -12;
        require(volley_index_move(level->index, &one, 0, 0, &walking, &landed));
        walker.move_x = random_between(&seed, 0.05F, 0.12F) * (row % 2 == 0 ? 1.0F : -1.0F);
        walker.move_y = -WALKER_GRAVITY;
        require(volley_store_add(level->starts, &walker, 0));
        shift_walker(level->starts, row, landed.move_x, landed.move_y);
    }
    return level;
}

walkers copy_walkers(arena *memory, const hill_level *level) {
    const walkers copy = {arena_store(memory, VOLLEY_CAPSULE, VOLLEY_WITH_MOTION, 0), 0};
    require(volley_store_copy(copy.rows, level->starts));
    return copy;
}

typedef struct moved_walkers {
    walkers all;
    volley_moved *moved;
} moved_walkers;

static void *create_moved(arena *memory, const void *input) {
    const hill_level *level = input;
    moved_walkers *self = arena_array(memory, 1, sizeof *self);
    *self = (moved_walkers){copy_walkers(memory, level),
                            arena_array(memory, level->starts->count, sizeof(volley_moved))};
    return self;
}

static size_t move_walkers(void *input, void *state) {
    const hill_level *level = input;
    moved_walkers *self = state;
    volley_store *rows = self->all.rows;
    const volley_batch batch = volley_store_batch(rows);
    size_t on_floors = 0;
    for (size_t i = 0; i < level->steps; i++, self->all.step++) {
        require(volley_index_move(level->index, &batch, 0, 0, &walking, self->moved));
        for (size_t row = 0; row < rows->count; row++) {
            const volley_moved *moved = &self->moved[row];
            shift_walker(rows, row, moved->move_x, moved->move_y);
            steer_walker(level, rows, row, self->all.step, moved->floor != VOLLEY_NO_ROW,
                         moved->next_y);
            on_floors += moved->floor != VOLLEY_NO_ROW;
        }
    }
    return on_floors;
}

/* Backends go the very same way. A peer goes its own, but must stay on the hills. */
static bool walkers_agree(void *input, const contender *reference, const contender *other) {
    const hill_level *level = input;
    const volley_store *ours = ((const walkers *)reference->state)->rows;
    const volley_store *theirs = ((const walkers *)other->state)->rows;
    const volley_batch batch = volley_store_batch(theirs);
    for (size_t row = 0; row < ours->count; row++) {
        const volley_shape walker = volley_row(&batch, row);
        volley_neighbor ground;
        require(volley_index_nearest(level->index, &walker, 3, &ground));
        if (ground.row == VOLLEY_NO_ROW ||
            ground.distance < (other->backend != NULL ? 0 : -0.05F) ||
            (other->backend != NULL && (ours->x[row] != walker.x || ours->y[row] != walker.y))) {
            return false;
        }
    }
    return true;
}

static void add_walkers(trial *self, const char *name, bool as_solid, size_t count) {
    hill_level *level = create_level(&self->memory, as_solid, count);
    workload *work = add_workload(self, (workload){.name = name,
                                                   .unit = "move",
                                                   .units = (double)(count * level->steps),
                                                   .rows = (size_t)STOREYS * RING_POINTS,
                                                   .queries = count * level->steps,
                                                   .input = level,
                                                   .agree = walkers_agree});
    add_backends(self, work, (contender){.run = move_walkers}, create_moved);
#ifdef BENCH_HAS_BOX2D3
    if (self->options->baselines) {
        add_contender(self, work, box2d3_walkers(&self->memory, level));
    }
#endif
}

void movers_scene(trial *self) {
    const size_t count = trial_rows(self, USUAL_WALKERS);
    self->frames = 60;
    add_walkers(self, "one a call, chains", false, 1);
    add_walkers(self, "one a call, solids", true, 1);
    add_walkers(self, "all in one call, chains", false, count);
    add_walkers(self, "all in one call, solids", true, count);
    run_trial(self);
    report_times(self);
    report_peers(self);
}
