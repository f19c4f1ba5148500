/* A crowd of equal circles at a fluid's density: its pairs and its neighbour lists. */
#include "catalogue.h"

#include "baselines/grid.h"
#include "engine/fail.h"
#include "engine/figures.h"
#include "engine/random.h"
#include "engine/threads.h"
#include "workload.h"

enum { FLUID_ROWS = 100000, LARGE_FLUID_ROWS = 1000000 };

typedef struct fluid {
    crowd *rows;
    unsigned with;
    float period;
    size_t neighbours;
} fluid;

/* Whoever finds them, the results are shown as a crowd's. */
typedef struct fluid_search {
    const volley_crowd *shown;
    volley_crowd *crowd;
    int threads;
} fluid_search;

typedef struct grid_search {
    const volley_crowd *shown;
    volley_crowd results;
    const pair_finder *finder; /* NULL for lists */
    void *cells;
    volley_pairs *pairs;
    volley_span *spans;
    uint32_t *listed;
    size_t room;
} grid_search;

static void *create_fluid_search(arena *memory, const void *input) {
    const fluid *const own = input;
    fluid_search *const search = arena_array(memory, 1, sizeof *search);
    search->shown = search->crowd = arena_crowd(memory, own->with, own->period);
    return search;
}

static size_t update_fluid(void *input, void *state) {
    fluid_search *const search = state;
    const volley_workers workers = {run_on_threads, &search->threads};
    require(volley_crowd_update(search->crowd, &((const fluid *)input)->rows->batch,
                                search->threads > 1 ? &workers : NULL));
    return search->crowd->count;
}

static size_t search_grid(void *input, void *state) {
    const circle_rows *const rows = &((const fluid *)input)->rows->rows;
    grid_search *const search = state;
    if (search->finder != NULL) {
        search->pairs->count = 0;
        search->finder->find(search->cells, rows, search->pairs);
        search->results =
            (volley_crowd){.count = search->pairs->count, .pairs = search->pairs->items};
    } else {
        const size_t count =
            list_neighbours(search->cells, rows, search->spans, search->listed, search->room);
        require(count <= search->room ? VOLLEY_OK : VOLLEY_FULL);
        search->results =
            (volley_crowd){.count = count / 2, .spans = search->spans, .neighbors = search->listed};
    }
    return search->results.count;
}

static uint64_t hash_results(const void *state, size_t rows, bool in_order) {
    const volley_crowd *const own = *(const volley_crowd *const *)state;
    uint64_t place = 0;
    uint64_t sum =
        own->pairs != NULL ? hash_pair_list(own->pairs, own->count, in_order ? &place : NULL) : 0;
    for (uint64_t row = 0; own->spans != NULL && row < rows; row++) {
        for (size_t i = 0; i < own->spans[row].count; i++) {
            const uint64_t other = own->neighbors[own->spans[row].first + i];
            sum += scramble((row << 32 | other) ^ (in_order ? random_bits(&place) : 0));
        }
    }
    return sum;
}

static bool fluids_agree(void *input, const contender *reference, const contender *other) {
    const size_t rows = ((const fluid *)input)->rows->batch.count;
    const bool in_order = other->backend != NULL;
    return reference->found == other->found && hash_results(reference->state, rows, in_order) ==
                                                   hash_results(other->state, rows, in_order);
}

static void advance_fluid(void *input) { advance_crowd(((fluid *)input)->rows); }

static workload *add_fluid(trial *self, size_t rows, fluid model, bool in_order,
                           const char *suffix) {
    arena *const memory = &self->memory;
    fluid *const input = arena_array(memory, 1, sizeof *input);
    *input = model;
    input->rows = create_fluid(memory, rows, model.neighbours, in_order);
    const char *const name = arena_text(memory, "%zu neighbours, %s%s", model.neighbours,
                                        in_order ? "in order" : "shuffled", suffix);
    workload *const work = add_workload(self, (workload){.name = name,
                                                         .unit = "row",
                                                         .units = (double)rows,
                                                         .rows = rows,
                                                         .input = input,
                                                         .advance = advance_fluid,
                                                         .agree = fluids_agree});
    add_backends(self, work, (contender){.run = update_fluid}, create_fluid_search);
    return work;
}

static void add_grid(trial *self, workload *work, const pair_finder *finder) {
    arena *const memory = &self->memory;
    const fluid *const input = work->input;
    grid_search *const search = arena_array(memory, 1, sizeof *search);
    *search = (grid_search){.shown = &search->results, .finder = finder};
    if (finder != NULL) {
        search->cells = finder->create(memory, &input->rows->rows);
        search->pairs = arena_pairs(memory);
    } else {
        search->cells = create_grid(memory, work->rows);
        search->room = 2 * work->rows * input->neighbours + 1000;
        search->spans = arena_array(memory, work->rows, sizeof *search->spans);
        search->listed = arena_array(memory, search->room, sizeof *search->listed);
    }
    add_contender(self, work,
                  (contender){.name = finder != NULL ? finder->name : GRID,
                              .state = search,
                              .run = search_grid});
}

static void race_fluids(trial *self, unsigned with) {
    static const struct {
        size_t neighbours;
        bool in_order;
    } densities[] = {{6, true}, {12, true}, {12, false}, {30, true}};
    const size_t rows = trial_rows(self, FLUID_ROWS);
    for (size_t i = 0; i < sizeof densities / sizeof *densities; i++) {
        fluid model = {.with = with, .neighbours = densities[i].neighbours};
        workload *const open = add_fluid(self, rows, model, densities[i].in_order, "");
        if (self->options->baselines) {
            add_grid(self, open, with == VOLLEY_WITH_PAIRS ? &grid_finder : NULL);
        }
#ifdef BENCH_HAS_AVX2
        if (self->options->baselines && with == VOLLEY_WITH_PAIRS) {
            add_grid(self, open, &avx2_grid_finder);
        }
#endif
        model.period = fluid_side(rows, model.neighbours);
        add_fluid(self, rows, model, densities[i].in_order, ", wrapped");
    }
    run_trial(self);
    report_times(self);
    report_speed_ups(self, GRID);
    report_speed_ups(self, AVX2_GRID);
    for (size_t i = 0; i < self->workload_count; i += 2) {
        report_costs(self, "time over the open world", self->workloads[i + 1], self->workloads[i],
                     1);
    }
}

void fluid_pairs_scene(trial *self) { race_fluids(self, VOLLEY_WITH_PAIRS); }

void fluid_lists_scene(trial *self) { race_fluids(self, VOLLEY_WITH_NEIGHBORS); }

static void add_fluid_threads(trial *self, workload *work, size_t threads) {
    arena *const memory = &self->memory;
    fluid_search *const shared = create_fluid_search(memory, work->input);
    shared->threads = (int)threads;
    const char *const backend = self->options->backends[0];
    add_contender(self, work,
                  (contender){.name = arena_text(memory, "%s x%zu", backend, threads),
                              .backend = backend,
                              .state = shared,
                              .run = update_fluid});
    add_copies(self, work, threads, update_fluid, create_fluid_search);
}

void fluid_threads_scene(trial *self) {
    const size_t threads = usable_threads(self, 2), rows = trial_rows(self, LARGE_FLUID_ROWS);
    add_fluid(self, rows, (fluid){.with = VOLLEY_WITH_PAIRS, .neighbours = 6}, true, ", pairs");
    add_fluid(self, rows, (fluid){.with = VOLLEY_WITH_SEPARATIONS, .neighbours = 6}, true,
              ", separations");
    add_fluid(self, rows, (fluid){.with = VOLLEY_WITH_NEIGHBORS, .neighbours = 12}, true,
              ", lists");
    for (size_t i = 0; i < self->workload_count && threads > 1; i++) {
        add_fluid_threads(self, self->workloads[i], threads);
    }
    run_trial(self);
    report_times(self);
    for (size_t i = 0; i < self->workload_count && threads > 1; i++) {
        const workload *const work = self->workloads[i];
        const contender *const shared = &work->contenders[work->contender_count - 2];
        report_ratio(self, named("speed-up over one thread", work, shared), work->contenders,
                     shared, 1);
        report_ratio(self, named("speed-up over one thread", work, shared + 1), work->contenders,
                     shared + 1, (double)threads);
    }
}
