/* Draws the queries, has each method answer them, and compares the answers. */
#include "workload.h"

#include "contacts/bodies.h"
#include "engine/fail.h"
#include "engine/figures.h"
#include "pairs/crowd.h"

enum { AREA_PER_ROW = 100 };

typedef struct query_input {
    query_plan plan;
    query_list queries;
    const query_method *adding; /* the method whose states are being made */
} query_input;

typedef struct answerer {
    const query_method *method;
    const void *state;
    answers given;
} answerer;

query_world create_world(arena *memory, volley_kind kind, unsigned with, size_t count,
                         bool clustered) {
    query_world world = {.rows = arena_store(memory, kind, with, count),
                         .side = sqrtf(AREA_PER_ROW * (float)count)};
    scatter_bodies(world.rows, &world.seed, world.side);
    if (clustered) {
        const crowd *clusters = create_crowd(memory, CROWD_CLUSTERED, count);
        const float scale = sqrtf(AREA_PER_ROW / CROWD_AREA_PER_ROW);
        for (size_t row = 0; row < count; row++) {
            world.rows->x[row] = on_lattice(scale * clusters->x[row]);
            world.rows->y[row] = on_lattice(scale * clusters->y[row]);
        }
    }
    return world;
}

volley_shape draw_point(query_world *world) {
    const float x = on_lattice(random_between(&world->seed, 0, world->side));
    return volley_circle(x, on_lattice(random_between(&world->seed, 0, world->side)), 0);
}

volley_shape draw_beam(query_world *world) {
    const volley_shape start = draw_point(world);
    const volley_shape end = draw_point(world);
    return volley_capsule(start.x / 8, start.y / 8, world->side - end.x / 8,
                          world->side - end.y / 8, 0.5F);
}

void *create_index(arena *memory, const volley_store *rows) {
    const volley_batch batch = volley_store_batch(rows);
    volley_index *index = arena_index(memory);
    require(volley_index_build(index, &batch, NULL));
    return index;
}

size_t usual_queries(const query_world *world) {
    return (world->rows->count + ROWS_PER_QUERY - 1) / ROWS_PER_QUERY;
}

static void draw_queries(void *context) {
    query_input *input = context;
    require(volley_store_resize(input->queries.columns, 0));
    for (size_t i = 0; i < input->queries.count; i++) {
        input->queries.shapes[i] = input->plan.draw(&input->plan.world);
        require(volley_store_add(input->queries.columns, &input->queries.shapes[i], i));
    }
}

/* Each has an index of its own, so that none is warmed by another's work. */
static void *create_answerer(arena *memory, const void *context) {
    const query_input *input = context;
    const volley_store *rows = input->plan.world.rows;
    answerer *self = arena_array(memory, 1, sizeof *self);
    self->method = input->adding;
    self->state = self->method->create != NULL ? self->method->create(memory, rows) : rows;
    self->given.nearest =
        arena_array(memory, input->queries.count * input->queries.k, sizeof(volley_neighbor));
    self->given.earliest = arena_array(memory, input->queries.count, sizeof(volley_impact));
    self->given.hits = arena_pairs(memory);
    return self;
}

static size_t answer(void *context, void *state) {
    const answerer *self = state;
    self->given.hits->count = 0;
    self->method->answer(self->state, &((const query_input *)context)->queries, &self->given);
    return 0;
}

static size_t count_hits(const void *context, const void *state) {
    const query_input *input = context;
    return input->plan.asked->count_hits(&((const answerer *)state)->given, input->queries.count);
}

static bool answers_agree(void *context, const contender *reference, const contender *other) {
    const query_input *input = context;
    return input->plan.asked->agree(
        &input->plan.world, &input->queries, &((const answerer *)reference->state)->given,
        &((const answerer *)other->state)->given, other->backend != NULL);
}

/* With only the optional columns that the queries use. */
static volley_store *create_columns(arena *memory, query_plan plan) {
    const volley_shape sample = plan.draw(&plan.world);
    const bool moves = sample.move_x != 0 || sample.move_y != 0;
    const unsigned with =
        (moves ? VOLLEY_WITH_MOTION : 0U) | (sample.mask != UINT32_MAX ? VOLLEY_WITH_FILTER : 0U);
    return arena_store(memory, sample.kind, with, 0);
}

void add_queries(trial *self, query_plan plan) {
    arena *memory = &self->memory;
    query_input *input = arena_array(memory, 1, sizeof *input);
    input->plan = plan;
    input->queries = (query_list){create_columns(memory, plan),
                                  arena_array(memory, plan.queries, sizeof(volley_shape)),
                                  plan.queries, plan.asked->k};
    workload *work = add_workload(self, (workload){.name = plan.name,
                                                   .unit = plan.asked->unit,
                                                   .units = (double)plan.queries,
                                                   .rows = plan.world.rows->count,
                                                   .input = input,
                                                   .advance = draw_queries,
                                                   .agree = answers_agree});
    contender model = {.run = answer, .count = count_hits};
    for (size_t i = 0; plan.volley[i] != NULL; i++) {
        input->adding = plan.volley[i];
        model.name = input->adding->name;
        add_backends(self, work, model, create_answerer);
    }
    const bool compared = plan.baselines != NULL && self->options->baselines;
    for (size_t i = 0; compared && plan.baselines[i] != NULL; i++) {
        input->adding = plan.baselines[i];
        model.name = input->adding->name;
        model.state = create_answerer(memory, input);
        add_contender(self, work, model);
    }
}

void run_queries(trial *self) {
    run_trial(self);
    report_times(self);
    report_alternative(self, "time by index, as a multiple of a scan", BY_SCAN);
    report_alternative(self, "time of single calls, as a multiple of many at once", MANY_AT_ONCE);
    report_speed_ups(self, PLAIN_LOOP);
    report_peers(self);
}
