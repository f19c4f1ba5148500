/* Removing from a store the few bullets that have left the field. */
#include "catalogue.h"

#include "baselines/bullets.h"
#include "baselines/queries.h"
#include "engine/fail.h"
#include "engine/figures.h"
#include "engine/random.h"

enum { HALF_FIELD = 400, STRAY_ODDS = 200 };

typedef struct cull_input {
    volley_store *bullets;
    uint64_t seed;
} cull_input;

/* The plain loop keeps its columns in a store too, and its count beside that. */
typedef struct culler {
    volley_store *own;
    uint64_t *bits;
    size_t count;
} culler;

static void scatter_bullets(void *context) {
    cull_input *const input = context;
    volley_store *const bullets = input->bullets;
    for (size_t row = 0; row < bullets->count; row++) {
        const float beyond = random_bits(&input->seed) % STRAY_ODDS == 0 ? 3 * HALF_FIELD : 0;
        bullets->x[row] = random_between(&input->seed, -HALF_FIELD, HALF_FIELD);
        bullets->y[row] = random_between(&input->seed, -HALF_FIELD, HALF_FIELD) + beyond;
        bullets->radius[row] = random_between(&input->seed, 2, 6);
        bullets->id[row] = row;
    }
}

static void restore_bullets(void *input, void *state) {
    require(volley_store_copy(((culler *)state)->own, ((const cull_input *)input)->bullets));
}

static size_t cull_by(volley_status (*drop)(volley_store *, const uint64_t *), culler *state) {
    const volley_shape field = volley_aabb(0, 0, HALF_FIELD, HALF_FIELD);
    const volley_batch batch = volley_store_batch(state->own);
    require(volley_overlap_bits(&field, &batch, state->bits));
    require(drop(state->own, state->bits));
    state->count = state->own->count;
    return batch.count - state->count;
}

static size_t cull_store(void *input, void *state) {
    (void)input;
    return cull_by(volley_store_cull, state);
}

static size_t keep_store(void *input, void *state) {
    (void)input;
    return cull_by(volley_store_keep, state);
}

static size_t cull_columns(void *input, void *state) {
    (void)input;
    culler *const self = state;
    const volley_shape field = volley_aabb(0, 0, HALF_FIELD, HALF_FIELD);
    bullet_columns columns = {self->own->count, self->own->x, self->own->y, self->own->radius,
                              self->own->id};
    swap_remove_strays(&columns, &field);
    self->count = columns.count;
    return self->own->count - columns.count;
}

static uint64_t hash_survivors(const culler *state) {
    uint64_t sum = 0;
    for (size_t row = 0; row < state->count; row++) {
        sum += scramble((state->own->id[row] + 1) ^ (uint64_t)(int64_t)(state->own->x[row] * 64)
                                                        << 32);
    }
    return sum;
}

static bool culls_agree(void *input, const contender *reference, const contender *other) {
    (void)input;
    return reference->found == other->found &&
           hash_survivors(reference->state) == hash_survivors(other->state);
}

static void *create_culler(arena *memory, const void *input) {
    const size_t count = ((const cull_input *)input)->bullets->count;
    culler *const state = arena_array(memory, 1, sizeof *state);
    state->own = arena_store(memory, VOLLEY_CIRCLE, 0, count);
    state->bits = arena_array(memory, VOLLEY_WORDS(count), sizeof *state->bits);
    return state;
}

void cull_scene(trial *self) {
    arena *const memory = &self->memory;
    const size_t count = trial_rows(self, 20000);
    cull_input *const input = arena_array(memory, 1, sizeof *input);
    input->bullets = arena_store(memory, VOLLEY_CIRCLE, 0, count);
    workload *const work = add_workload(self, (workload){.name = "0.5% have left",
                                                         .unit = "bullet",
                                                         .units = (double)count,
                                                         .rows = count,
                                                         .input = input,
                                                         .advance = scatter_bullets,
                                                         .agree = culls_agree});
    add_backends(self, work, (contender){.prepare = restore_bullets, .run = cull_store},
                 create_culler);
    add_backends(self, work,
                 (contender){.name = "in order", .prepare = restore_bullets, .run = keep_store},
                 create_culler);
    if (self->options->baselines) {
        add_contender(self, work,
                      (contender){.name = PLAIN_LOOP,
                                  .state = create_culler(memory, input),
                                  .prepare = restore_bullets,
                                  .run = cull_columns});
    }
    run_trial(self);
    report_times(self);
    report_speed_ups(self, PLAIN_LOOP);
}
