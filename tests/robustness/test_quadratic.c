/* Scenes whose pairs are quadratic in number, or would be quadratic work to rule out. */
#include "each.h"
#include "world.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

enum { MILLION = 1000000, BOXES = 2000 };

/* No time is measured: half a million million pair tests would simply never end. */
TestSuite(quadratic, .timeout = 300);

static bool seen[BOXES][BOXES];

static bool tick_off(volley_pairs *hits) {
    for (size_t i = 0; i < hits->count; i++) {
        const volley_pair pair = hits->items[i];
        if (pair.a >= pair.b || pair.b >= BOXES || seen[pair.a][pair.b]) {
            return false;
        }
        seen[pair.a][pair.b] = true;
    }
    *(size_t *)hits->user += hits->count;
    hits->count = 0;
    return true;
}

static void expect_each_pair_once(call which) {
    const volley_shape box = volley_aabb(5, 5, 1, 1);
    volley_batch batch = volley_one(&box);
    batch.count = BOXES;
    volley_index *index = index_of(&batch);
    volley_pair buffer[37];
    size_t total = 0;
    volley_pairs hits = {buffer, 37, 0, tick_off, &total};
    cr_assert_eq(invoke(which, &(arguments){.a = &batch, .index_a = index}, &hits), VOLLEY_OK);
    cr_assert(tick_off(&hits));
    cr_assert_eq(total, 1999000);
    volley_index_destroy(index);
}

Test(quadratic, identical_boxes_pass_through_a_small_buffer_from_an_index) {
    expect_each_pair_once(CALL_INDEX_PAIRS);
}

Test(quadratic, identical_boxes_pass_through_a_small_buffer_from_a_scan) {
    expect_each_pair_once(CALL_OVERLAP_PAIRS);
}

static volley_batch million_of(const volley_shape *shape) {
    volley_batch batch = volley_one(shape);
    batch.count = MILLION;
    return batch;
}

Test(quadratic, a_million_rows_at_one_point_fill_a_small_buffer_and_stop) {
    const volley_shape shape = volley_circle(3, 4, 1);
    const volley_batch batch = million_of(&shape);
    volley_index *index = index_of(&batch);
    arguments given = {
        .shape = &shape, .a = &batch, .index_a = index, .capacity = 100, .part = 3, .parts = 8};
    for (int twice = 0; twice < 2; twice++) {
        EACH_CALL(which) {
            const bool lacks_queries = signatures[which].takes & TAKES_FIRST && given.b == NULL;
            if (is_list(which) && which != CALL_OVERLAP_LISTED && !lacks_queries) {
                answer result = ask(which, &given);
                cr_assert(result.status == VOLLEY_FULL && result.count == 100, "%s",
                          signatures[which].name);
                forget(&result);
            }
        }
        given.b = &batch;
        given.index_b = index;
    }
    volley_index_destroy(index);
}

static void expect_no_pairs(uint32_t layer, uint32_t mask, uint32_t group) {
    volley_shape shape = volley_circle(3, 4, 1);
    shape.layer = layer;
    shape.mask = mask;
    shape.group = group;
    const volley_batch batch = million_of(&shape);
    volley_index *index = index_of(&batch);
    volley_pairs none = {0};
    cr_assert_eq(volley_index_pairs(index, NULL, &none), VOLLEY_OK);
    cr_assert_eq(volley_index_pairs(index, index, &none), VOLLEY_OK);
    volley_index_destroy(index);
}

Test(quadratic, a_million_rows_that_their_masks_keep_apart_finish) { expect_no_pairs(1, 2, 0); }
Test(quadratic, a_million_rows_of_one_group_finish) { expect_no_pairs(1, 1, 9); }
Test(quadratic, a_million_rows_that_are_switched_off_finish) { expect_no_pairs(0, 1, 0); }

Test(quadratic, one_player_among_a_million_bullets_meets_each_of_them) {
    volley_store *store = volley_store_create(VOLLEY_CIRCLE, VOLLEY_WITH_FILTER, NULL);
    cr_assert_eq(volley_store_resize(store, MILLION), VOLLEY_OK);
    for (size_t row = 0; row < MILLION; row++) {
        store->layer[row] = row == 123456 ? 2 : 1;
        store->mask[row] = row == 123456 ? 1 : 2;
    }
    const volley_batch batch = volley_store_batch(store);
    volley_index *index = index_of(&batch);
    cr_assert_eq(count_pairs(index, 0, 1), MILLION - 1);
    volley_index_destroy(index);
    volley_store_destroy(store);
}

/* One row lies just past the outline, and the rest at the centre. */
static void expect_all_but_the_outsider(volley_kind shape_kind, volley_kind row_kind) {
    enum { ROWS = LONG_SCAN_ROWS, OUTSIDER = 333 };
    volley_shape shape = as_kind(volley_circle(0, 0, 0), shape_kind);
    set_size(&shape, 100);
    volley_store *store = volley_store_create(row_kind, 0, NULL);
    for (size_t row = 0; row < ROWS; row++) {
        const float x = row == OUTSIDER ? 100.001F : 0;
        const volley_shape point = as_kind(volley_capsule(x, 0, x, 0, 0), row_kind);
        cr_assert_eq(volley_store_add(store, &point, row), VOLLEY_OK);
    }
    const volley_batch batch = volley_store_batch(store);
    EACH_BACKEND {
        uint32_t rows[ROWS];
        volley_rows hits = {rows, ROWS, 0};
        cr_assert_eq(volley_overlap(&shape, &batch, &hits), VOLLEY_OK);
        cr_assert(hits.count == ROWS - 1 && rows[OUTSIDER] == OUTSIDER + 1,
                  "%s: kind %d against kind %d", volley_backend(), shape_kind, row_kind);
    }
    volley_store_destroy(store);
}

Test(quadratic, a_point_just_outside_a_crowded_shape_misses_it) {
    for (volley_kind shape = VOLLEY_CIRCLE; shape <= VOLLEY_CAPSULE; shape++) {
        for (volley_kind rows = VOLLEY_CIRCLE; rows <= VOLLEY_CAPSULE; rows++) {
            expect_all_but_the_outsider(shape, rows);
        }
    }
}

/* All the boxes have one top, so the search ends up judging whole blocks.
 * The lowest rows, which would win, are spread through them and fail the filter. */
Test(quadratic, tied_rows_that_fail_the_filter_are_passed_over) {
    enum { SIDE = 64, ROWS = SIDE * SIDE, FILTERED = 500 };
    volley_store *store = volley_store_create(VOLLEY_AABB, VOLLEY_WITH_FILTER, NULL);
    for (size_t row = 0; row < ROWS; row++) {
        const size_t place = row * 1237 % ROWS, line = place / SIDE;
        volley_shape box =
            volley_aabb((float)(place % SIDE), (float)line, 1000, 1000 - (float)line);
        box.layer = row < FILTERED ? 1 : 2;
        cr_assert_eq(volley_store_add(store, &box, row), VOLLEY_OK);
    }
    const volley_batch batch = volley_store_batch(store);
    volley_index *index = index_of(&batch);
    volley_shape probe = volley_circle(0, 1100, 0);
    probe.move_y = -200;
    probe.mask = 2;
    const volley_batch probes = volley_one(&probe);
    EACH_BACKEND {
        volley_neighbor nearest;
        volley_impact earliest;
        cr_assert_eq(volley_index_nearest(index, &probe, INFINITY, &nearest), VOLLEY_OK);
        cr_assert_eq(volley_index_cast(index, &probes, 0, &earliest), VOLLEY_OK);
        cr_assert(nearest.row == FILTERED && nearest.distance == 100, "on %s", volley_backend());
        cr_assert(earliest.row == FILTERED && earliest.time == 0.5F, "on %s", volley_backend());
    }
    volley_index_destroy(index);
    volley_store_destroy(store);
}
