/* An invalid row hits nothing and disturbs no other row, and volley_check names it. */
#include "each.h"
#include "faults.h"
#include "world.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <string.h>

enum { ROWS = 70 };

Test(check, names_the_first_invalid_row_and_its_fault) {
    EACH_KIND(kind) {
        volley_store *store = scatter(kind, WITH_EVERYTHING, ROWS, 2);
        const volley_batch batch = volley_store_batch(store);
        fault faults[MOST_FAULTS];
        const size_t count = list_faults(kind, faults);
        uint32_t found = 0;
        cr_assert(volley_check(&batch, &found) == VOLLEY_OK && found == VOLLEY_NO_ROW);
        store->y[ROWS - 1] = NAN;
        for (size_t i = 0; i < count; i++) {
            const size_t row = i * 17 % (ROWS - 1);
            float *value = store_column(store, faults[i].where) + row;
            const float before = *value;
            memcpy(value, &faults[i].bits, sizeof *value);
            cr_assert_eq(volley_check(&batch, &found), faults[i].status, "fault %zu", i);
            cr_assert_eq(found, row);
            cr_assert_eq(volley_check(&batch, NULL), faults[i].status);
            *value = before;
        }
        cr_assert(volley_check(&batch, &found) == VOLLEY_BAD_NUMBER && found == ROWS - 1);
        volley_store_destroy(store);
    }
    cr_assert_eq(volley_check(NULL, NULL), VOLLEY_BAD_ARGUMENT);
}

/* Rows are checked in blocks, by a loop for each of the common strides. */
Test(check, finds_a_lone_invalid_row_at_any_place_and_stride) {
    enum { MANY = 2100, WIDEST = 3 };
    static const size_t places[] = {0, 1, 7, 1023, 1024, 2047, 2048, MANY - 1};
    static const float spoilt[] = {NAN, -NAN, INFINITY, 0x1.000002p30F, -0x1p-149F};
    static float zeros[MANY], radii[WIDEST * MANY];
    for (size_t step = 1; step <= WIDEST; step++) {
        volley_batch batch = volley_circles(MANY, zeros, zeros, radii);
        batch.radius.stride = step * sizeof(float);
        for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
            uint32_t found = 0;
            for (size_t j = 0; j < sizeof spoilt / sizeof *spoilt; j++) {
                radii[places[i] * step] = spoilt[j];
                cr_assert_neq(volley_check(&batch, &found), VOLLEY_OK);
                cr_assert_eq(found, places[i]);
            }
            radii[places[i] * step] = i % 2 == 0 ? -0.0F : 0x1p30F;
            cr_assert(volley_check(&batch, &found) == VOLLEY_OK && found == VOLLEY_NO_ROW);
            radii[places[i] * step] = 0;
        }
    }
}

/* A shape of the kind with one field set, against a circle that holds it. */
static void expect_valid(volley_kind kind, const field *which, float value, bool valid) {
    volley_shape shape = as_kind(volley_circle(0, 0, 0), kind);
    set_field_value(&shape, which, value);
    const volley_shape everything = volley_circle(0, 0, 0x1p30F);
    const volley_batch batch = volley_one(&shape);
    cr_assert_eq(volley_check(&batch, NULL) == VOLLEY_OK, valid, "%s = %a", which->name, value);
    EACH_BACKEND {
        uint32_t row = 7;
        cr_assert_eq(volley_overlap_first(&everything, &batch, &row), VOLLEY_OK);
        cr_assert_eq(row, valid ? 0 : VOLLEY_NO_ROW, "%s = %a", which->name, value);
        cr_assert_eq(volley_test(&shape, &everything), valid, "%s = %a", which->name, value);
    }
}

Test(check, the_limits_themselves_are_valid) {
    EACH_KIND(kind) {
        EACH_FIELD(which) {
            if (which->role != ROTATION && is_float(which)) {
                const float limit = is_turn(which) ? 64 : 0x1p30F;
                expect_valid(kind, which, limit, true);
                expect_valid(kind, which, is_radius(which) ? -0.0F : -limit, true);
            }
        }
    }
}

Test(check, a_direction_may_have_any_finite_length) {
    const float values[] = {0, -0.0F, 0x1p-149F, 0.71F, -5, 0x1p64F, FLT_MAX, -FLT_MAX};
    EACH_FIELD(which) {
        for (size_t i = 0; which->role == ROTATION && i < sizeof values / sizeof *values; i++) {
            expect_valid(VOLLEY_OBB, which, values[i], true);
            expect_valid(VOLLEY_ELLIPSE, which, values[i], true);
        }
    }
}

Test(check, fields_that_the_kind_does_not_use_are_ignored) {
    EACH_KIND(kind) {
        EACH_FIELD(which) {
            expect_valid(kind, which, NAN, !uses(kind, which) || which->role == FILTER);
        }
    }
}

/* What the contract gives a listed pair that has an invalid row. */
static void write_no_contact(call which, answer *result, size_t entry) {
    if (which == CALL_SEPARATIONS) {
        ((volley_separation *)result->items)[entry] = (volley_separation){.distance = INFINITY};
    } else {
        ((volley_manifold *)result->items)[entry] = (volley_manifold){0};
    }
}

/* Layer 0 is the model of a row that hits nothing. Contacts ignore it, and a mover with it still
 * moves, so theirs are written in. */
static void expect_as_if_switched_off(world *scene, bool in_a, uint32_t row, fault bad) {
    volley_store *store = in_a ? scene->store_a : scene->store_b;
    float *value = store_column(store, bad.where) + row;
    const float before = *value;
    answer expected[CALL_COUNT];
    store->layer[row] = 0;
    build_indexes(scene);
    EACH_CALL(which) { expected[which] = ask(which, &scene->given); }
    for (size_t i = 0; i < ROWS; i++) {
        if ((in_a ? scene->pairs[i].a : scene->pairs[i].b) == row) {
            write_no_contact(CALL_SEPARATIONS, &expected[CALL_SEPARATIONS], i);
            write_no_contact(CALL_MANIFOLDS, &expected[CALL_MANIFOLDS], i);
        }
    }
    if (!in_a) {
        ((volley_moved *)expected[CALL_INDEX_MOVE].items)[row] =
            (volley_moved){.floor = VOLLEY_NO_ROW, .wall = VOLLEY_NO_ROW, .ceiling = VOLLEY_NO_ROW};
    }
    store->layer[row] = UINT32_MAX;
    memcpy(value, &bad.bits, sizeof *value);
    build_indexes(scene);
    EACH_CALL(which) {
        answer result = ask(which, &scene->given);
        cr_assert(same_answer(&result, &expected[which]), "%s on %s: kind %d, %s = 0x%x in %c",
                  signatures[which].name, volley_backend(), store->kind, bad.where->name, bad.bits,
                  in_a ? 'a' : 'b');
        forget(&result);
        forget(&expected[which]);
    }
    *value = before;
}

/* Each fault meets every backend, in a and in b; the other kind and the options take turns. */
static void try_every_fault(volley_kind kind) {
    fault faults[MOST_FAULTS];
    const size_t count = list_faults(kind, faults);
    for (size_t i = 0; i < 2 * count; i++) {
        const fault bad = faults[i / 2];
        const bool in_a = i % 2 == 0;
        const volley_kind other = (volley_kind)(VOLLEY_CIRCLE + i / 2 % KIND_COUNT);
        const unsigned with = VOLLEY_WITH_FILTER | flag_for(bad.where);
        world *scene = world_create(in_a ? kind : other, in_a ? other : kind, with, ROWS);
        set_size(&scene->shape, 100);
        EACH_BACKEND { expect_as_if_switched_off(scene, in_a, (uint32_t)(i * 23 % ROWS), bad); }
        world_destroy(scene);
    }
}

Test(invalid_rows, a_bad_circle_is_as_if_switched_off) { try_every_fault(VOLLEY_CIRCLE); }
Test(invalid_rows, a_bad_aabb_is_as_if_switched_off) { try_every_fault(VOLLEY_AABB); }
Test(invalid_rows, a_bad_obb_is_as_if_switched_off) { try_every_fault(VOLLEY_OBB); }
Test(invalid_rows, a_bad_capsule_is_as_if_switched_off) { try_every_fault(VOLLEY_CAPSULE); }
Test(invalid_rows, a_bad_ellipse_is_as_if_switched_off) { try_every_fault(VOLLEY_ELLIPSE); }
Test(invalid_rows, a_bad_taper_is_as_if_switched_off) { try_every_fault(VOLLEY_TAPER); }
Test(invalid_rows, a_bad_instance_is_as_if_switched_off) { try_every_fault(VOLLEY_INSTANCE); }

typedef struct lone_row {
    float query_x, query_size, x, size;
    bool valid;
} lone_row;

/* One row touches the query; the others are far away. */
static void scan_for_lone_row(volley_kind kind, lone_row lone) {
    enum { MANY = LONG_SCAN_ROWS, ROW = 333 };
    static const float zero = 0;
    float x[MANY];
    float size[MANY];
    for (size_t row = 0; row < MANY; row++) {
        x[row] = row == ROW ? lone.x : -0x1p30F;
        size[row] = row == ROW ? lone.size : 1;
    }
    volley_shape shape = volley_aabb(lone.query_x, 0, lone.query_size, 8);
    volley_batch batch = volley_aabbs(MANY, x, &zero, size, size);
    shape.kind = batch.kind = kind;
    shape.radius = lone.query_size;
    batch.radius = batch.half_width;
    batch.y.stride = VOLLEY_SHARED;
    EACH_BACKEND {
        uint32_t row = 7;
        cr_assert_eq(volley_overlap_first(&shape, &batch, &row), VOLLEY_OK);
        cr_assert_eq(row, lone.valid ? ROW : VOLLEY_NO_ROW, "x = %a, size = %a", lone.x, lone.size);
    }
}

/* Such scans vouch for a row's position by its size, which must not let a bad one through. */
Test(invalid_rows, are_missed_by_long_scans_of_their_own_kind) {
    const float past_limit = nextafterf(0x1p30F, INFINITY);
    const lone_row cases[] = {
        {0, 8, 0, -INFINITY, false},
        {0, 8, 0, -past_limit, false},
        {0, 8, 0, -0.0F, true},
        {0, 8, 0, INFINITY, false},
        {0, 8, 0, past_limit, false},
        {0, 256, 0x1p30F, 0x1p30F, true},
        {0, 256, past_limit, 0x1p30F, false},
        {0x1p30F, 256, 0x1p30F, 1, true},
        {0x1p30F, 256, past_limit, 1, false},
        {256, 0x1p30F, past_limit, 1, false},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        scan_for_lone_row(VOLLEY_CIRCLE, cases[i]);
        scan_for_lone_row(VOLLEY_AABB, cases[i]);
    }
    scan_for_lone_row(VOLLEY_CIRCLE, (lone_row){0, 8, 0, -1, false});
    scan_for_lone_row(VOLLEY_AABB, (lone_row){0, 8, 9, -1, true});
}

/* Upright rows at the origin, where a NaN in one coordinate does not spread to the other. Unless
 * crowded, all but one are moved far away. */
static volley_store *stacked_rows(volley_kind kind, unsigned with, size_t count, size_t near,
                                  bool crowded) {
    volley_store *store = volley_store_create(kind, with, NULL);
    for (size_t row = 0; row < count; row++) {
        const float x = crowded || row == near ? 0 : 1000;
        volley_shape shape = as_kind(volley_capsule(x, 0, x + 1, 0, 1), kind);
        set_size(&shape, 1);
        cr_assert_eq(volley_store_add(store, &shape, row), VOLLEY_OK);
    }
    return store;
}

static void scan_with_fault(volley_kind kind, fault bad, size_t count, bool crowded) {
    enum { MOST_ROWS = LONG_SCAN_ROWS };
    const size_t spoiled = count / 2 + 5;
    volley_store *store = stacked_rows(kind, flag_for(bad.where), count, spoiled, crowded);
    memcpy(store_column(store, bad.where) + spoiled, &bad.bits, sizeof bad.bits);
    const volley_batch batch = volley_store_batch(store);
    EACH_KIND(shape_kind) {
        volley_shape shape = as_kind(volley_capsule(0, 0, 1, 0, 100), shape_kind);
        set_size(&shape, 100);
        EACH_BACKEND {
            uint32_t rows[MOST_ROWS];
            volley_rows hits = {rows, MOST_ROWS, 0};
            cr_assert_eq(volley_overlap(&shape, &batch, &hits), VOLLEY_OK);
            cr_assert(hits.count == (crowded ? count - 1 : 0) &&
                          (!crowded || rows[spoiled] == spoiled + 1),
                      "%s: kind %d against %zu of kind %d, %s = 0x%x", volley_backend(), shape_kind,
                      count, kind, bad.where->name, bad.bits);
        }
    }
    volley_store_destroy(store);
}

/* Short or long, sparse or crowded: each way to scan spares validation in its own way. */
Test(invalid_rows, are_missed_by_every_way_to_scan_when_well_inside_the_shape) {
    EACH_KIND(kind) {
        fault faults[MOST_FAULTS];
        const size_t count = list_faults(kind, faults);
        for (size_t i = 0; i < 4 * count; i++) {
            scan_with_fault(kind, faults[i / 4], i & 1 ? LONG_SCAN_ROWS : 64, i & 2);
        }
    }
}

/* A crowded scan vouches for the rows inside the shape, which may itself reach past the limit. */
Test(invalid_rows, are_missed_by_crowded_scans_of_a_far_shape) {
    enum { MANY = LONG_SCAN_ROWS, ROW = 333 };
    static const float zero = 0, one = 1;
    float x[MANY];
    for (size_t row = 0; row < MANY; row++) {
        x[row] = row == ROW ? nextafterf(0x1p30F, INFINITY) : 0x1p30F;
    }
    const volley_shape shape = volley_aabb(0x1p30F, 0, 1000, 1000);
    volley_batch batch = volley_obbs(MANY, x, &zero, &one, &one, &one, &zero);
    batch.y.stride = batch.half_width.stride = batch.half_height.stride = VOLLEY_SHARED;
    batch.cos.stride = batch.sin.stride = VOLLEY_SHARED;
    EACH_BACKEND {
        uint32_t rows[MANY];
        volley_rows hits = {rows, MANY, 0};
        cr_assert_eq(volley_overlap(&shape, &batch, &hits), VOLLEY_OK);
        cr_assert(hits.count == MANY - 1 && rows[ROW] == ROW + 1, "on %s", volley_backend());
    }
}
