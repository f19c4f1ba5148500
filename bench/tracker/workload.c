/* Steps a tracker and its rivals, and compares their pairs. */
#include "workload.h"

#include "baselines/world.h"
#include "engine/threads.h"
#include "pairs/crowd.h"

#include <string.h>

typedef struct stepper {
    arena *memory;
    const moving_batch *rows;
    volley_tracker *tracker;
    int threads;
    const volley_rows *changed;
    /* Without a tracker. */
    volley_index *index;
    volley_pairs *pairs;
    volley_manifold *manifolds;
    size_t manifold_capacity;
    const pair_finder *finder; /* a peer's */
    void *finder_state;
} stepper;

/* ---- Trackers ---- */

static void destroy_tracker(void *tracker) { volley_tracker_destroy(tracker); }

static size_t track(void *input, void *state) {
    (void)input;
    stepper *self = state;
    const volley_workers workers = {run_on_threads, &self->threads};
    const volley_batch *batch = &self->rows->batch;
    require(self->changed != NULL
                ? volley_tracker_update_listed(self->tracker, batch, self->changed->items,
                                               self->changed->count)
                : volley_tracker_update(self->tracker, batch, self->threads > 1 ? &workers : NULL));
    return self->tracker->count;
}

static stepper *create_tracker_with(arena *memory, const moving_batch *rows, unsigned with) {
    stepper *self = arena_array(memory, 1, sizeof *self);
    self->rows = rows;
    volley_tracker *tracker =
        volley_tracker_create(with | (rows->manifolds ? VOLLEY_WITH_MANIFOLDS : 0), NULL);
    self->tracker = arena_own(memory, tracker, destroy_tracker);
    return self;
}

static void *create_tracker(arena *memory, const void *input) {
    stepper *self = create_tracker_with(memory, input, 0);
    self->changed = self->rows->changed;
    return self;
}

static void *create_unlisted(arena *memory, const void *input) {
    return create_tracker_with(memory, input, 0);
}

static void *create_without_index(arena *memory, const void *input) {
    return create_tracker_with(memory, input, VOLLEY_WITHOUT_INDEX);
}

/* ---- The stateless calls ---- */

static void *create_stateless(arena *memory, const void *input) {
    stepper *self = arena_array(memory, 1, sizeof *self);
    *self = (stepper){.memory = memory,
                      .rows = input,
                      .index = arena_index(memory),
                      .pairs = arena_pairs(memory)};
    return self;
}

static size_t rebuild(void *input, void *state) {
    const stepper *self = state;
    require(volley_index_build(self->index, &((const moving_batch *)input)->batch, NULL));
    require(volley_index_pairs(self->index, NULL, self->pairs));
    return self->pairs->count;
}

static size_t step_stateless(void *input, void *state) {
    stepper *self = state;
    const size_t count = rebuild(input, state);
    volley_sort_pairs(self->pairs->items, count);
    if (self->rows->manifolds && self->manifold_capacity <= count) {
        self->manifold_capacity = 2 * count + 1;
        self->manifolds =
            arena_array(self->memory, self->manifold_capacity, sizeof *self->manifolds);
    }
    if (self->rows->manifolds) {
        require(
            volley_manifolds(&self->rows->batch, NULL, self->pairs->items, count, self->manifolds));
    }
    return count;
}

/* ---- A peer's tree ---- */

static size_t find_with_peer(void *input, void *state) {
    const crowd *circles = ((const moving_batch *)input)->mover;
    const stepper *self = state;
    self->pairs->count = 0;
    self->finder->find(self->finder_state, &circles->rows, self->pairs);
    return self->pairs->count;
}

/* ---- Comparing ---- */

static const volley_pair *pairs_of(const stepper *self) {
    return self->tracker != NULL ? self->tracker->pairs : self->pairs->items;
}

static const volley_manifold *manifolds_of(const stepper *self) {
    return self->tracker != NULL ? self->tracker->manifolds : self->manifolds;
}

static bool same_step(const stepper *ours, const stepper *theirs, size_t count) {
    return count == 0 ||
           (memcmp(pairs_of(ours), pairs_of(theirs), count * sizeof(volley_pair)) == 0 &&
            (!ours->rows->manifolds || memcmp(manifolds_of(ours), manifolds_of(theirs),
                                              count * sizeof(volley_manifold)) == 0));
}

static bool steps_agree(void *input, const contender *reference, const contender *other) {
    (void)input;
    const stepper *ours = reference->state;
    const stepper *theirs = other->state;
#ifdef BENCH_HAS_BOX2D3
    if (other->backend == NULL && other->run != find_with_peer) {
        return box2d3_world_has(other->state, ours->tracker);
    }
#endif
    if (other->run == rebuild || other->run == find_with_peer) {
        for (volley_pair *pair = theirs->pairs->items;
             pair < theirs->pairs->items + theirs->pairs->count; pair++) {
            *pair = pair->a < pair->b ? *pair : (volley_pair){pair->b, pair->a};
        }
        volley_sort_pairs(theirs->pairs->items, theirs->pairs->count);
    }
    /* A tree lists only the pairs of the rows that move, which come first. */
    size_t count = reference->found;
    while (other->run == find_with_peer && count > 0 &&
           ours->tracker->pairs[count - 1].a >= ours->changed->count) {
        count--;
    }
    return count == other->found && same_step(ours, theirs, count);
}

/* ---- Contenders ---- */

static void advance_rows(void *input) {
    moving_batch *rows = input;
    rows->advance(rows->mover);
    if (rows->store != NULL) {
        rows->batch = volley_store_batch(rows->store);
    }
}

workload *add_tracked(trial *self, const char *name, const char *unit, moving_batch rows) {
    moving_batch *input = arena_array(&self->memory, 1, sizeof *input);
    *input = rows;
    input->batch = rows.store != NULL ? volley_store_batch(rows.store) : rows.batch;
    workload *work =
        add_workload(self, (workload){.name = name,
                                      .unit = unit != NULL ? unit : "frame",
                                      .units = unit != NULL ? (double)input->batch.count : 1,
                                      .rows = input->batch.count,
                                      .input = input,
                                      .advance = advance_rows,
                                      .agree = steps_agree});
    add_backends(self, work, (contender){.run = track}, create_tracker);
    if (self->options->baselines) {
        add_backends(self, work, (contender){.name = STATELESS, .run = step_stateless},
                     create_stateless);
    }
    return work;
}

void add_trackers_without_index(trial *self, workload *work) {
    add_backends(self, work, (contender){.name = NO_INDEX, .run = track}, create_without_index);
}

void add_unlisted_trackers(trial *self, workload *work) {
    add_backends(self, work, (contender){.name = UNLISTED, .run = track}, create_unlisted);
}

void warm_trackers(workload *work) {
    for (size_t step = 0; step < ((const moving_batch *)work->input)->warm_steps; step++) {
        advance_rows(work->input);
        for (size_t i = 0; i < work->contender_count; i++) {
            const contender *runner = &work->contenders[i];
            if (runner->run == track) {
                select_backend(runner);
                run_contender(runner, work->input);
            }
        }
    }
}

void add_rebuilds(trial *self, workload *work) {
    if (self->options->baselines) {
        add_backends(self, work, (contender){.name = REBUILD, .run = rebuild}, create_stateless);
    }
}

void add_trees(trial *self, workload *work) {
#ifdef BENCH_HAS_BOX2D3
    const crowd *circles = ((const moving_batch *)work->input)->mover;
    for (size_t i = 0; i < 2 && self->options->baselines; i++) {
        stepper *state = create_stateless(&self->memory, work->input);
        state->finder = &box2d3_finders[i];
        state->finder_state = state->finder->create(&self->memory, &circles->rows);
        add_contender(
            self, work,
            (contender){.name = state->finder->name, .state = state, .run = find_with_peer});
    }
#else
    (void)self;
    (void)work;
#endif
}

void add_tracker_threads(trial *self, workload *work, size_t threads) {
    const char *backend = self->options->backends[0];
    const size_t usable = usable_threads(self, threads);
    if (usable > 1) {
        stepper *state = create_unlisted(&self->memory, work->input);
        state->threads = (int)usable;
        add_contender(self, work,
                      (contender){.name = arena_text(&self->memory, "%s x%zu", backend, usable),
                                  .backend = backend,
                                  .state = state,
                                  .run = track});
    }
    if (usable > 1 && self->options->baselines) {
        add_copies(self, work, usable, track, create_unlisted);
    }
}
