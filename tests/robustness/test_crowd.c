/* A crowd refuses what is wrong, allocates only to grow, and survives any allocation's failure. */
#include "../geometry/crowds.h"
#include "each.h"
#include "ledger.h"
#include "world.h"

#include <criterion/criterion.h>
#include <math.h>

TestSuite(crowd, .timeout = 300);

Test(crowd, creation_refuses_what_it_does_not_know) {
    ledger book = {0};
    volley_allocator no_release = ledger_allocator(&book);
    no_release.release = NULL;
    cr_assert_null(volley_crowd_create(0, 0, 0, NULL));
    cr_assert_null(volley_crowd_create(VOLLEY_WITH_PAIRS, 0, 0, &no_release));
    for (unsigned flag = 1; flag != 0; flag *= 2) {
        volley_crowd *const crowd = volley_crowd_create(VOLLEY_WITH_PAIRS | flag, 0, 0, NULL);
        cr_assert_eq(crowd != NULL, (flag & ALL_OF_A_CROWD) != 0);
        volley_crowd_destroy(crowd);
    }
    const float periods[] = {-1, NAN, INFINITY, 0x1.000002p30F};
    for (size_t i = 0; i < sizeof periods / sizeof *periods; i++) {
        cr_assert_null(volley_crowd_create(VOLLEY_WITH_PAIRS, periods[i], 0, NULL));
        cr_assert_null(volley_crowd_create(VOLLEY_WITH_PAIRS, 0, periods[i], NULL));
    }
}

Test(crowd, a_refused_update_leaves_it_empty) {
    volley_store *const rows = scatter(VOLLEY_CIRCLE, 0, 300, 1);
    const volley_batch good = volley_store_batch(rows);
    volley_batch no_radius = good, too_many = good, none = good;
    no_radius.radius.data = NULL;
    too_many.count = (size_t)VOLLEY_MAX_ROWS + 1;
    none.count = 0;
    const struct {
        const volley_batch *batch;
        const volley_workers *workers;
        volley_status status;
    } updates[] = {{NULL, NULL, VOLLEY_BAD_ARGUMENT},
                   {&no_radius, NULL, VOLLEY_BAD_ARGUMENT},
                   {&too_many, NULL, VOLLEY_TOO_MANY},
                   {&good, &(volley_workers){NULL, NULL}, VOLLEY_BAD_ARGUMENT},
                   {&none, NULL, VOLLEY_OK}};
    volley_crowd *const crowd = volley_crowd_create(ALL_OF_A_CROWD, 0, 0, NULL);
    cr_assert(crowd->count == 0 && crowd->pairs != NULL && crowd->spans != NULL);
    cr_assert_eq(volley_crowd_update(NULL, &good, NULL), VOLLEY_BAD_ARGUMENT);
    for (size_t i = 0; i < sizeof updates / sizeof *updates; i++) {
        cr_assert(volley_crowd_update(crowd, &good, NULL) == VOLLEY_OK && crowd->count > 0);
        cr_assert_eq(volley_crowd_update(crowd, updates[i].batch, updates[i].workers),
                     updates[i].status);
        cr_assert_eq(crowd->count, 0);
    }
    volley_crowd_destroy(crowd);
    volley_store_destroy(rows);
}

static float side_of(const volley_store *rows) {
    float side = 0;
    for (size_t row = 0; row < rows->count; row++) {
        side = fmaxf(side, rows->x[row]);
    }
    return side;
}

/* counts holds the pairs of a few rows, and then of all; 0 where they are not yet known. */
static void update_despite_failure(const volley_store *rows, const volley_workers *workers,
                                   ledger *book, size_t counts[2]) {
    const volley_allocator allocator = ledger_allocator(book);
    volley_crowd *const crowd =
        volley_crowd_create(ALL_OF_A_CROWD, side_of(rows), side_of(rows), &allocator);
    cr_assert(crowd != NULL || book->requests >= book->fail_at);
    for (size_t step = 0; crowd != NULL && step < 3; step++) {
        volley_batch batch = volley_store_batch(rows);
        batch.count = step == 0 ? 500 : batch.count;
        const size_t requests = book->requests;
        const volley_status status = volley_crowd_update(crowd, &batch, workers);
        const bool failed = requests < book->fail_at && book->fail_at <= book->requests;
        size_t *const count = &counts[step > 0];
        *count = *count == 0 ? crowd->count : *count;
        cr_assert_eq(status, failed ? VOLLEY_NO_MEMORY : VOLLEY_OK);
        cr_assert_eq(crowd->count, failed ? 0 : *count, "when request %zu failed", book->fail_at);
    }
    volley_crowd_destroy(crowd);
    cr_assert_eq(book->held, 0, "leaked when request %zu failed", book->fail_at);
}

Test(crowd, becomes_empty_and_recovers_whichever_allocation_fails) {
    for (size_t i = 0; i < 4; i++) {
        volley_store *const rows = scatter(i < 2 ? VOLLEY_CIRCLE : VOLLEY_OBB, 0, 4200, 1);
        const volley_workers *const workers = i % 2 ? &backward_workers : NULL;
        ledger smooth = {0};
        size_t counts[2] = {0};
        update_despite_failure(rows, workers, &smooth, counts);
        cr_assert(smooth.requests > 15 && counts[1] > counts[0]);
        for (size_t request = 1; request <= smooth.requests; request++) {
            update_despite_failure(rows, workers, &(ledger){.fail_at = request}, counts);
        }
        volley_store_destroy(rows);
    }
}

/* All rows are placed anew at every step, so that only their density is steady. */
Test(crowd, a_steady_scene_allocates_nothing) {
    for (size_t i = 0; i < 8; i++) {
        volley_store *const rows = scatter(i & 1 ? VOLLEY_AABB : VOLLEY_CIRCLE, 0, 20000, 1);
        const float side = side_of(rows), period = i & 2 ? side : 0;
        ledger book = {0};
        const volley_allocator allocator = ledger_allocator(&book);
        volley_crowd *const crowd = volley_crowd_create(ALL_OF_A_CROWD, period, period, &allocator);
        const volley_batch batch = volley_store_batch(rows);
        dice random = {i};
        size_t requests = 0;
        for (size_t step = 0; step < 30; step++) {
            for (size_t row = 0; row < rows->count; row++) {
                rows->x[row] = side * chance(&random);
                rows->y[row] = side * chance(&random);
            }
            cr_assert_eq(volley_crowd_update(crowd, &batch, i & 4 ? &backward_workers : NULL),
                         VOLLEY_OK);
            requests = step == 0 ? book.requests : requests;
            cr_assert_eq(book.requests, requests, "case %zu allocated at step %zu", i, step);
        }
        volley_crowd_destroy(crowd);
        volley_store_destroy(rows);
    }
}

Test(crowd, the_same_rows_allocate_nothing_the_second_time) {
    volley_store *const rows = scatter(VOLLEY_CIRCLE, 0, 600, 1);
    volley_batch batch = volley_store_batch(rows);
    for (batch.count = 0; batch.count <= rows->count; batch.count += 20) {
        ledger book = {0};
        const volley_allocator allocator = ledger_allocator(&book);
        volley_crowd *const crowd = volley_crowd_create(ALL_OF_A_CROWD, 0, 0, &allocator);
        cr_assert_eq(volley_crowd_update(crowd, &batch, NULL), VOLLEY_OK);
        const size_t requests = book.requests;
        cr_assert_eq(volley_crowd_update(crowd, &batch, NULL), VOLLEY_OK);
        cr_assert_eq(book.requests, requests, "%zu rows", batch.count);
        volley_crowd_destroy(crowd);
    }
    volley_store_destroy(rows);
}

/* Rows near a seam take memory, so this shows that a stray does not bring every row there. */
Test(crowd, a_stray_row_costs_the_others_nothing_whatever_the_period) {
    volley_store *const rows = scatter(VOLLEY_AABB, 0, 50000, 1);
    const volley_batch batch = volley_store_batch(rows);
    const float periods[] = {0, side_of(rows), 1e8F}, x = rows->x[0];
    size_t open_bytes = 0;
    for (size_t i = 0; i < sizeof periods / sizeof *periods; i++) {
        ledger book = {0};
        const volley_allocator allocator = ledger_allocator(&book);
        volley_crowd *const crowd =
            volley_crowd_create(VOLLEY_WITH_PAIRS, periods[i], periods[i], &allocator);
        rows->x[0] = x + 2 * periods[i];
        cr_assert_eq(volley_crowd_update(crowd, &batch, NULL), VOLLEY_OK);
        open_bytes = i == 0 ? book.held : open_bytes;
        cr_assert_lt(book.held, open_bytes + open_bytes / 2);
        volley_crowd_destroy(crowd);
    }
    volley_store_destroy(rows);
}

/* As docs/guarantees.md states it. */
Test(crowd, stays_within_its_stated_bytes) {
    for (size_t i = 0; i < 4; i++) {
        volley_store *const rows = scatter(VOLLEY_CIRCLE, 0, i & 1 ? 1000000 : 100000, 1);
        ledger book = {0};
        const volley_allocator allocator = ledger_allocator(&book);
        volley_crowd *const crowd = volley_crowd_create(ALL_OF_A_CROWD, 0, 0, &allocator);
        const volley_batch batch = volley_store_batch(rows);
        cr_assert_eq(volley_crowd_update(crowd, &batch, i & 2 ? &backward_workers : NULL),
                     VOLLEY_OK);
        cr_assert_leq(book.held,
                      rows->count * (70 + 10) + crowd->count * (11 + 15 + 11 + (i & 2 ? 11 : 0)));
        volley_crowd_destroy(crowd);
        volley_store_destroy(rows);
    }
}

Test(crowd, refuses_more_pairs_than_it_can_number_without_storing_them) {
    const volley_shape shape = volley_circle(3, 4, 1);
    volley_batch heap = volley_one(&shape);
    heap.count = 65537;
    ledger book = {.largest = 1 << 24};
    const volley_allocator allocator = ledger_allocator(&book);
    volley_crowd *const crowd = volley_crowd_create(VOLLEY_WITH_PAIRS, 0, 0, &allocator);
    cr_assert(volley_crowd_update(crowd, &heap, NULL) == VOLLEY_TOO_MANY && crowd->count == 0);
    heap.count = 1000;
    cr_assert(volley_crowd_update(crowd, &heap, NULL) == VOLLEY_OK && crowd->count == 499500);
    volley_crowd_destroy(crowd);
}

/* Trying every pair of these would never end. */
Test(crowd, rows_that_a_grid_cannot_tell_apart_go_to_the_tree) {
    enum { ROWS = 1000000 };
    volley_store *const rows = volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_FILTER, NULL);
    volley_crowd *const crowd = volley_crowd_create(VOLLEY_WITH_PAIRS, 0, 0, NULL);
    cr_assert_eq(volley_store_resize(rows, ROWS), VOLLEY_OK);
    const volley_batch batch = volley_store_batch(rows);
    for (size_t scene = 0; scene < 3; scene++) {
        for (size_t row = 0; row < ROWS; row++) {
            const size_t line = row / 1000;
            rows->x[row] = scene == 0 ? 0 : (float)(row % 1000);
            rows->y[row] = scene == 0 ? 0 : (float)line + (scene == 2 && line >= 500 ? 8e6F : 0);
            rows->group[row] = scene == 0;
        }
        rows->x[0] = scene == 1 ? -3000 : 0;
        rows->radius[0] = scene == 1 ? 2000 : 0;
        cr_assert(volley_crowd_update(crowd, &batch, NULL) == VOLLEY_OK && crowd->count == 0);
    }
    volley_crowd_destroy(crowd);
    volley_store_destroy(rows);
}
