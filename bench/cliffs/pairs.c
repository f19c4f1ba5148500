/* Layouts whose pairs trouble an index, beside ordinary ones and the call that uses no index. */
#include "catalogue.h"

#include "cliff.h"
#include "engine/fail.h"
#include "engine/random.h"
#include "pairs/workload.h"

#define NO_INDEX "no index"
#define MANY_AT_ONCE "many"

enum { RAMPS = 200, RAMP_LENGTH = 1000 };

/* amount is the case's own number: a move, an angle, a spread. */
typedef volley_shape row_maker(uint64_t *seed, size_t row, size_t count, float amount);

static volley_shape scattered(uint64_t *seed, float side, float radius) {
    const float x = random_between(seed, 0, side);
    return volley_circle(x, random_between(seed, 0, side), radius);
}

static volley_shape carried(uint64_t *seed, size_t row, size_t count, float move) {
    (void)row;
    volley_shape circle = scattered(seed, 2.5F * sqrtf((float)count), 0.75F);
    circle.move_x = circle.move_y = move;
    return circle;
}

static volley_shape jittering(uint64_t *seed, size_t row, size_t count, float move) {
    volley_shape circle = carried(seed, row, count, move);
    circle.move_x += random_between(seed, -0.25F, 0.25F);
    circle.move_y += random_between(seed, -0.25F, 0.25F);
    return circle;
}

/* A third rest close together. The others are sparse, and share a move. */
static volley_shape pile_or_rain(uint64_t *seed, size_t row, size_t count, float move) {
    if (row % 3 == 0) {
        return carried(seed, row, count / 3, 0);
    }
    volley_shape drop = scattered(seed, 200 * sqrtf((float)count), 0.75F);
    drop.move_x = drop.move_y = move;
    return drop;
}

/* Side by side, and none touch. */
static volley_shape rod(uint64_t *seed, size_t row, size_t count, float degrees) {
    const volley_rotation along = volley_degrees(degrees);
    const float across = (float)row / 2, length = (float)count / 2;
    const float x = -across * along.sin, y = across * along.cos;
    return volley_capsule(x, y, x + length * along.cos, y + length * along.sin,
                          random_between(seed, 0.05F, 0.15F));
}

/* Of two layers, of which only one wants the other. */
static volley_shape filtered(uint64_t *seed, size_t row, size_t count, float spacing) {
    volley_shape circle = scattered(seed, spacing * sqrtf((float)count), 1);
    circle.layer = 1U << row % 2;
    circle.mask = 2U << row % 2;
    return circle;
}

static volley_shape grain(uint64_t *seed, size_t row, size_t count, float radius) {
    (void)row;
    (void)count;
    return scattered(seed, RAMP_LENGTH, radius);
}

typedef struct pair_case {
    const char *name;
    size_t rows;
    row_maker *make;
    float amount;
    unsigned with;
    size_t ramp_pieces; /* 0 for the rows against themselves, else against ramps cut so */
} pair_case;

static const pair_case cases[] = {
    {ORDINARY "no move", 20000, carried, 0, VOLLEY_WITH_MOTION, 0},
    {"a common move of 100", 20000, carried, 100, VOLLEY_WITH_MOTION, 0},
    {ORDINARY "jitter alone", 20000, jittering, 0, VOLLEY_WITH_MOTION, 0},
    {"a common move with jitter", 20000, jittering, 100, VOLLEY_WITH_MOTION, 0},
    {ORDINARY "slow rain by a pile", 20000, pile_or_rain, 0.25F, VOLLEY_WITH_MOTION, 0},
    {"fast rain by a pile", 20000, pile_or_rain, 100, VOLLEY_WITH_MOTION, 0},
    {ORDINARY "level rods", 4000, rod, 0, 0, 0},
    {"parallel diagonals", 4000, rod, 45, 0, 0},
    {ORDINARY "filtered rows", 10000, filtered, 2.5F, VOLLEY_WITH_FILTER, 0},
    {"stacked filtered rows", 10000, filtered, 0, VOLLEY_WITH_FILTER, 0},
    {ORDINARY "ramps cut in 64", 200000, grain, 0.25F, 0, 64},
    {"grains on long ramps", 200000, grain, 0.25F, 0, 1},
};

/* Against ramps, both indexes are built beforehand. */
typedef struct pair_input {
    volley_batch rows, ramps;
    volley_index *index, *ramp_index;
} pair_input;

static size_t by_index(void *context, void *state) {
    const pair_input *input = context;
    volley_pairs *found = state;
    if (input->ramp_index == NULL) {
        require(volley_index_build(input->index, &input->rows, NULL));
    }
    require(volley_index_pairs(input->index, input->ramp_index, found));
    return found->count;
}

static size_t by_ramps_as_queries(void *context, void *state) {
    const pair_input *input = context;
    volley_pairs *found = state;
    require(volley_index_overlap_many(input->index, &input->ramps, 0, 0, found));
    return found->count;
}

static size_t without_index(void *context, void *state) {
    const pair_input *input = context;
    volley_pairs *found = state;
    require(input->ramp_index != NULL ? volley_overlap_pairs(&input->ramps, &input->rows, found)
                                      : volley_overlap_pairs(&input->rows, NULL, found));
    return found->count;
}

static void *create_list(arena *memory, const void *input) {
    (void)input;
    return arena_pairs(memory);
}

static uint64_t hash_list(const volley_pairs *list) {
    return list->count + hash_pair_list(list->items, list->count, NULL);
}

static bool lists_agree(void *input, const contender *reference, const contender *other) {
    (void)input;
    return hash_list(reference->state) == hash_list(other->state);
}

static void add_ramps(arena *memory, pair_input *input, size_t pieces) {
    volley_store *ramps = arena_store(memory, VOLLEY_CAPSULE, 0, 0);
    const float rise = RAMP_LENGTH / (float)pieces;
    for (size_t i = 0; i < RAMPS * pieces; i++) {
        const float y = rise * (float)(i % pieces);
        const size_t ramp = i / pieces;
        const float x = y + RAMP_LENGTH * (2 * (float)ramp / RAMPS - 1);
        const volley_shape piece = volley_capsule(x, y, x + rise, y + rise, 0);
        require(volley_store_add(ramps, &piece, i));
    }
    input->ramps = volley_store_batch(ramps);
    input->ramp_index = arena_index(memory);
    require(volley_index_build(input->ramp_index, &input->ramps, NULL));
    require(volley_index_build(input->index, &input->rows, NULL));
}

static void add_case(trial *self, const pair_case *wanted, bool hard) {
    arena *memory = &self->memory;
    const size_t count = trial_rows(self, wanted->rows);
    uint64_t seed = 0;
    const volley_kind kind = wanted->make(&seed, 0, count, wanted->amount).kind;
    volley_store *rows = arena_store(memory, kind, wanted->with, 0);
    for (size_t row = 0; row < count; row++) {
        const volley_shape shape = wanted->make(&seed, row, count, wanted->amount);
        require(volley_store_add(rows, &shape, row));
    }
    pair_input *input = arena_array(memory, 1, sizeof *input);
    *input = (pair_input){.rows = volley_store_batch(rows), .index = arena_index(memory)};
    workload *work = add_workload(self, (workload){.name = wanted->name,
                                                   .unit = "row",
                                                   .units = (double)count,
                                                   .rows = count,
                                                   .input = input,
                                                   .agree = lists_agree});
    add_backends(self, work, (contender){.run = by_index}, create_list);
    if (hard) {
        add_backends(self, work, (contender){.name = NO_INDEX, .run = without_index}, create_list);
    }
    if (wanted->ramp_pieces > 0) {
        add_ramps(memory, input, wanted->ramp_pieces);
        add_backends(self, work, (contender){.name = MANY_AT_ONCE, .run = by_ramps_as_queries},
                     create_list);
    }
}

void hard_pairs_scene(trial *self) {
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        add_case(self, &cases[i], i % 2 == 1);
    }
    run_trial(self);
    report_times(self);
    report_twins(self);
    report_alternative(self, "time, as a multiple of the call with no index", NO_INDEX);
    report_alternative(self, "time, as a multiple of the ramps as queries", MANY_AT_ONCE);
}
