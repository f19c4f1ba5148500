/* Draws the queries, has each method answer them, and compares the answers. */
#include "workload.h"

#include "baselines/curves.h"
#include "engine/fail.h"
#include "engine/figures.h"

#include <string.h>

#define SORTED " sorted"

typedef struct query_input {
    query_plan plan;
    query_list queries;
    const query_method *adding; /* the method whose states are being made */
} query_input;

typedef struct answerer {
    const query_method *method;
    arena memory; /* the state's */
    void *state;
    curve_sorter sorter;
    answers given;
} answerer;

static void draw_queries(void *context) {
    query_input *input = context;
    require(volley_store_resize(input->queries.columns, 0));
    for (size_t i = 0; i < input->queries.count; i++) {
        input->queries.shapes[i] = input->plan.draw(&input->plan.world);
        require(volley_store_add(input->queries.columns, &input->queries.shapes[i], i));
    }
}

static size_t build(void *context, void *state) {
    volley_store *rows = ((const query_input *)context)->plan.world.rows;
    answerer *self = state;
    self->state = self->method->create != NULL ? self->method->create(&self->memory, rows) : rows;
    return 0;
}

static void release_state(void *state) { arena_release(&((answerer *)state)->memory); }

/* Each has an index of its own, so that none is warmed by another's work. */
static void *create_answerer(arena *memory, const void *context) {
    query_input input = *(const query_input *)context;
    const size_t count = input.queries.count;
    answerer *self = arena_own(memory, arena_array(memory, 1, sizeof *self), release_state);
    self->method = input.adding;
    self->sorter = create_sorter(memory, count);
    self->given = (answers){arena_array(memory, count * input.queries.k, sizeof(volley_neighbor)),
                            arena_array(memory, count, sizeof(volley_impact)), arena_pairs(memory)};
    build(&input, self);
    return self;
}

static void answer_in(const uint32_t *order, const query_input *input, const answerer *self) {
    query_list queries = input->queries;
    queries.order = order;
    self->given.hits->count = 0;
    self->method->answer(self->state, &queries, &self->given);
}

static size_t answer(void *context, void *state) {
    answer_in(NULL, context, state);
    return 0;
}

static size_t sort_and_answer(void *context, void *state) {
    const query_input *input = context;
    const answerer *self = state;
    answer_in(sort_along(&self->sorter, COARSE_MORTON, input->queries.columns), input, self);
    return 0;
}

static size_t count_hits(const void *context, const void *state) {
    const query_input *input = context;
    return input->plan.asked->count_hits(&((const answerer *)state)->given,
                                         input->queries.count * input->queries.k);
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

static workload *add_plan(trial *self, query_plan plan) {
    arena *memory = &self->memory;
    const size_t rows = plan.world.rows->count;
    const size_t count = plan.queries > 0 ? plan.queries : (rows - 1) / ROWS_PER_QUERY + 1;
    query_input *input = arena_array(memory, 1, sizeof *input);
    if (plan.asked == &earliest_hit) {
        plan.world.index = create_index(memory, plan.world.rows);
    }
    input->plan = plan;
    input->queries =
        (query_list){create_columns(memory, plan), arena_array(memory, count, sizeof(volley_shape)),
                     count, plan.k, NULL};
    return add_workload(self, (workload){.name = plan.name,
                                         .unit = "query",
                                         .units = (double)count,
                                         .rows = rows,
                                         .input = input,
                                         .advance = draw_queries,
                                         .agree = answers_agree});
}

static void add_peer(trial *self, workload *work, contender model, const char *suffix) {
    query_input *input = work->input;
    input->adding = input->plan.asked->peer;
    if (input->adding != NULL && input->plan.with_peer && self->options->baselines) {
        model.name = arena_text(&self->memory, "%s%s", input->adding->name, suffix);
        model.state = create_answerer(&self->memory, input);
        add_contender(self, work, model);
    }
}

static bool is_named(const query_method *method, const char *name) {
    return method->name != NULL && strcmp(method->name, name) == 0;
}

workload *add_queries(trial *self, query_plan plan) {
    workload *work = add_plan(self, plan);
    query_input *input = work->input;
    contender model = {.run = answer, .count = count_hits};
    for (size_t i = 0; i < MOST_METHODS && plan.asked->methods[i].answer != NULL; i++) {
        input->adding = &plan.asked->methods[i];
        model.name = input->adding->name;
        if (plan.with_scan || !is_named(input->adding, BY_SCAN)) {
            add_backends(self, work, model, create_answerer);
        }
    }
    add_peer(self, work, model, "");
    if (is_named(&plan.asked->methods[1], MANY_AT_ONCE)) {
        model.run = sort_and_answer;
        add_peer(self, work, model, SORTED);
    }
    return work;
}

static void discard(void *context, void *state) {
    (void)context;
    release_state(state);
}

static size_t answer_and_count(const void *context, const void *state) {
    answer_in(NULL, context, state);
    return count_hits(context, state);
}

void add_builds(trial *self, query_plan plan) {
    workload *work = add_plan(self, plan);
    const contender anew = {.prepare = discard, .run = build, .count = answer_and_count};
    work->unit = "row";
    work->units = (double)work->rows;
    /* The method for many at once makes nothing but the index. */
    ((query_input *)work->input)->adding = &plan.asked->methods[1];
    add_backends(self, work, anew, create_answerer);
    add_peer(self, work, anew, "");
}

/* Many at once race the peer that may sort its queries, and the others the one that may not. */
static void report_peer(trial *self, const workload *work, const char *peer_name) {
    for (size_t i = 0; i < work->contender_count; i++) {
        const contender *runner = &work->contenders[i];
        const query_method *method = ((const answerer *)runner->state)->method;
        const bool many = runner->run == answer && is_named(method, MANY_AT_ONCE);
        const char *rival = arena_text(&self->memory, "%s%s", peer_name, many ? SORTED : "");
        if (runner->backend != NULL && !is_named(method, BY_SCAN)) {
            report_ratio(self,
                         named(arena_text(&self->memory, "speed-up over %s", rival), work, runner),
                         find_contender(work, rival), runner, 1);
        }
    }
}

void run_queries(trial *self) {
    run_trial(self);
    report_times(self);
    report_alternative(self, "time by index, as a multiple of a scan", BY_SCAN);
    for (size_t i = 0; i < self->workload_count; i++) {
        const query_input *input = self->workloads[i]->input;
        if (input->plan.asked->peer != NULL) {
            report_peer(self, self->workloads[i], input->plan.asked->peer->name);
        }
    }
}
