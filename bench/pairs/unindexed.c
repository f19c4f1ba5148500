/* volley_overlap_pairs beside a plain double loop: lopsided batches, and a few rows among
 * themselves. */
#include "catalogue.h"

#include "baselines/pairs.h"
#include "baselines/queries.h"
#include "contacts/bodies.h"
#include "engine/fail.h"
#include "engine/figures.h"

#include <string.h>

/* A frame makes enough calls for about this many tests. Each call takes its rows from further along
 * a store, so that the branch predictor cannot learn the hits. */
enum { TESTS_PER_FRAME = 1 << 18, MOST_CALLS = 2048, LONGEST_STEP = 64 };

typedef struct batch_input {
    volley_store *a, *b; /* b is NULL for a against itself */
    size_t a_rows, b_rows, calls;
    float side;
    uint64_t seed;
} batch_input;

static size_t step_for(size_t rows) { return rows < LONGEST_STEP ? rows : LONGEST_STEP; }

static size_t most_pairs(const batch_input *input) {
    return input->a_rows * (input->b != NULL ? input->b_rows : input->a_rows);
}

static volley_batch rows_of_call(const volley_store *store, size_t rows, size_t call) {
    const size_t first = call * step_for(rows);
    return volley_circles(rows, store->x + first, store->y + first, store->radius + first);
}

static void scatter(void *context) {
    batch_input *input = context;
    scatter_bodies(input->a, &input->seed, input->side);
    if (input->b != NULL) {
        scatter_bodies(input->b, &input->seed, input->side);
    }
}

static inline size_t run_calls(const batch_input *input, volley_pairs *all, bool with_volley) {
    all->count = 0;
    for (size_t call = 0; call < input->calls; call++) {
        const volley_batch a = rows_of_call(input->a, input->a_rows, call);
        volley_batch b;
        const volley_batch *other = NULL;
        if (input->b != NULL) {
            b = rows_of_call(input->b, input->b_rows, call);
            other = &b;
        }
        reserve_pairs(all, most_pairs(input));
        volley_pairs hits = {.items = all->items + all->count, .capacity = most_pairs(input)};
        if (with_volley) {
            require(volley_overlap_pairs(&a, other, &hits));
        } else {
            hits.count = loop_over_pairs(&a, other, hits.items);
        }
        all->count += hits.count;
    }
    return all->count;
}

static size_t run_volley(void *input, void *list) { return run_calls(input, list, true); }

static size_t run_loop(void *input, void *list) { return run_calls(input, list, false); }

static void *create_list(arena *memory, const void *input) {
    (void)input;
    return arena_pairs(memory);
}

static bool lists_agree(void *input, const contender *reference, const contender *other) {
    (void)input;
    const volley_pairs *ours = reference->state;
    const volley_pairs *theirs = other->state;
    return ours->count == theirs->count &&
           memcmp(ours->items, theirs->items, ours->count * sizeof(volley_pair)) == 0;
}

static volley_store *create_rows(arena *memory, size_t rows, size_t calls) {
    return rows > 0 ? arena_store(memory, VOLLEY_CIRCLE, 0, rows + calls * step_for(rows)) : NULL;
}

/* b_rows is 0 for a against itself. */
static workload *add_batches(trial *self, size_t a_rows, size_t b_rows, float side) {
    arena *memory = &self->memory;
    const size_t wanted = TESTS_PER_FRAME / (a_rows * (b_rows > 0 ? b_rows : a_rows)) + 1;
    const size_t calls = wanted < MOST_CALLS ? wanted : MOST_CALLS;
    batch_input *input = arena_array(memory, 1, sizeof *input);
    *input = (batch_input){create_rows(memory, a_rows, calls),
                           create_rows(memory, b_rows, calls),
                           a_rows,
                           b_rows,
                           calls,
                           side,
                           0};
    const char *a_name = arena_number(memory, a_rows);
    const char *name = b_rows > 0
                           ? arena_text(memory, "%s x %s", a_name, arena_number(memory, b_rows))
                           : arena_text(memory, "%s rows", a_name);
    workload *work = add_workload(self, (workload){.name = name,
                                                   .unit = "call",
                                                   .units = (double)calls,
                                                   .rows = a_rows + b_rows,
                                                   .queries = calls,
                                                   .input = input,
                                                   .advance = scatter,
                                                   .agree = lists_agree});
    add_backends(self, work, (contender){.run = run_volley}, create_list);
    if (self->options->baselines) {
        add_contender(
            self, work,
            (contender){.name = PLAIN_LOOP, .state = arena_pairs(memory), .run = run_loop});
    }
    return work;
}

void lopsided_scene(trial *self) {
    static const size_t short_sides[] = {1, 2, 4, 8, 16, 40};
    /* About 0.5% of the pairs hit. */
    const float side = 75;
    const size_t tests = trial_rows(self, 10000);
    for (size_t i = 0; i < sizeof short_sides / sizeof *short_sides; i++) {
        const size_t few = short_sides[i];
        const size_t many = tests / few > few ? tests / few : few + 1;
        add_batches(self, many, few, side);
        add_batches(self, few, many, side);
    }
    run_trial(self);
    report_times(self);
    for (size_t i = 0; i < self->workload_count; i += 2) {
        report_costs(self, "time, as a multiple of the other order", self->workloads[i],
                     self->workloads[i + 1], 1);
    }
    report_speed_ups(self, PLAIN_LOOP);
}

/* Their tests grow with the square, so --count only lowers the number of rows. */
void few_rows_scene(trial *self) {
    const size_t most = trial_rows(self, 50) < 50 ? trial_rows(self, 50) : 50;
    for (size_t rows = most < 10 ? most : 10; rows <= most; rows += 5) {
        /* About one pair for every four rows. */
        add_batches(self, rows, 0, sqrtf(50 * (float)rows));
    }
    run_trial(self);
    report_times(self);
    report_speed_ups(self, PLAIN_LOOP);
}
