/* A tracker allocates only to grow, stays small, and survives the failure of any allocation. */
#include "../robustness/ledger.h"
#include "../robustness/world.h"
#include "audit.h"

#include <criterion/criterion.h>

/* Through each way of updating, with rows that grow in number. Without workers, it lists the
 * rows that changed. */
static void track_despite_failure(volley_kind kind, size_t rows, const volley_workers *workers,
                                  ledger *book) {
    static const struct {
        pace how;
        event what;
    } steps[] = {{AT_REST, NO_EVENT},     {FEW_MOVE, NO_EVENT},      {JITTERING, NO_EVENT},
                 {JITTERING, NEW_MOTION}, {AT_REST, MORE_ROWS},      {JITTERING, NO_EVENT},
                 {AT_REST, ROW_REMOVED},  {FEW_MOVE, ROWS_SHUFFLED}, {RUSHING, NO_EVENT}};
    const volley_allocator allocator = ledger_allocator(book);
    volley_tracker *const tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, &allocator);
    cr_assert(tracker != NULL || book->requests >= book->fail_at);
    story world = begin_story(kind, kind == VOLLEY_CIRCLE ? 0 : WITH_EVERYTHING, rows, 3);
    world.has_handles = true;
    auditor books = {0};
    for (size_t i = 0; tracker != NULL && i < sizeof steps / sizeof *steps; i++) {
        move_rows(&world, steps[i].how);
        while (steps[i].what == MORE_ROWS && world.count < 2 * rows) {
            befall(&world, MORE_ROWS);
        }
        befall(&world, steps[i].what);
        const volley_batch batch = story_batch(&world);
        const size_t requests = book->requests;
        const volley_status status =
            workers != NULL ? volley_tracker_update(tracker, &batch, workers)
                            : volley_tracker_update_listed(tracker, &batch, world.changed.items,
                                                           world.changed.count);
        const bool failed = requests < book->fail_at && book->fail_at <= book->requests;
        cr_assert_eq(status, failed ? VOLLEY_NO_MEMORY : VOLLEY_OK);
        const char *const fault =
            failed ? audit_failure(&books, tracker) : audit(&books, tracker, &batch);
        cr_assert_null(fault, "%s at step %zu, when request %zu failed", fault, i, book->fail_at);
    }
    volley_tracker_destroy(tracker);
    cr_assert_eq(book->held, 0, "leaked when request %zu failed", book->fail_at);
    dismiss(&books);
    end_story(&world);
}

static void fail_each_allocation(volley_kind kind, size_t rows, const volley_workers *workers) {
    ledger smooth = {0};
    track_despite_failure(kind, rows, workers, &smooth);
    cr_assert_gt(smooth.requests, 20);
    for (size_t request = 1; request <= smooth.requests; request++) {
        track_despite_failure(kind, rows, workers, &(ledger){.fail_at = request});
    }
}

Test(tracker_memory, becomes_empty_and_recovers_whichever_allocation_fails) {
    fail_each_allocation(VOLLEY_INSTANCE, 200, NULL);
    fail_each_allocation(VOLLEY_CIRCLE, 4200, &backward_workers);
}

Test(tracker_memory, a_steady_scene_allocates_nothing) {
    static const pace paces[] = {AT_REST, FEW_MOVE, JITTERING, HALF_DRIFT, RUSHING};
    for (size_t i = 0; i < 2 * sizeof paces / sizeof *paces; i++) {
        ledger book = {0};
        const volley_allocator allocator = ledger_allocator(&book);
        volley_tracker *const tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, &allocator);
        story world = begin_story((volley_kind)(1 + i % STORY_KINDS), 0, 5000, i);
        size_t requests = 0;
        for (size_t step = 0; step < 40; step++) {
            move_rows(&world, paces[i / 2]);
            const volley_batch batch = story_batch(&world);
            cr_assert_eq(volley_tracker_update(tracker, &batch, i % 2 ? &backward_workers : NULL),
                         VOLLEY_OK);
            requests = step < 2 ? book.requests : requests;
            cr_assert_eq(book.requests, requests, "case %zu allocated at step %zu", i, step);
        }
        volley_tracker_destroy(tracker);
        end_story(&world);
    }
}

Test(tracker_memory, a_scene_that_empties_and_fills_again_allocates_nothing) {
    ledger book = {0};
    const volley_allocator allocator = ledger_allocator(&book);
    volley_tracker *const tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, &allocator);
    volley_store *const bodies = scatter(VOLLEY_OBB, 0, 3000, 1);
    volley_batch batch = volley_store_batch(bodies);
    auditor books = {0};
    size_t requests = 0;
    for (size_t wave = 0; wave < 2; wave++) {
        requests = book.requests;
        for (batch.count = 0; batch.count <= bodies->count; batch.count += 150) {
            cr_assert_eq(volley_tracker_update_listed(tracker, &batch, NULL, 0), VOLLEY_OK);
            cr_assert_null(audit(&books, tracker, &batch));
        }
    }
    cr_assert_eq(book.requests, requests);
    dismiss(&books);
    volley_tracker_destroy(tracker);
    volley_store_destroy(bodies);
}

/* As docs/guarantees.md states it. These rows have under two candidates for each pair. */
Test(tracker_memory, stays_within_its_stated_bytes) {
    for (size_t rows = 3000; rows <= 30000; rows *= 10) {
        for (size_t with_manifolds = 0; with_manifolds < 2; with_manifolds++) {
            ledger book = {0};
            const volley_allocator allocator = ledger_allocator(&book);
            volley_tracker *const tracker =
                volley_tracker_create(with_manifolds ? VOLLEY_WITH_MANIFOLDS : 0, &allocator);
            story world = begin_story(VOLLEY_CIRCLE, 0, rows, 1);
            world.has_handles = true;
            for (size_t step = 0; step < 3; step++) {
                move_rows(&world, JITTERING);
                const volley_batch batch = story_batch(&world);
                cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_OK);
            }
            const size_t lists = tracker->count * ((with_manifolds ? 72 : 28) + 16) * 16 / 10 +
                                 tracker->count * 2 * 32;
            cr_assert_leq(book.held, rows * (205 + 3 * 12 + 40) + lists);
            volley_tracker_destroy(tracker);
            end_story(&world);
        }
    }
}

/* Their bounds all overlap, though no two of them do. */
Test(tracker_memory, does_not_list_every_pair_of_long_slanted_rows) {
    enum { RODS = 1000 };
    static volley_shape rods[RODS];
    ledger book = {0};
    const volley_allocator allocator = ledger_allocator(&book);
    volley_tracker *const tracker = volley_tracker_create(0, &allocator);
    for (size_t step = 0; step < 3; step++) {
        for (size_t row = 0; row < RODS; row++) {
            const float x = (float)row + (float)step / 64;
            rods[row] = volley_capsule(x, 0, x + 2 * RODS, 2 * RODS, row == 0 ? 0.7F : 0.1F);
        }
        const volley_batch batch = volley_shapes(RODS, rods, 0);
        cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_OK);
        cr_assert_eq(tracker->count, 1);
    }
    cr_assert_lt(book.peak, (size_t)RODS * RODS);
    volley_tracker_destroy(tracker);
}
