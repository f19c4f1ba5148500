/* Threads share one index, build with workers and switch backends. Criterion cannot run under TSan.
 */
#define _POSIX_C_SOURCE 200809L
#undef NDEBUG
#include "../geometry/crowds.h"
#include "crew.h"
#include "each.h"
#include "world.h"

#include <assert.h>
#include <string.h>

enum { THREADS = MOST_THREADS, ROUNDS = 3, BUILD_ROWS = 150000 };

static void on_every_thread(void (*task)(size_t, void *), void *context) {
    size_t threads = THREADS;
    run_on_threads(task, THREADS, context, &threads);
}

static void switch_backend(size_t turn) {
    if (!use_backend_number(turn % 4)) {
        assert(use_backend_number(0));
    }
}

static void make_the_first_call(size_t thread, void *context) {
    (void)context;
    const volley_shape shape = volley_circle((float)thread, 0, 1);
    const volley_batch batch = volley_one(&shape);
    uint32_t row = 1;
    assert(volley_overlap_first(&shape, &batch, &row) == VOLLEY_OK && row == 0);
}

typedef struct shared_queries {
    world *scene;
    answer expected[CALL_COUNT];
} shared_queries;

static void query_and_switch(size_t thread, void *context) {
    const shared_queries *shared = context;
    for (size_t turn = thread; turn < thread + (size_t)ROUNDS * CALL_COUNT; turn++) {
        const call which = (call)(turn % CALL_COUNT);
        answer result = ask(which, &shared->scene->given);
        assert(same_answer(&result, &shared->expected[which]));
        forget(&result);
        switch_backend(turn + thread);
    }
}

static void share_one_index(volley_kind kind, unsigned with) {
    shared_queries shared = {.scene = world_create(kind, VOLLEY_CIRCLE, with, 300)};
    EACH_CALL(which) { shared.expected[which] = ask(which, &shared.scene->given); }
    on_every_thread(query_and_switch, &shared);
    EACH_CALL(which) { forget(&shared.expected[which]); }
    world_destroy(shared.scene);
}

static void count_one_part(size_t part, void *context) {
    const world *scene = context;
    switch_backend(part);
    scene->pairs[part].a = (uint32_t)count_pairs(scene->index_a, part, THREADS);
}

/* The backend changes in the middle of the build. */
static void switch_and_run(void (*task)(size_t, void *), size_t count, void *context, void *user) {
    static size_t turn;
    switch_backend(turn++);
    run_on_threads(task, count, context, user);
}

static void build_with_workers(void) {
    world *scene = world_create(VOLLEY_CIRCLE, VOLLEY_CIRCLE, 0, BUILD_ROWS);
    scene->given.index_b = NULL;
    scene->given.capacity = (size_t)2 * BUILD_ROWS;
    answer expected = ask(CALL_INDEX_PAIRS, &scene->given);
    assert(expected.status == VOLLEY_OK);
    for (size_t threads = 3; threads <= THREADS; threads += 5) {
        const volley_workers workers = {switch_and_run, &threads};
        assert(volley_index_build(scene->index_a, &scene->a, &workers) == VOLLEY_OK);
        answer result = ask(CALL_INDEX_PAIRS, &scene->given);
        assert(same_answer(&result, &expected));
        forget(&result);
    }
    on_every_thread(count_one_part, scene);
    size_t total = 0;
    for (size_t part = 0; part < THREADS; part++) {
        total += scene->pairs[part].a;
    }
    assert(total == expected.count);
    forget(&expected);
    world_destroy(scene);
}

static void update_a_crowd_with_workers(volley_kind kind, unsigned with) {
    volley_store *const rows = scatter(kind, with, BUILD_ROWS / 5, 1);
    const volley_batch batch = volley_store_batch(rows);
    volley_crowd *const alone = volley_crowd_create(ALL_OF_A_CROWD, 500, 500, NULL);
    volley_crowd *const shared = volley_crowd_create(ALL_OF_A_CROWD, 500, 500, NULL);
    size_t threads = 3;
    assert(volley_crowd_update(alone, &batch, NULL) == VOLLEY_OK && alone->count > 0);
    assert(volley_crowd_update(shared, &batch, &(volley_workers){switch_and_run, &threads}) ==
           VOLLEY_OK);
    assert(shared->count == alone->count);
    assert(memcmp(shared->separations, alone->separations,
                  alone->count * sizeof *alone->separations) == 0);
    assert(memcmp(shared->neighbors, alone->neighbors, 2 * alone->count * sizeof(uint32_t)) == 0);
    volley_crowd_destroy(alone);
    volley_crowd_destroy(shared);
    volley_store_destroy(rows);
}

int main(void) {
    on_every_thread(make_the_first_call, NULL);
    EACH_KIND(kind) { share_one_index(kind, kind % 2 == 0 ? WITH_EVERYTHING : 0); }
    build_with_workers();
    update_a_crowd_with_workers(VOLLEY_CIRCLE, VOLLEY_WITH_MARGIN | VOLLEY_WITH_FILTER);
    update_a_crowd_with_workers(VOLLEY_OBB, 0);
    return 0;
}
