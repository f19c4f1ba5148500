/* Runs every call on a painted stack, prints the most that each used, and holds it to the bound. */
#define _POSIX_C_SOURCE 200809L
#undef NDEBUG
#include "../geometry/crowds.h"
#include "each.h"
#include "world.h"

#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An update makes queries, with its own batches of pairs on the stack. */
enum { BOUND = 32 * 1024, UPDATE_BOUND = 40 * 1024 };
enum { STACK_SIZE = 128 * 1024, PAINT = 0x5c, ROWS = 300, LONG_ROWS = 5000 };

/* The calls that are not queries, numbered on from them. */
enum {
    BUILD = CALL_COUNT,
    BUILD_WITH_WORKERS,
    SORT_PAIRS,
    STORE,
    ATLAS,
    TRACKER,
    CROWD,
    THE_REST,
    NOTHING
};
static const char *const other_names[] = {
    "index_build",       "index_build with workers", "sort_pairs",   "the store's calls",
    "the atlas's calls", "tracker_update",           "crowd_update", "the other calls"};

typedef struct job {
    int which;
    world *scene;
    answer result;
} job;

static void use_a_store(const volley_shape *shape) {
    static const uint64_t bits[VOLLEY_WORDS(ROWS)] = {0x1234};
    volley_store *store = volley_store_create(shape->kind, WITH_EVERYTHING, NULL);
    assert(volley_store_add(store, shape, 1) == VOLLEY_OK);
    assert(volley_store_resize(store, ROWS) == VOLLEY_OK);
    assert(volley_store_remove(store, 0) == VOLLEY_OK);
    assert(volley_store_keep(store, bits) == VOLLEY_OK);
    volley_store_destroy(store);
}

static void use_an_atlas(void) {
    volley_atlas *atlas = volley_atlas_create(NULL);
    add_samples(atlas);
    const float star[] = {0, 9, 5, -7, -8, 3, 8, 3, -5, -7}, squash[] = {1, 0, 0, 0.5F, 0, 0};
    const uint32_t *parts = NULL;
    size_t count = 0;
    assert(volley_atlas_add_solid(atlas, 1, (size_t[]){5}, star, VOLLEY_MERGE_RINGS, &parts,
                                  &count) == VOLLEY_OK);
    for (uint32_t geometry = 1, added = 0; geometry <= SAMPLE_COUNT + count; geometry++) {
        assert(volley_atlas_add_transformed(atlas, geometry, squash, &added) == VOLLEY_OK);
    }
    assert(volley_atlas_remove(atlas, SAMPLE_OCTAGON) == VOLLEY_OK);
    volley_atlas_destroy(atlas);
}

/* An update takes its path by whether a few rows move, all creep, or all are replaced. */
static void use_a_tracker(const world *scene, unsigned with) {
    volley_tracker *tracker = volley_tracker_create(with, NULL);
    const volley_batch rows = volley_slice(&scene->a, 0, ROWS);
    for (size_t step = 0; step < 8; step++) {
        for (size_t row = 0; row < ROWS; row += step < 2 ? 100 : 1) {
            scene->store_a->x[row] += 0.01F;
        }
        assert(volley_tracker_update(tracker, &rows, step % 2 ? &backward_workers : NULL) ==
               VOLLEY_OK);
    }
    assert(volley_tracker_update(tracker, &scene->b, NULL) == VOLLEY_OK);
    /* A heap has so many candidates that they are tested in the midst of the search. */
    volley_batch heap = volley_slice(&scene->a, 0, ROWS / 2);
    heap.x.stride = heap.y.stride = VOLLEY_SHARED;
    assert(volley_tracker_update(tracker, NULL, NULL) == VOLLEY_BAD_ARGUMENT);
    assert(volley_tracker_update_listed(tracker, &heap, NULL, 0) == VOLLEY_OK);
    volley_tracker_destroy(tracker);
}

/* Pairs across a seam are tested in the midst of a search. */
static void use_a_crowd(const world *scene) {
    static volley_box boxes[ROWS];
    const volley_batch rows = volley_slice(&scene->a, 0, ROWS);
    float period = 50;
    assert(volley_bounds(&rows, boxes) == VOLLEY_OK);
    for (const volley_box *box = boxes; box < boxes + rows.count; box++) {
        const float size = box->max_x - box->min_x + box->max_y - box->min_y;
        period = 2 * size > period ? 2 * size : period;
    }
    volley_crowd *crowd = volley_crowd_create(ALL_OF_A_CROWD, period, period, NULL);
    assert(volley_crowd_update(crowd, &rows, &backward_workers) == VOLLEY_OK);
    volley_crowd_destroy(crowd);
}

static void use_the_rest(const world *scene) {
    static const uint64_t bits[VOLLEY_WORDS(ROWS)] = {6};
    static float cosines[ROWS];
    static float sines[ROWS];
    assert(volley_test(&scene->shape, &scene->shape) == (scene->shape.group == 0));
    assert(volley_check(&scene->a, NULL) == VOLLEY_OK);
    static volley_box boxes[ROWS];
    static volley_mass masses[ROWS];
    const volley_batch some = volley_slice(&scene->a, 0, ROWS);
    assert(volley_bounds(&some, boxes) == VOLLEY_OK && volley_masses(&some, masses) == VOLLEY_OK);
    assert(volley_outline(&scene->shape, 0.1F, sines, ROWS / 2) > 0);
    assert(volley_row(&scene->a, 0).kind == scene->a.kind);
    assert(volley_degrees_many(ROWS, scene->a.y.data, cosines, sines) == VOLLEY_OK);
    assert(volley_radians_many(ROWS, scene->a.y.data, cosines, sines) == VOLLEY_OK);
    assert(volley_keep(sines, sizeof *sines, ROWS, bits) == 2);
}

static void *run(void *context) {
    job *work = context;
    world *scene = work->scene;
    if (work->which < CALL_COUNT) {
        fill_answer((call)work->which, &scene->given, &work->result);
        assert(work->result.status == VOLLEY_OK || work->result.status == VOLLEY_FULL);
    } else if (work->which == BUILD || work->which == BUILD_WITH_WORKERS) {
        const volley_workers *workers = work->which == BUILD ? NULL : &backward_workers;
        assert(volley_index_build(scene->index_a, &scene->a, workers) == VOLLEY_OK);
    } else if (work->which == SORT_PAIRS) {
        volley_sort_pairs(work->result.items, work->result.count);
    } else if (work->which == STORE) {
        use_a_store(&scene->shape);
    } else if (work->which == ATLAS) {
        use_an_atlas();
    } else if (work->which == TRACKER) {
        use_a_tracker(scene, 0);
        use_a_tracker(scene, VOLLEY_WITH_MANIFOLDS);
    } else if (work->which == CROWD) {
        use_a_crowd(scene);
    } else if (work->which == THE_REST) {
        use_the_rest(scene);
    }
    return NULL;
}

/* From the top of the stack to the deepest byte that lost its paint. */
static size_t depth_of(int which, world *scene) {
    static _Alignas(4096) unsigned char stack[STACK_SIZE];
    job work = {.which = which, .scene = scene};
    if (which < CALL_COUNT) {
        work.result = blank_answer((call)which, &scene->given);
    } else if (which == SORT_PAIRS) {
        work.result = ask(CALL_INDEX_PAIRS, &scene->given);
    }
    memset(stack, PAINT, sizeof stack);
    pthread_attr_t attributes;
    pthread_t thread;
    assert(pthread_attr_init(&attributes) == 0);
    assert(pthread_attr_setstack(&attributes, stack, sizeof stack) == 0);
    assert(pthread_create(&thread, &attributes, run, &work) == 0);
    assert(pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&attributes);
    forget(&work.result);
    size_t untouched = 0;
    for (size_t stride = 4096; stride > 0; stride /= 64) {
        /* A run is all paint if it starts so, and equals itself shifted by a byte. */
        while (untouched + stride <= sizeof stack && stack[untouched] == PAINT &&
               memcmp(stack + untouched, stack + untouched + 1, stride - 1) == 0) {
            untouched += stride;
        }
    }
    return sizeof stack - untouched;
}

static size_t most[NOTHING];

/* The thread's own start is not the library's. */
static size_t idle;

static void measure_call(int which, world *scene) {
    EACH_BACKEND {
        const size_t depth = depth_of(which, scene);
        const size_t used = depth > idle ? depth - idle : 0;
        most[which] = used > most[which] ? used : most[which];
    }
}

/* Destroys the scene. */
static void measure(world *scene, call first) {
    for (int which = (int)first; which < NOTHING; which++) {
        if ((which != TRACKER && which != CROWD) || scene->a.kind == scene->b.kind) {
            measure_call(which, scene);
        }
    }
    world_destroy(scene);
}

/* The calls that run the shape along a batch, and the pairs of the two in both orders. */
static void measure_scans_of(world *scene, const volley_batch *batch) {
    const volley_batch one = volley_one(&scene->shape);
    arguments *given = &scene->given;
    const arguments before = *given;
    given->a = batch;
    given->b = &one;
    EACH_CALL(which) {
        const unsigned scan = TAKES_SHAPE | TAKES_A;
        if ((signatures[which].takes & scan) == scan || which == CALL_OVERLAP_PAIRS) {
            measure_call((int)which, scene);
        }
    }
    given->a = &one;
    given->b = batch;
    measure_call(CALL_OVERLAP_PAIRS, scene);
    *given = before;
}

/* A scan takes its path by the number of rows, their layout and how many hit. The large shape holds
 * most rows well inside it, which is when rows are split into sure and doubtful ones. Destroys the
 * scene. */
static void measure_scans(world *scene) {
    volley_batch strided = volley_slice(&scene->a, 0, LONG_ROWS / 2);
    strided.x.stride = strided.end_x.stride = 2 * sizeof(float);
    const volley_batch batches[] = {volley_slice(&scene->a, 0, 5), volley_slice(&scene->a, 0, 100),
                                    scene->a, strided};
    const float sizes[] = {3, 180};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        set_size(&scene->shape, sizes[i]);
        for (size_t j = 0; j < sizeof batches / sizeof *batches; j++) {
            measure_scans_of(scene, &batches[j]);
        }
    }
    world_destroy(scene);
}

/* Clusters within clusters, each 16 times smaller: what would deepen a recursion. */
static world *nested_world(size_t rows) {
    world *scene = world_create(VOLLEY_CIRCLE, VOLLEY_CIRCLE, 0, rows);
    for (size_t row = 0; row < rows; row++) {
        for (size_t level = 0; level < row % 32; level++) {
            scene->store_a->x[row] /= 16;
            scene->store_a->y[row] /= 16;
        }
        scene->store_a->radius[row] = 0;
    }
    scene->given.capacity = rows;
    scene->b.count = ROWS;
    assert(volley_index_build(scene->index_a, &scene->a, NULL) == VOLLEY_OK);
    return scene;
}

/* Its rows are the parts of a solid, and the others' centres are in its pieces. */
static void measure_solids(volley_kind other) {
    static const float outline[] = {-9, -9, 9, -9, 9, 9, 0, 4, -9, 9};
    world *scene = world_create(VOLLEY_INSTANCE, other, WITH_EVERYTHING, ROWS / 4);
    volley_atlas *atlas = volley_atlas_create(NULL);
    const uint32_t *parts = NULL;
    size_t count = 0;
    assert(volley_atlas_add_solid(atlas, 1, (size_t[]){5}, outline, 0, &parts, &count) ==
           VOLLEY_OK);
    for (size_t row = 0; row < scene->a.count; row++) {
        scene->store_a->geometry[row] = parts[row % count];
    }
    scene->a.atlas = atlas;
    build_indexes(scene);
    measure(scene, CALL_OVERLAP);
    volley_atlas_destroy(atlas);
}

int main(void) {
    idle = depth_of(NOTHING, NULL);
    const unsigned options[] = {0, VOLLEY_WITH_MARGIN, WITH_EVERYTHING};
    EACH_KIND(kind_a) {
        measure_solids(kind_a);
        EACH_KIND(kind_b) {
            for (size_t i = 0; i < 3; i++) {
                /* Of the other kinds, only a still circle's scans take a path of their own. */
                if (options[i] == WITH_EVERYTHING ||
                    (is_rounded_box(kind_a) && is_rounded_box(kind_b)) ||
                    (options[i] == 0 && kind_b == VOLLEY_CIRCLE)) {
                    measure(world_create(kind_a, kind_b, options[i], ROWS), CALL_OVERLAP);
                    measure_scans(world_create(kind_a, kind_b, options[i], LONG_ROWS));
                }
            }
        }
    }
    measure(nested_world(70000), CALL_INDEX_OVERLAP);
    bool within = true;
    for (int which = 0; which < NOTHING; which++) {
        const char *name = which < CALL_COUNT ? signatures[which].name : other_names[which - BUILD];
        const bool fits =
            most[which] <= (which == TRACKER || which == CROWD ? UPDATE_BOUND : BOUND);
        printf("%-30s %6zu bytes%s\n", name, most[which], fits ? "" : ": too many");
        within = within && fits;
    }
    return within ? EXIT_SUCCESS : EXIT_FAILURE;
}
