/* Finds the pairs of a crowd in each way, and compares the lists. */
#include "workload.h"

#include "engine/fail.h"
#include "engine/figures.h"
#include "engine/random.h"
#include "engine/threads.h"

/* More parts than threads even out what the parts cost. */
enum { PARTS_PER_THREAD = 16 };

typedef struct pair_search {
    volley_pairs **parts;
    size_t part_count;
    volley_index *index; /* volley's */
    volley_crowd *crowd; /* or this, which keeps its own pairs */
    int threads;
    const pair_finder *finder; /* a baseline's */
    void *finder_state;
} pair_search;

static pair_search *create_search(arena *memory, size_t part_count) {
    pair_search *search = arena_array(memory, 1, sizeof *search);
    search->parts = arena_array(memory, part_count, sizeof(volley_pairs *));
    search->part_count = part_count;
    for (size_t i = 0; i < part_count; i++) {
        search->parts[i] = arena_pairs(memory);
    }
    return search;
}

static void *create_index_search(arena *memory, const void *input) {
    (void)input;
    pair_search *search = create_search(memory, 1);
    search->index = arena_index(memory);
    return search;
}

static size_t search_index(void *input, void *state) {
    const pair_search *search = state;
    require(volley_index_build(search->index, &((const crowd *)input)->batch, NULL));
    require(volley_index_pairs(search->index, NULL, search->parts[0]));
    return search->parts[0]->count;
}

static void *create_crowd_search(arena *memory, const void *input) {
    (void)input;
    pair_search *search = create_search(memory, 1);
    search->crowd = arena_crowd(memory, VOLLEY_WITH_PAIRS, 0);
    return search;
}

static size_t search_crowd(void *input, void *state) {
    const pair_search *search = state;
    require(volley_crowd_update(search->crowd, &((const crowd *)input)->batch, NULL));
    return search->crowd->count;
}

static void search_part(size_t part, void *context) {
    const pair_search *search = context;
    require(volley_index_pairs_part(search->index, NULL, part, search->part_count,
                                    search->parts[part]));
}

static size_t search_index_on_threads(void *input, void *state) {
    pair_search *search = state;
    const volley_workers workers = {run_on_threads, &search->threads};
    require(volley_index_build(search->index, &((const crowd *)input)->batch, &workers));
    run_on_threads(search_part, search->part_count, search, &search->threads);
    size_t found = 0;
    for (size_t i = 0; i < search->part_count; i++) {
        found += search->parts[i]->count;
    }
    return found;
}

static size_t search_with_baseline(void *input, void *state) {
    const pair_search *search = state;
    search->parts[0]->count = 0;
    search->finder->find(search->finder_state, &((const crowd *)input)->rows, search->parts[0]);
    return search->parts[0]->count;
}

uint64_t hash_pair_list(const volley_pair *pairs, size_t count, uint64_t *place) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t a = pairs[i].a;
        const uint64_t b = pairs[i].b;
        sum += place != NULL ? scramble((a << 32 | b) ^ random_bits(place))
                             : scramble(a < b ? a << 32 | b : b << 32 | a);
    }
    return sum;
}

static uint64_t hash_pairs(const pair_search *search, bool in_order) {
    uint64_t sum = 0;
    uint64_t next = 0;
    uint64_t *const place = in_order ? &next : NULL;
    if (search->crowd != NULL) {
        return hash_pair_list(search->crowd->pairs, search->crowd->count, place);
    }
    for (size_t part = 0; part < search->part_count; part++) {
        sum += hash_pair_list(search->parts[part]->items, search->parts[part]->count, place);
    }
    return sum;
}

static bool pairs_agree(void *input, const contender *reference, const contender *other) {
    (void)input;
    const bool in_order = other->backend != NULL && other->run != search_crowd;
    return reference->found == other->found &&
           hash_pairs(reference->state, in_order) == hash_pairs(other->state, in_order);
}

static void add_threaded(trial *self, workload *work, size_t threads) {
    threads = usable_threads(self, threads);
    if (threads > 1) {
        const char *backend = self->options->backends[0];
        pair_search *search = create_search(&self->memory, PARTS_PER_THREAD * threads);
        search->index = arena_index(&self->memory);
        search->threads = (int)threads;
        add_contender(self, work,
                      (contender){.name = arena_text(&self->memory, "%s x%zu", backend, threads),
                                  .backend = backend,
                                  .state = search,
                                  .run = search_index_on_threads});
    }
}

workload *add_pairs(trial *self, const char *name, crowd *input, size_t rows, size_t threads) {
    workload *work = add_workload(self, (workload){.name = name,
                                                   .unit = "row",
                                                   .units = (double)rows,
                                                   .rows = rows,
                                                   .input = input,
                                                   .advance = advance_crowd,
                                                   .agree = pairs_agree});
    add_backends(self, work, (contender){.run = search_index}, create_index_search);
    add_threaded(self, work, threads);
    return work;
}

void add_crowd_updates(trial *self, workload *work) {
    if (self->options->baselines) {
        add_backends(self, work, (contender){.name = BY_CROWD, .run = search_crowd},
                     create_crowd_search);
    }
}

void add_independent_threads(trial *self, workload *work) {
    const contender *threaded = &work->contenders[self->options->backend_count];
    if (threaded->run != search_index_on_threads || !self->options->baselines) {
        return;
    }
    const int threads = ((const pair_search *)threaded->state)->threads;
    add_copies(self, work, (size_t)threads, search_index, create_index_search);
}

workload *add_crowd(trial *self, const char *name, crowd_layout layout, size_t rows) {
    return add_pairs(self, name, create_crowd(&self->memory, layout, rows), rows,
                     self->options->threads);
}

static const pair_finder *const pair_finders[] = {
    &grid_finder,
#ifdef BENCH_HAS_AVX2
    &avx2_grid_finder,
#endif
    NULL,
};

void add_grids(trial *self, workload *work) {
    for (size_t i = 0; pair_finders[i] != NULL && self->options->baselines; i++) {
        pair_search *search = create_search(&self->memory, 1);
        search->finder = pair_finders[i];
        search->finder_state =
            pair_finders[i]->create(&self->memory, &((crowd *)work->input)->rows);
        add_contender(self, work,
                      (contender){.name = pair_finders[i]->name,
                                  .state = search,
                                  .run = search_with_baseline});
    }
}

volley_pairs *last_pairs(const workload *work) {
    return ((const pair_search *)work->contenders[0].state)->parts[0];
}

void report_threading(trial *self) {
    for (size_t i = 0; i < self->workload_count; i++) {
        const workload *work = self->workloads[i];
        for (size_t k = 0; k < work->contender_count; k++) {
            const contender *other = &work->contenders[k];
            const bool copies = other->copies != NULL;
            if (copies || other->run == search_index_on_threads) {
                const figure names = {.measure = "speed-up over one thread",
                                      .workload = work->name,
                                      .contender = other->name};
                report_ratio(self, names, &work->contenders[0], other,
                             copies ? other->copy_count : 1);
            }
        }
    }
}

void report_awkwardness(trial *self, const workload *work, const workload *uniform) {
    const double share = work->units / (work->units + work->found);
    const double uniform_share = uniform->units / (uniform->units + uniform->found);
    report_costs(self, "time per row plus pair over uniform", work, uniform, share / uniform_share);
}
