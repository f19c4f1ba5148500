/* A tracker gives the same on 1 to 8 threads as on none. Criterion cannot run under TSan. */
#define _POSIX_C_SOURCE 200809L
#undef NDEBUG
#include "../robustness/columns.h"
#include "../robustness/crew.h"
#include "audit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 13000 };

static bool have_one_order(const volley_index *a, const volley_index *b) {
    static uint32_t rows[2][3 * ROWS];
    volley_rows one = {rows[0], (size_t)3 * ROWS, 0};
    volley_rows other = {rows[1], (size_t)3 * ROWS, 0};
    assert(volley_index_order(a, &one) == VOLLEY_OK && volley_index_order(b, &other) == VOLLEY_OK);
    return memcmp(rows[0], rows[1], one.count * sizeof(uint32_t)) == 0;
}

static void track_on_threads(volley_kind kind, unsigned with, unsigned tracker_with) {
    static const pace paces[] = {AT_REST,    RUSHING,    FEW_MOVE, JITTERING,
                                 HALF_DRIFT, HALF_DRIFT, FEW_MOVE, DRIFTING};
    story world = begin_story(kind, with, ROWS, kind);
    volley_tracker *const alone = volley_tracker_create(tracker_with, NULL);
    volley_tracker *const helped = volley_tracker_create(tracker_with, NULL);
    auditor books = {0};
    for (size_t step = 0; step < (size_t)2 * MOST_THREADS; step++) {
        size_t threads = 1 + (step + step / MOST_THREADS * 3 + kind) % MOST_THREADS;
        const volley_workers workers = {run_on_threads, &threads};
        move_rows(&world, paces[step % MOST_THREADS]);
        befall(&world, step < MOST_THREADS ? NO_EVENT : (event)below(&world.random, NEW_BACKEND));
        const volley_batch batch = story_batch(&world);
        assert(volley_tracker_update(alone, &batch, NULL) == VOLLEY_OK);
        assert(volley_tracker_update(helped, &batch, &workers) == VOLLEY_OK);
        const char *const fault = audit(&books, helped, &batch);
        if (fault != NULL) {
            fprintf(stderr, "%s: kind %d, step %zu, %zu threads\n", fault, kind, step, threads);
            abort();
        }
        assert(have_one_order(alone->index, helped->index));
    }
    volley_tracker_destroy(alone);
    volley_tracker_destroy(helped);
    dismiss(&books);
    end_story(&world);
}

int main(void) {
    track_on_threads(VOLLEY_CIRCLE, 0, 0);
    track_on_threads(VOLLEY_OBB, VOLLEY_WITH_FILTER, VOLLEY_WITH_MANIFOLDS);
    track_on_threads(VOLLEY_INSTANCE, WITH_EVERYTHING, VOLLEY_WITH_MANIFOLDS);
    return 0;
}
