/* Steps a tracker and its rivals, and compares their pairs. */
#include "workload.h"

#include "baselines/world.h"
#include "engine/threads.h"
#include "frames/game.h"
#include "pairs/workload.h"

#include <stdlib.h>
#include <string.h>

typedef struct stepper {
    arena *memory;
    const moving_batch *rows;
    volley_tracker **trackers; /* one, or one for each thread */
    int threads;
    /* Without a tracker. */
    volley_store *by_kind[PILE_KINDS];
    volley_index *indexes[PILE_KINDS];
    volley_pairs *pairs;
    volley_manifold *manifolds;
    size_t manifold_capacity;
    const pair_finder *finder; /* a peer's */
    void *finder_state;
} stepper;

/* ---- Trackers ---- */

static void destroy_tracker(void *tracker) { volley_tracker_destroy(tracker); }

static void update_one(size_t i, void *state) {
    const stepper *self = state;
    require(volley_tracker_update(self->trackers[i], &self->rows->batch, NULL));
}

static stepper *create_trackers(arena *memory, const moving_batch *rows, size_t count) {
    stepper *self = arena_array(memory, 1, sizeof *self);
    self->rows = rows;
    self->trackers = arena_array(memory, count, sizeof(volley_tracker *));
    for (size_t i = 0; i < count; i++) {
        volley_tracker *tracker =
            volley_tracker_create(rows->manifolds ? VOLLEY_WITH_MANIFOLDS : 0, NULL);
        self->trackers[i] = arena_own(memory, tracker, destroy_tracker);
    }
    for (size_t step = 0; step < rows->warm_steps; step++) {
        rows->advance(rows->mover);
        for (size_t i = 0; i < count; i++) {
            update_one(i, self);
        }
    }
    return self;
}

static void *create_tracker(arena *memory, const void *input) {
    return create_trackers(memory, input, 1);
}

static size_t track(void *input, void *state) {
    stepper *self = state;
    const volley_workers workers = {run_on_threads, &self->threads};
    require(volley_tracker_update(self->trackers[0], &((const moving_batch *)input)->batch,
                                  self->threads > 1 ? &workers : NULL));
    return self->trackers[0]->count;
}

static size_t track_at_once(void *input, void *state) {
    (void)input;
    stepper *self = state;
    run_on_threads(update_one, (size_t)self->threads, self, &self->threads);
    return self->trackers[0]->count;
}

/* ---- The stateless calls ---- */

static void *create_stateless(arena *memory, const void *input) {
    stepper *self = arena_array(memory, 1, sizeof *self);
    *self = (stepper){.memory = memory,
                      .rows = input,
                      .indexes = {arena_index(memory)},
                      .pairs = arena_pairs(memory)};
    return self;
}

/* Appends those of the pairs to the count that there are. */
static void find_manifolds(stepper *self, size_t count, const volley_batch *a,
                           const volley_batch *b) {
    const volley_pairs *pairs = self->pairs;
    if (self->manifold_capacity <= count + pairs->count) {
        self->manifold_capacity = 2 * (count + pairs->count) + 1;
        volley_manifold *larger =
            arena_array(self->memory, self->manifold_capacity, sizeof *larger);
        self->manifolds =
            count > 0 ? memcpy(larger, self->manifolds, count * sizeof *larger) : larger;
    }
    require(volley_manifolds(a, b, pairs->items, pairs->count, self->manifolds + count));
}

static size_t rebuild(void *input, void *state) {
    const stepper *self = state;
    require(volley_index_build(self->indexes[0], &((const moving_batch *)input)->batch, NULL));
    require(volley_index_pairs(self->indexes[0], NULL, self->pairs));
    return self->pairs->count;
}

static size_t step_stateless(void *input, void *state) {
    stepper *self = state;
    const size_t count = rebuild(input, state);
    volley_sort_pairs(self->pairs->items, count);
    if (self->rows->manifolds) {
        find_manifolds(self, 0, &self->rows->batch, NULL);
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

/* ---- A batch for each kind ---- */

static void *create_by_kind(arena *memory, const void *input) {
    static const volley_kind kinds[PILE_KINDS] = {VOLLEY_CIRCLE, VOLLEY_OBB, VOLLEY_CAPSULE};
    stepper *self = create_stateless(memory, input);
    for (size_t kind = 0; kind < PILE_KINDS; kind++) {
        self->by_kind[kind] = arena_store(memory, kinds[kind], 0, 0);
        self->indexes[kind] = arena_index(memory);
    }
    return self;
}

static void pack_by_kind(void *input, void *state) {
    const pile *bodies = ((const moving_batch *)input)->mover;
    const volley_store *from = bodies->instances;
    const stepper *self = state;
    for (size_t kind = 0; kind < PILE_KINDS; kind++) {
        require(volley_store_resize(self->by_kind[kind], 0));
    }
    for (size_t row = 0; row < from->count; row++) {
        const size_t number = from->geometry[row] - 1;
        const volley_shape *local = &bodies->shapes[number];
        const float x = from->x[row];
        const float y = from->y[row];
        const volley_rotation turn = {from->cos[row], from->sin[row]};
        const float end_x = local->end_x * turn.cos;
        const float end_y = local->end_x * turn.sin;
        const volley_shape placed[PILE_KINDS] = {
            volley_circle(x, y, local->radius),
            volley_obb(x, y, local->half_width, local->half_height, turn),
            volley_capsule(x - end_x, y - end_y, x + end_x, y + end_y, local->radius)};
        require(volley_store_add(self->by_kind[number % PILE_KINDS], &placed[number % PILE_KINDS],
                                 row));
    }
}

static size_t step_by_kind(void *input, void *state) {
    (void)input;
    stepper *self = state;
    volley_batch batches[PILE_KINDS];
    size_t count = 0;
    for (size_t b = 0; b < PILE_KINDS; b++) {
        batches[b] = volley_store_batch(self->by_kind[b]);
        require(volley_index_build(self->indexes[b], &batches[b], NULL));
        for (size_t a = 0; a <= b; a++) {
            require(volley_index_pairs(self->indexes[a], a == b ? NULL : self->indexes[b],
                                       self->pairs));
            find_manifolds(self, count, &batches[a], &batches[b]);
            count += self->pairs->count;
        }
    }
    return count;
}

/* ---- Comparing ---- */

static int compare_pairs(const void *left, const void *right) {
    const volley_pair *p = left;
    const volley_pair *q = right;
    return p->a != q->a ? (p->a > q->a) - (p->a < q->a) : (p->b > q->b) - (p->b < q->b);
}

/* A plain capsule's ends are rounded in the world, so a pair that barely touches may differ. */
static bool kinds_agree(const volley_tracker *tracker, const stepper *other) {
    const float tolerance = 0x1p-20F * sqrtf((float)other->rows->batch.count) + 1e-5F;
    size_t clear = 0;
    for (size_t i = 0; i < tracker->count; i++) {
        clear += tracker->manifolds[i].points[0].distance < -tolerance;
    }
    for (size_t b = 0, place = 0; b < PILE_KINDS; b++) {
        for (size_t a = 0; a <= b; a++) {
            require(volley_index_pairs(other->indexes[a], a == b ? NULL : other->indexes[b],
                                       other->pairs));
            for (size_t i = 0; i < other->pairs->count; i++, place++) {
                const uint32_t one = (uint32_t)other->by_kind[a]->id[other->pairs->items[i].a];
                const uint32_t two = (uint32_t)other->by_kind[b]->id[other->pairs->items[i].b];
                const volley_pair pair = {one < two ? one : two, one < two ? two : one};
                const volley_pair *found =
                    bsearch(&pair, tracker->pairs, tracker->count, sizeof pair, compare_pairs);
                const float ours =
                    found != NULL ? tracker->manifolds[found - tracker->pairs].points[0].distance
                                  : 0;
                if (fabsf(ours - other->manifolds[place].points[0].distance) > tolerance) {
                    return false;
                }
                clear -= ours < -tolerance;
            }
        }
    }
    return clear == 0;
}

static uint64_t hash_step(const stepper *self, size_t count) {
    const volley_tracker *tracker = self->trackers != NULL ? self->trackers[0] : NULL;
    const uint64_t hash = hash_items(0, tracker != NULL ? tracker->pairs : self->pairs->items,
                                     count, sizeof(volley_pair));
    return hash_items(hash, tracker != NULL ? tracker->manifolds : self->manifolds,
                      self->rows->manifolds ? count : 0, sizeof(volley_manifold));
}

static bool steps_agree(void *input, const contender *reference, const contender *other) {
    (void)input;
    const stepper *ours = reference->state;
    const stepper *theirs = other->state;
#ifdef BENCH_HAS_BOX2D3
    if (other->backend == NULL && other->run != find_with_peer) {
        return box2d3_world_has(other->state, ours->trackers[0]);
    }
#endif
    if (other->run == step_by_kind) {
        return kinds_agree(ours->trackers[0], theirs);
    }
    if (other->run == rebuild || other->run == find_with_peer) {
        for (volley_pair *pair = theirs->pairs->items;
             pair < theirs->pairs->items + theirs->pairs->count; pair++) {
            *pair = pair->a < pair->b ? *pair : (volley_pair){pair->b, pair->a};
        }
        volley_sort_pairs(theirs->pairs->items, theirs->pairs->count);
    }
    return reference->found == other->found &&
           hash_step(ours, reference->found) == hash_step(theirs, other->found);
}

/* ---- Contenders ---- */

static void advance_rows(void *input) {
    const moving_batch *rows = input;
    rows->advance(rows->mover);
}

workload *add_tracked(trial *self, const char *name, const char *unit, moving_batch rows) {
    moving_batch *input = arena_array(&self->memory, 1, sizeof *input);
    *input = rows;
    workload *work =
        add_workload(self, (workload){.name = name,
                                      .unit = unit != NULL ? unit : "frame",
                                      .units = unit != NULL ? (double)rows.batch.count : 1,
                                      .rows = rows.batch.count,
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

void add_rebuilds(trial *self, workload *work) {
    if (self->options->baselines) {
        add_backends(self, work, (contender){.name = REBUILD, .run = rebuild}, create_stateless);
    }
}

void add_trees(trial *self, workload *work) {
    const crowd *circles = ((const moving_batch *)work->input)->mover;
    for (size_t i = 0; pair_finders[i] != NULL && self->options->baselines; i++) {
        const pair_finder *finder = pair_finders[i];
        if (strcmp(finder->name, BOX2D) == 0 || strcmp(finder->name, BOX2D3) == 0) {
            stepper *state = create_stateless(&self->memory, work->input);
            state->finder = finder;
            state->finder_state = finder->create(&self->memory, &circles->rows);
            add_contender(self, work,
                          (contender){.name = finder->name, .state = state, .run = find_with_peer});
        }
    }
}

void add_pile_baselines(trial *self, workload *work) {
    if (!self->options->baselines) {
        return;
    }
    add_backends(self, work,
                 (contender){.name = BY_KIND, .prepare = pack_by_kind, .run = step_by_kind},
                 create_by_kind);
#ifdef BENCH_HAS_BOX2D3
    add_contender(self, work,
                  box2d3_world(&self->memory, ((const moving_batch *)work->input)->mover));
#endif
}

void add_tracker_threads(trial *self, workload *work, size_t threads) {
    const char *backend = self->options->backends[0];
    const size_t usable = usable_threads(self, threads);
    for (size_t i = 0; usable > 1 && i < (self->options->baselines ? 2U : 1U); i++) {
        stepper *state = create_trackers(&self->memory, work->input, i == 0 ? 1 : usable);
        state->threads = (int)usable;
        add_contender(
            self, work,
            (contender){.name = i == 0 ? arena_text(&self->memory, "%s x%zu", backend, usable)
                                       : arena_text(&self->memory, "%zu at once", usable),
                        .backend = backend,
                        .state = state,
                        .run = i == 0 ? track : track_at_once});
    }
}
