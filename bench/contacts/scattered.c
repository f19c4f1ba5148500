/* Impacts and single tests of pairs that each lie by themselves, beside Box2D 3's. */
#include "catalogue.h"

#include "baselines/contacts.h"
#include "bodies.h"
#include "engine/fail.h"
#include "engine/figures.h"
#include "engine/geometry.h"

#include <string.h>

/* Box2D stops a cast within 1.25 slops of the surface, on either side, and calls a gap of a tenth
 * of a slop an overlap. Its slop is 0.005. */
static const double cast_tolerance = 0.0065;
static const double test_tolerance = 0.0006;

typedef struct pair_input {
    listed_pairs listed;  /* rows 2i and 2i + 1 */
    volley_shape *shapes; /* the bodies again */
    bool moving;
    uint64_t seed;
} pair_input;

typedef struct results {
    volley_impact *impacts;
    bool *hits;
    void *peer;
} results;

/* About half of the pairs hit. Those that move start further apart, and close in. */
static void draw_pairs(void *context) {
    pair_input *input = context;
    volley_store *bodies = input->listed.bodies;
    scatter_bodies(bodies, &input->seed, input->moving ? 20 : 7);
    for (size_t row = 0; row < bodies->count; row++) {
        if (input->moving) {
            bodies->move_x[row] = random_between(&input->seed, 6, 14) - bodies->x[row];
            bodies->move_y[row] = random_between(&input->seed, 6, 14) - bodies->y[row];
        }
        input->shapes[row] = shape_in_store(bodies, row);
    }
}

static void *create_results(arena *memory, const void *context) {
    const size_t count = ((const pair_input *)context)->listed.count;
    results *self = arena_array(memory, 1, sizeof *self);
    self->impacts = arena_array(memory, count, sizeof(volley_impact));
    self->hits = arena_array(memory, count, sizeof(bool));
    return self;
}

static size_t run_impacts(void *context, void *state) {
    const listed_pairs *listed = &((const pair_input *)context)->listed;
    const volley_batch batch = volley_store_batch(listed->bodies);
    require(
        volley_impacts(&batch, NULL, listed->pairs, listed->count, ((results *)state)->impacts));
    return 0;
}

static size_t run_tests(void *context, void *state) {
    const pair_input *input = context;
    bool *hits = ((results *)state)->hits;
    for (size_t i = 0; i < input->listed.count; i++) {
        hits[i] = volley_test(&input->shapes[2 * i], &input->shapes[2 * i + 1]);
    }
    return 0;
}

static size_t count_hits(const void *context, const void *state) {
    const pair_input *input = context;
    const results *self = state;
    size_t hits = 0;
    for (size_t i = 0; i < input->listed.count; i++) {
        hits += input->moving ? self->impacts[i].row != VOLLEY_NO_ROW : self->hits[i];
    }
    return hits;
}

static double gap_at(const volley_shape *pair, float time) {
    volley_shape b = pair[1];
    b.x += time * (b.move_x - pair[0].move_x);
    b.y += time * (b.move_y - pair[0].move_y);
    return gap_between(&pair[0], &b);
}

/* The gap is convex in time, so a search by thirds finds its least. */
static double least_gap(const volley_shape *pair, float from, float to) {
    while (to - from > 1e-6F) {
        const float third = (to - from) / 3;
        if (gap_at(pair, from + third) < gap_at(pair, to - third)) {
            to -= third;
        } else {
            from += third;
        }
    }
    return gap_at(pair, from);
}

/* Two times agree if the shapes touch at the earlier, and sink no deeper before the later. */
static bool same_impact(const volley_shape *pair, float ours, float theirs) {
    const float earlier = fminf(ours, theirs);
    const float later = fminf(fmaxf(ours, theirs), 1);
    return ours == theirs || (gap_at(pair, earlier) <= cast_tolerance &&
                              least_gap(pair, earlier, later) >= -cast_tolerance);
}

static bool results_agree(void *context, const contender *reference, const contender *other) {
    const pair_input *input = context;
    const size_t count = input->listed.count;
    const results *ours = reference->state;
    const results *theirs = other->state;
    if (other->backend != NULL) {
        return memcmp(ours->impacts, theirs->impacts, count * sizeof(volley_impact)) == 0 &&
               memcmp(ours->hits, theirs->hits, count * sizeof(bool)) == 0;
    }
    bool same = true;
    for (size_t i = 0; same && i < count; i++) {
        const volley_shape *pair = &input->shapes[2 * i];
        same = input->moving ? same_impact(pair, ours->impacts[i].time, theirs->impacts[i].time)
                             : ours->hits[i] == theirs->hits[i] ||
                                   fabs(gap_between(&pair[0], &pair[1])) <= test_tolerance;
    }
    return same;
}

#ifdef BENCH_HAS_BOX2D3
static void load_box2d3(void *context, void *state) {
    box2d3_narrow_phase.load(((results *)state)->peer, &((const pair_input *)context)->listed);
}

static size_t run_box2d3(void *context, void *state) {
    const pair_input *input = context;
    const results *self = state;
    if (input->moving) {
        box2d3_impacts(self->peer, &input->listed, self->impacts);
    } else {
        box2d3_tests(self->peer, &input->listed, self->hits);
    }
    return 0;
}
#endif

static void add_pairs(trial *self, const char *name, volley_kind kind, bool moving) {
    arena *memory = &self->memory;
    const size_t count = trial_rows(self, 4096);
    volley_pair *pairs = arena_array(memory, count, sizeof *pairs);
    for (uint32_t i = 0; i < count; i++) {
        pairs[i] = (volley_pair){2 * i, 2 * i + 1};
    }
    pair_input *input = arena_array(memory, 1, sizeof *input);
    volley_store *bodies = arena_store(memory, kind, moving ? VOLLEY_WITH_MOTION : 0U, 2 * count);
    input->listed = (listed_pairs){bodies, pairs, count, NULL};
    input->shapes = arena_array(memory, 2 * count, sizeof(volley_shape));
    input->moving = moving;
    workload *work = add_workload(self, (workload){.name = name,
                                                   .unit = "pair",
                                                   .units = (double)count,
                                                   .rows = count,
                                                   .input = input,
                                                   .advance = draw_pairs,
                                                   .agree = results_agree});
    add_backends(self, work,
                 (contender){.run = moving ? run_impacts : run_tests, .count = count_hits},
                 create_results);
#ifdef BENCH_HAS_BOX2D3
    if (self->options->baselines) {
        results *state = create_results(memory, input);
        state->peer = box2d3_narrow_phase.create(memory, &input->listed);
        add_contender(self, work,
                      (contender){.name = BOX2D3,
                                  .state = state,
                                  .prepare = load_box2d3,
                                  .run = run_box2d3,
                                  .count = count_hits});
    }
#endif
}

static void each_kind(trial *self, bool moving) {
    add_pairs(self, "circles", VOLLEY_CIRCLE, moving);
    add_pairs(self, "AABBs", VOLLEY_AABB, moving);
    add_pairs(self, "OBBs", VOLLEY_OBB, moving);
    run_trial(self);
    report_times(self);
    report_peers(self);
}

void impacts_scene(trial *self) { each_kind(self, true); }

void single_tests_scene(trial *self) { each_kind(self, false); }
