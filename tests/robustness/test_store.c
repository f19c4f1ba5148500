/* The store keeps its columns in step, and a refused call changes nothing. */
#include "each.h"
#include "faults.h"
#include "ledger.h"
#include "world.h"

#include <criterion/criterion.h>
#include <string.h>

enum { ROWS = 200 };

static void expect_column(const void *column, bool wanted) {
    cr_assert_eq(column != NULL, wanted);
    cr_assert_eq((uintptr_t)column % 64, 0);
}

static void expect_row(const volley_store *store, size_t row, const volley_shape *shape,
                       uint64_t id) {
    const volley_batch batch = volley_store_batch(store);
    const volley_shape held = volley_row(&batch, row);
    cr_assert(memcmp(&held, shape, sizeof held) == 0 && store->id[row] == id, "row %zu", row);
}

static void expect_row_of(const volley_store *store, size_t row, const volley_store *source,
                          size_t source_row) {
    const volley_batch batch = volley_store_batch(source);
    const volley_shape shape = volley_row(&batch, source_row);
    expect_row(store, row, &shape, source->id[source_row]);
}

static void expect_same_rows(const volley_store *store, const volley_store *source, size_t count) {
    cr_assert_eq(store->count, count);
    for (size_t row = 0; row < count; row++) {
        expect_row_of(store, row, source, row);
    }
}

Test(store, has_just_the_columns_called_for_and_aligns_them) {
    EACH_KIND(kind) {
        for (size_t set = 0; set < FLAG_SETS; set++) {
            const unsigned with = flag_set(set);
            volley_store *store = scatter(kind, with, 37, 1);
            cr_assert(store->kind == kind && store->count == 37 && store->capacity >= 37);
            EACH_FIELD(which) {
                expect_column(store_column(store, which),
                              uses(kind, which) && (flag_for(which) & ~with) == 0);
            }
            expect_column(store->id, true);
            volley_store_destroy(store);
        }
    }
}

Test(store, holds_every_field_of_what_was_added) {
    EACH_KIND(kind) {
        volley_shape shape = {kind,
                              1,
                              2,
                              3,
                              4,
                              5,
                              0.6F,
                              0.8F,
                              6,
                              7,
                              8,
                              9,
                              10,
                              11,
                              12,
                              13,
                              14,
                              SAMPLE_TRIANGLE,
                              sample_atlas(),
                              0.5F,
                              0};
        volley_store *store = volley_store_create(kind, WITH_EVERYTHING, NULL);
        for (uint32_t row = 0; row < 1000; row++) {
            shape.group = row;
            cr_assert_eq(volley_store_add(store, &shape, UINT64_MAX - row), VOLLEY_OK);
        }
        for (uint32_t row = 0; row < 1000; row++) {
            shape.group = row;
            EACH_FIELD(which) {
                const uint32_t bits = field_bits(&shape, which);
                cr_assert(!uses(kind, which) ||
                              memcmp(store_column(store, which) + row, &bits, sizeof bits) == 0,
                          "%s", which->name);
            }
            cr_assert_eq(store->id[row], UINT64_MAX - row);
        }
        volley_store_destroy(store);
    }
}

Test(store, shrinking_keeps_the_memory_and_new_rows_are_blank) {
    EACH_KIND(kind) {
        volley_store *store = scatter(kind, WITH_EVERYTHING, ROWS, 1);
        volley_store *twin = scatter(kind, WITH_EVERYTHING, ROWS, 1);
        const volley_store before = *store;
        volley_shape blank = volley_circle(0, 0, 0);
        blank.kind = kind;
        blank.atlas = store->atlas;
        for (size_t count = ROWS; count < (size_t)100 * ROWS; count *= 10) {
            const size_t capacity = store->capacity;
            cr_assert_eq(volley_store_resize(store, 10), VOLLEY_OK);
            cr_assert(store->capacity == capacity && (count > ROWS || store->x == before.x));
            cr_assert_eq(volley_store_resize(store, count), VOLLEY_OK);
            cr_assert(store->count == count && store->capacity >= count);
            for (size_t row = 10; row < count; row++) {
                expect_row(store, row, &blank, 0);
            }
        }
        cr_assert_eq(volley_store_resize(store, 10), VOLLEY_OK);
        expect_same_rows(store, twin, 10);
        volley_store_destroy(store);
        volley_store_destroy(twin);
    }
}

Test(store, the_last_row_takes_the_place_of_a_removed_one) {
    EACH_KIND(kind) {
        volley_store *store = scatter(kind, WITH_EVERYTHING, ROWS, 1);
        volley_store *twin = scatter(kind, WITH_EVERYTHING, ROWS, 1);
        cr_assert_eq(volley_store_remove(store, ROWS - 1), VOLLEY_OK);
        cr_assert_eq(volley_store_remove(store, 7), VOLLEY_OK);
        cr_assert_eq(store->count, ROWS - 2);
        for (size_t row = 0; row < store->count; row++) {
            expect_row_of(store, row, twin, row == 7 ? ROWS - 2 : row);
        }
        volley_store_destroy(store);
        volley_store_destroy(twin);
    }
}

Test(store, keep_leaves_the_chosen_rows_in_order) {
    const uint64_t words[] = {0x8000f00dcafe0002, 0, UINT64_MAX, UINT64_MAX - 4, INT64_MAX - 3};
    for (size_t pattern = 0; pattern < 625; pattern++) {
        const uint64_t bits[VOLLEY_WORDS(ROWS)] = {words[pattern % 5], words[pattern / 5 % 5],
                                                   words[pattern / 25 % 5], words[pattern / 125]};
        const volley_kind kind = (volley_kind)(1 + pattern % KIND_COUNT);
        volley_store *store = scatter(kind, WITH_EVERYTHING, ROWS, 1);
        volley_store *twin = scatter(kind, WITH_EVERYTHING, ROWS, 1);
        cr_assert_eq(volley_store_keep(store, bits), VOLLEY_OK);
        size_t kept = 0;
        for (size_t row = 0; row < ROWS; row++) {
            if (bits[row / 64] >> row % 64 & 1) {
                cr_assert_eq(volley_store_find(store, twin->handle[row]), kept);
                expect_row_of(store, kept++, twin, row);
            }
        }
        cr_assert_eq(store->count, kept);
        volley_store_destroy(store);
        volley_store_destroy(twin);
    }
}

Test(store, cull_equals_removing_the_others_from_the_last_down) {
    dice random = {1};
    for (size_t round = 0; round < 200; round++) {
        const size_t rows = below(&random, 400), odds = 1 + below(&random, round % 2 ? 3 : 100);
        volley_store *store =
            scatter((volley_kind)(1 + round % KIND_COUNT), WITH_EVERYTHING, rows, 1);
        volley_store *twin = scatter(store->kind, WITH_EVERYTHING, rows, 1);
        uint64_t bits[VOLLEY_WORDS(400)] = {0};
        for (size_t row = rows; row-- > 0;) {
            if (one_in(&random, odds)) {
                cr_assert_eq(volley_store_remove(twin, (uint32_t)row), VOLLEY_OK);
            } else {
                bits[row / 64] |= UINT64_C(1) << row % 64;
            }
        }
        cr_assert_eq(volley_store_cull(store, bits), VOLLEY_OK);
        expect_same_rows(store, twin, twin->count);
        for (uint32_t row = 0; row < store->count; row++) {
            cr_assert_eq(volley_store_find(store, twin->handle[row]), row);
        }
        cr_assert_eq(volley_store_cull(store, NULL),
                     store->count > 0 ? VOLLEY_BAD_ARGUMENT : VOLLEY_OK);
        cr_assert_eq(volley_store_cull(NULL, bits), VOLLEY_BAD_ARGUMENT);
        volley_store_destroy(store);
        volley_store_destroy(twin);
    }
}

Test(store, creation_refuses_what_it_does_not_know) {
    ledger book = {0};
    volley_allocator no_allocate = ledger_allocator(&book);
    volley_allocator no_release = no_allocate;
    no_allocate.allocate = NULL;
    no_release.release = NULL;
    cr_assert_null(volley_store_create((volley_kind)0, 0, NULL));
    cr_assert_null(volley_store_create((volley_kind)(VOLLEY_INSTANCE + 1), 0, NULL));
    cr_assert_null(volley_store_create(VOLLEY_CIRCLE, WITH_EVERYTHING + 1, NULL));
    cr_assert_null(volley_store_create(VOLLEY_CIRCLE, 0, &no_allocate));
    cr_assert_null(volley_store_create(VOLLEY_CIRCLE, 0, &no_release));
    cr_assert_null(volley_index_create(&no_allocate));
    cr_assert_null(volley_index_create(&no_release));
    cr_assert_eq(book.requests, 0);
}

Test(store, a_missing_store_is_a_bad_argument) {
    const volley_shape shape = volley_circle(0, 0, 1);
    const uint64_t bits = 1;
    cr_assert_eq(volley_store_add(NULL, &shape, 0), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_store_resize(NULL, 1), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_store_remove(NULL, 0), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_store_keep(NULL, &bits), VOLLEY_BAD_ARGUMENT);
    volley_store_destroy(NULL);
    const volley_batch batch = volley_store_batch(NULL);
    cr_assert_eq(volley_check(&batch, NULL), VOLLEY_BAD_ARGUMENT);
}

Test(store, an_empty_store_is_a_valid_batch) {
    volley_store *store = volley_store_create(VOLLEY_OBB, WITH_EVERYTHING, NULL);
    const volley_batch batch = volley_store_batch(store);
    cr_assert(batch.kind == VOLLEY_OBB && batch.count == 0);
    cr_assert_eq(volley_check(&batch, NULL), VOLLEY_OK);
    cr_assert_eq(volley_store_keep(store, NULL), VOLLEY_OK);
    cr_assert_eq(volley_store_resize(store, 0), VOLLEY_OK);
    cr_assert_eq(volley_store_remove(store, 0), VOLLEY_BAD_ROW);
    volley_store_destroy(store);
}

Test(store, a_refused_call_changes_nothing) {
    EACH_KIND(kind) {
        volley_store *store = scatter(kind, WITH_EVERYTHING, ROWS, 1);
        volley_store *twin = scatter(kind, WITH_EVERYTHING, ROWS, 1);
        const volley_store before = *store;
        const volley_batch batch = volley_store_batch(twin);
        fault faults[MOST_FAULTS];
        const size_t count = list_faults(kind, faults);
        for (size_t i = 0; i < count; i++) {
            volley_shape shape = volley_row(&batch, i);
            set_field_bits(&shape, faults[i].where, faults[i].bits);
            cr_assert_eq(volley_store_add(store, &shape, 0), faults[i].status);
        }
        volley_shape other = volley_row(&batch, 0);
        other.kind = (volley_kind)(kind % KIND_COUNT + 1);
        cr_assert_eq(volley_store_add(store, &other, 0), VOLLEY_BAD_ARGUMENT);
        cr_assert_eq(volley_store_add(store, NULL, 0), VOLLEY_BAD_ARGUMENT);
        cr_assert_eq(volley_store_remove(store, ROWS), VOLLEY_BAD_ROW);
        cr_assert_eq(volley_store_remove(store, VOLLEY_NO_ROW), VOLLEY_BAD_ROW);
        cr_assert_eq(volley_store_keep(store, NULL), VOLLEY_BAD_ARGUMENT);
        cr_assert_eq(volley_store_resize(store, (size_t)VOLLEY_MAX_ROWS + 1), VOLLEY_TOO_MANY);
        cr_assert_eq(volley_store_resize(store, SIZE_MAX), VOLLEY_TOO_MANY);
        cr_assert(store->capacity == before.capacity && store->x == before.x);
        expect_same_rows(store, twin, ROWS);
        volley_store_destroy(store);
        volley_store_destroy(twin);
    }
}

Test(store, takes_its_atlas_from_the_first_instance_and_refuses_another) {
    volley_atlas *other = volley_atlas_create(NULL);
    add_samples(other);
    volley_store *store = volley_store_create(VOLLEY_INSTANCE, 0, NULL);
    volley_shape shape = volley_instance(other, 0, 0, 0, volley_degrees(0));
    cr_assert(volley_store_add(store, &shape, 0) == VOLLEY_BAD_GEOMETRY && store->atlas == NULL);
    shape = as_kind(shape, VOLLEY_INSTANCE);
    cr_assert(volley_store_add(store, &shape, 0) == VOLLEY_OK && store->atlas == sample_atlas());
    shape.atlas = other;
    cr_assert_eq(volley_store_add(store, &shape, 0), VOLLEY_BAD_ARGUMENT);
    cr_assert(store->count == 1 && store->atlas == sample_atlas());
    volley_store_destroy(store);
    volley_atlas_destroy(other);
}

Test(store, culling_unfiltered_rows_keeps_those_that_are_switched_off) {
    enum { ROWS = 200 };
    volley_shape screen = volley_aabb(0, 0, 99.5F, 10);
    screen.group = 3;
    EACH_BACKEND {
        volley_store *store = volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_FILTER, NULL);
        for (uint32_t row = 0; row < ROWS; row++) {
            volley_shape bullet = volley_circle((float)row, 0, 0);
            bullet.layer = row % 2;
            bullet.mask = row % 3;
            bullet.group = row % 5;
            cr_assert_eq(volley_store_add(store, &bullet, row), VOLLEY_OK);
        }
        const volley_batch all = volley_unfiltered(volley_store_batch(store));
        uint64_t bits[VOLLEY_WORDS(ROWS)];
        cr_assert_eq(volley_overlap_bits(&screen, &all, bits), VOLLEY_OK);
        cr_assert_eq(volley_store_keep(store, bits), VOLLEY_OK);
        cr_assert(store->count == 100 && store->id[99] == 99 && store->layer[98] == 0);
        volley_store_destroy(store);
    }
}

Test(store, a_field_that_has_no_column_is_refused_not_dropped) {
    for (size_t set = 0; set < FLAG_SETS; set++) {
        const unsigned with = flag_set(set);
        volley_store *store = volley_store_create(VOLLEY_CIRCLE, with, NULL);
        EACH_FIELD(which) {
            volley_shape shape = volley_circle(0, 0, 1);
            set_field_value(&shape, which, 2);
            cr_assert_eq(volley_store_add(store, &shape, 0),
                         flag_for(which) & ~with ? VOLLEY_BAD_ARGUMENT : VOLLEY_OK, "%s",
                         which->name);
        }
        volley_store_destroy(store);
    }
}

/* Copies source, growing by add or by resize, and trying again after the one allocation that fails.
 */
static void fill_despite_failure(const volley_store *source, ledger *book, bool by_resize) {
    const volley_allocator allocator = ledger_allocator(book);
    const volley_batch batch = volley_store_batch(source);
    volley_store *store = volley_store_create(source->kind, WITH_EVERYTHING, &allocator);
    while (store != NULL && store->count < source->count) {
        const volley_store before = *store;
        const volley_shape shape = volley_row(&batch, before.count);
        const bool resizing = by_resize && before.count == before.capacity;
        const volley_status status =
            resizing ? volley_store_resize(store, before.count + 1)
                     : volley_store_add(store, &shape, source->id[before.count]);
        if (status != VOLLEY_OK) {
            cr_assert(status == VOLLEY_NO_MEMORY && book->requests >= book->fail_at);
            cr_assert(store->capacity == before.capacity && store->x == before.x);
            cr_assert_eq(store->atlas, before.atlas);
            expect_same_rows(store, source, before.count);
        } else if (resizing) {
            cr_assert_eq(volley_store_resize(store, before.count), VOLLEY_OK);
        }
    }
    if (store != NULL) {
        expect_same_rows(store, source, source->count);
    }
    volley_store_destroy(store);
    cr_assert_eq(book->held, 0, "leaked when request %zu failed", book->fail_at);
}

Test(store, loses_nothing_whichever_allocation_fails) {
    EACH_KIND(kind) {
        volley_store *source = scatter(kind, WITH_EVERYTHING, 2000, 1);
        ledger smooth = {0};
        fill_despite_failure(source, &smooth, false);
        cr_assert(smooth.requests > 2 && smooth.requests < 200, "growth should be geometric");
        for (size_t request = 1; request <= smooth.requests; request++) {
            fill_despite_failure(source, &(ledger){.fail_at = request}, false);
            fill_despite_failure(source, &(ledger){.fail_at = request}, true);
        }
        volley_store_destroy(source);
    }
}

/* Handles are part of what two machines must agree on. */
Test(store, counts_handles_up_and_never_gives_one_again) {
    volley_store *store = volley_store_create(VOLLEY_CIRCLE, 0, NULL);
    cr_assert_eq(volley_store_find(store, 0), VOLLEY_NO_ROW);
    cr_assert_eq(volley_store_find(NULL, 1), VOLLEY_NO_ROW);
    cr_assert_eq(volley_store_resize(store, ROWS), VOLLEY_OK);
    cr_assert(store->handle[0] == 1 && store->handle[ROWS - 1] == ROWS);
    dice random = {1};
    uint64_t last = ROWS;
    for (size_t step = 0; step < 20000; step++) {
        /* The first half stay for good. */
        const uint32_t row = (uint32_t)(ROWS / 2 + below(&random, ROWS / 2));
        const uint64_t gone = store->handle[row];
        cr_assert_eq(volley_store_remove(store, row), VOLLEY_OK);
        cr_assert_eq(volley_store_resize(store, ROWS), VOLLEY_OK);
        cr_assert_gt(store->handle[ROWS - 1], last);
        last = store->handle[ROWS - 1];
        const size_t any = below(&random, ROWS);
        cr_assert(volley_store_find(store, gone) == VOLLEY_NO_ROW &&
                  volley_store_find(store, store->handle[any]) == any);
        cr_assert_eq(volley_store_find(store, store->handle[any] + (UINT64_C(1) << 40)),
                     VOLLEY_NO_ROW);
    }
    const volley_batch batch = volley_store_batch(store);
    cr_assert_eq(volley_slice(&batch, 7, 2).handle.data, store->handle + 7);
    volley_store_destroy(store);
}

Test(store, a_copy_is_equal_or_changes_nothing) {
    EACH_KIND(kind) {
        ledger book = {0};
        const volley_allocator allocator = ledger_allocator(&book);
        volley_store *from = scatter(kind, WITH_EVERYTHING, ROWS, 1);
        volley_store *to = volley_store_create(kind, WITH_EVERYTHING, &allocator);
        volley_store *unlike[] = {
            scatter(kind, 0, 1, 1),
            scatter(kind == VOLLEY_OBB ? VOLLEY_ELLIPSE : VOLLEY_OBB, WITH_EVERYTHING, 1, 1), NULL};
        for (size_t i = 0; i < 3; i++) {
            cr_assert_eq(volley_store_copy(to, unlike[i]), VOLLEY_BAD_ARGUMENT);
            cr_assert_eq(volley_store_copy(unlike[i], from), VOLLEY_BAD_ARGUMENT);
            volley_store_destroy(unlike[i]);
        }
        book.fail_at = book.requests + 1;
        cr_assert(volley_store_copy(to, from) == VOLLEY_NO_MEMORY && to->count == 0);
        cr_assert(volley_store_copy(to, from) == VOLLEY_OK &&
                  volley_store_copy(to, to) == VOLLEY_OK);
        expect_same_rows(to, from, ROWS);
        const size_t requests = book.requests;
        cr_assert(volley_store_remove(from, 3) == VOLLEY_OK &&
                  volley_store_copy(to, from) == VOLLEY_OK);
        cr_assert(book.requests == requests && volley_store_find(to, from->handle[3]) == 3);
        volley_store_destroy(from);
        volley_store_destroy(to);
    }
}
