/* A bad argument gets the status that names it, and no result is written. */
#include "each.h"
#include "faults.h"
#include "world.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

enum { ROWS = 150 };

/* Rows, impacts and neighbours all begin with their row. */
static bool gives_one_row(call which) {
    const output gives = signatures[which].gives;
    return gives == GIVES_ROW || gives == GIVES_IMPACT || gives == GIVES_NEIGHBOR;
}

static void expect_refusal(call which, const arguments *given, volley_status status) {
    const char *name = signatures[which].name;
    answer result = ask(which, given);
    cr_assert_eq(result.status, status, "%s gave status %d, not %d", name, result.status, status);
    if (gives_one_row(which)) {
        cr_assert_eq(*(const uint32_t *)result.items, VOLLEY_NO_ROW, "%s named a row", name);
    } else {
        cr_assert(is_blank_from(&result, 0), "%s wrote a result", name);
    }
    cr_assert(!is_list(which) || result.count == 0, "%s left a count", name);
    forget(&result);
}

static void expect_refusals(unsigned takes, const arguments *given, volley_status status) {
    EACH_CALL(which) {
        if (signatures[which].takes & takes) {
            expect_refusal(which, given, status);
        }
    }
}

static world *scene;

static void open_scene(void) { scene = world_create(VOLLEY_OBB, VOLLEY_CIRCLE, 0, ROWS); }
static void close_scene(void) { world_destroy(scene); }

TestSuite(refusals, .init = open_scene, .fini = close_scene);

Test(refusals, the_unspoilt_arguments_are_accepted) {
    EACH_CALL(which) {
        answer result = ask(which, &scene->given);
        cr_assert_eq(result.status, VOLLEY_OK, "%s", signatures[which].name);
        cr_assert(result.count > 0 && !is_blank_from(&result, 0), "%s", signatures[which].name);
        forget(&result);
    }
}

Test(refusals, a_missing_input_is_a_bad_argument) {
    arguments given = scene->given;
    given.shape = NULL;
    expect_refusals(TAKES_SHAPE, &given, VOLLEY_BAD_ARGUMENT);
    given = scene->given;
    given.a = NULL;
    expect_refusals(TAKES_A, &given, VOLLEY_BAD_ARGUMENT);
    given = scene->given;
    given.index_a = NULL;
    expect_refusals(TAKES_INDEX, &given, VOLLEY_BAD_ARGUMENT);
    given = scene->given;
    given.pairs = NULL;
    expect_refusals(TAKES_PAIRS, &given, VOLLEY_BAD_ARGUMENT);
    given = scene->given;
    given.b = NULL;
    expect_refusal(CALL_OVERLAP_ROWWISE, &given, VOLLEY_BAD_ARGUMENT);
    expect_refusal(CALL_INDEX_CAST, &given, VOLLEY_BAD_ARGUMENT);
    expect_refusals(TAKES_FIRST, &given, VOLLEY_BAD_ARGUMENT);
}

Test(refusals, a_missing_output_is_a_bad_argument) {
    EACH_CALL(which) {
        const char *name = signatures[which].name;
        cr_assert_eq(invoke(which, &scene->given, NULL), VOLLEY_BAD_ARGUMENT, "%s", name);
        if (is_list(which)) {
            answer no_items = {.room = 8};
            fill_answer(which, &scene->given, &no_items);
            cr_assert(no_items.status == VOLLEY_BAD_ARGUMENT && no_items.count == 0, "%s", name);
        }
    }
}

static void expect_shape_refused(const volley_shape *shape, volley_status status) {
    const volley_shape everything = volley_circle(0, 0, 0x1p30F);
    arguments given = scene->given;
    given.shape = shape;
    expect_refusals(TAKES_SHAPE, &given, status);
    cr_assert(!volley_test(shape, &everything) && !volley_test(&everything, shape));
}

Test(refusals, an_invalid_shape_gets_the_status_of_its_fault) {
    EACH_KIND(kind) {
        volley_shape good = as_kind(volley_obb(1, 2, 3, 4, volley_degrees(30)), kind);
        fault faults[MOST_FAULTS];
        const size_t count = list_faults(kind, faults);
        for (size_t i = 0; i < count; i++) {
            volley_shape shape = good;
            set_field_bits(&shape, faults[i].where, faults[i].bits);
            expect_shape_refused(&shape, faults[i].status);
        }
    }
}

Test(refusals, an_instance_without_an_atlas_is_a_bad_argument) {
    scene->shape = volley_instance(NULL, SAMPLE_DISC, 0, 0, volley_degrees(0));
    expect_shape_refused(&scene->shape, VOLLEY_BAD_ARGUMENT);
}

/* Either alone switches a shape off, and rows may have both. */
Test(refusals, a_query_whose_layer_and_mask_are_both_zero_is_a_bad_argument) {
    const volley_batch one = volley_one(&scene->shape);
    arguments given = scene->given;
    given.b = &one;
    EACH_KIND(kind) {
        scene->shape = as_kind(volley_circle(0, 0, 100), kind);
        scene->shape.layer = scene->shape.mask = 0;
        expect_shape_refused(&scene->shape, VOLLEY_BAD_ARGUMENT);
    }
    scene->shape = (volley_shape){.kind = VOLLEY_CIRCLE, .radius = 100};
    expect_refusal(CALL_INDEX_CAST, &given, VOLLEY_BAD_ARGUMENT);
    expect_refusals(TAKES_FIRST, &given, VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_check(&one, NULL), VOLLEY_OK);
    for (scene->shape.layer = 0; scene->shape.layer <= 1; scene->shape.layer++) {
        scene->shape.mask = 1 - scene->shape.layer;
        EACH_CALL(which) {
            if (signatures[which].takes & (TAKES_SHAPE | TAKES_FIRST)) {
                answer result = ask(which, &given);
                cr_assert_eq(result.status, VOLLEY_OK, "%s", signatures[which].name);
                forget(&result);
            }
        }
    }
}

Test(refusals, a_shape_of_unknown_kind_is_a_bad_argument) {
    scene->shape.kind = (volley_kind)0;
    expect_shape_refused(&scene->shape, VOLLEY_BAD_ARGUMENT);
    scene->shape.kind = (volley_kind)(VOLLEY_INSTANCE + 1);
    expect_shape_refused(&scene->shape, VOLLEY_BAD_ARGUMENT);
    expect_shape_refused(NULL, VOLLEY_BAD_ARGUMENT);
}

static void expect_batch_refused(const world *good, const bad_batch *bad) {
    arguments given = good->given;
    given.a = &bad->batch;
    expect_refusals(TAKES_A, &given, bad->status);
    given = good->given;
    given.b = &bad->batch;
    expect_refusals(TAKES_B, &given, bad->status);

    uint32_t row = 0;
    cr_assert_eq(volley_check(&bad->batch, &row), bad->status);
    cr_assert_eq(row, VOLLEY_NO_ROW);
    const volley_shape first = volley_row(&bad->batch, 0);
    expect_shape_refused(&first, VOLLEY_BAD_ARGUMENT);

    volley_index *index = index_of(&good->a);
    cr_assert_eq(volley_index_build(index, &bad->batch, NULL), bad->status);
    cr_assert_eq(count_pairs(index, 0, 1), 0, "a refused build left rows behind");
    volley_index_destroy(index);
}

Test(refusals, a_malformed_batch_gets_the_status_of_its_fault) {
    EACH_KIND(kind) {
        world *good = world_create(kind, kind, WITH_EVERYTHING, ROWS);
        bad_batch bad[MOST_BAD_BATCHES];
        const size_t count = list_bad_batches(&good->a, bad);
        for (size_t i = 0; i < count; i++) {
            expect_batch_refused(good, &bad[i]);
        }
        world_destroy(good);
    }
}

Test(refusals, a_row_that_is_not_there_is_a_shape_that_queries_refuse) {
    const volley_shape missing[] = {volley_row(NULL, 0), volley_row(&scene->a, ROWS),
                                    volley_row(&scene->a, SIZE_MAX)};
    for (size_t i = 0; i < sizeof missing / sizeof *missing; i++) {
        expect_shape_refused(&missing[i], VOLLEY_BAD_ARGUMENT);
    }
}

Test(refusals, a_listed_row_outside_its_batch_is_a_bad_row) {
    scene->b.count = ROWS - 10;
    scene->given.pair_count = ROWS - 10;
    const volley_pair outside[] = {
        {ROWS, 0}, {0, ROWS - 10}, {VOLLEY_NO_ROW, 0}, {0, VOLLEY_NO_ROW}, {1U << 31, 1U << 31}};
    for (size_t place = 0; place < scene->given.pair_count; place++) {
        const volley_pair before = scene->pairs[place];
        for (size_t i = 0; i < sizeof outside / sizeof *outside; i++) {
            scene->pairs[place] = outside[i];
            expect_refusals(TAKES_PAIRS, &scene->given, VOLLEY_BAD_ROW);
        }
        scene->pairs[place] = before;
    }
    scene->given.b = NULL;
    scene->pairs[0] = (volley_pair){0, ROWS};
    expect_refusals(TAKES_PAIRS, &scene->given, VOLLEY_BAD_ROW);
}

Test(refusals, rowwise_counts_must_agree) {
    for (scene->b.count = ROWS - 1; scene->b.count > ROWS - 3; scene->b.count--) {
        expect_refusal(CALL_OVERLAP_ROWWISE, &scene->given, VOLLEY_BAD_ARGUMENT);
    }
    scene->a.count = 1;
    expect_refusal(CALL_OVERLAP_ROWWISE, &scene->given, VOLLEY_BAD_ARGUMENT);
}

Test(refusals, an_unknown_cast_option_is_a_bad_argument) {
    for (unsigned bit = 4; bit < 32; bit++) {
        scene->given.options = 1U << bit | bit % 2;
        expect_refusals(TAKES_OPTIONS, &scene->given, VOLLEY_BAD_ARGUMENT);
    }
}

Test(refusals, an_option_for_another_call_is_a_bad_argument) {
    scene->given.options = VOLLEY_SKIP_OWN_ROW;
    expect_refusal(CALL_CAST, &scene->given, VOLLEY_BAD_ARGUMENT);
    expect_refusal(CALL_INDEX_CAST, &scene->given, VOLLEY_BAD_ARGUMENT);
    for (unsigned option = VOLLEY_SKIP_RECEDING; option <= VOLLEY_SKIP_INSIDE; option++) {
        scene->given.options = option;
        expect_refusal(CALL_INDEX_OVERLAP_MANY, &scene->given, VOLLEY_BAD_ARGUMENT);
        expect_refusal(CALL_INDEX_NEAREST_MANY, &scene->given, VOLLEY_BAD_ARGUMENT);
    }
}

Test(refusals, a_flag_for_another_call_is_refused) {
    const unsigned flags[] = {VOLLEY_SKIP_RECEDING, VOLLEY_SKIP_INSIDE,   VOLLEY_SKIP_OWN_ROW,
                              VOLLEY_BARE_ROWS,     VOLLEY_WITH_MOTION,   VOLLEY_WITH_MARGIN,
                              VOLLEY_WITH_FILTER,   VOLLEY_WITH_MANIFOLDS};
    enum { FIRST_OF_STORE = 4, OF_TRACKER = 7 };
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        volley_store *store = volley_store_create(VOLLEY_CIRCLE, flags[i], NULL);
        volley_tracker *tracker = volley_tracker_create(flags[i], NULL);
        cr_assert_eq(store != NULL, i >= FIRST_OF_STORE && i < OF_TRACKER, "flag %zu", i);
        cr_assert_eq(tracker != NULL, i == OF_TRACKER, "flag %zu", i);
        volley_store_destroy(store);
        volley_tracker_destroy(tracker);
        if (i >= FIRST_OF_STORE) {
            scene->given.options = flags[i];
            expect_refusals(TAKES_OPTIONS, &scene->given, VOLLEY_BAD_ARGUMENT);
        }
    }
}

Test(refusals, k_must_be_at_least_one_and_fit_in_memory) {
    volley_impact untouched = {.row = 7};
    const size_t bad[] = {0, SIZE_MAX / ROWS, SIZE_MAX};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        scene->given.k = bad[i];
        cr_assert_eq(invoke(CALL_INDEX_CAST_MANY, &scene->given, &untouched), VOLLEY_BAD_ARGUMENT);
        cr_assert_eq(invoke(CALL_INDEX_NEAREST_MANY, &scene->given, &untouched),
                     VOLLEY_BAD_ARGUMENT);
    }
    cr_assert_eq(untouched.row, 7);
}

Test(refusals, queries_are_numbered_as_rows_are) {
    scene->given.first = VOLLEY_MAX_ROWS - ROWS;
    answer last = ask(CALL_INDEX_OVERLAP_MANY, &scene->given);
    cr_assert(last.status == VOLLEY_OK && ((volley_pair *)last.items)->a >= scene->given.first);
    forget(&last);
    scene->given.first++;
    expect_refusals(TAKES_FIRST, &scene->given, VOLLEY_TOO_MANY);
    scene->given.first = SIZE_MAX;
    expect_refusals(TAKES_FIRST, &scene->given, VOLLEY_TOO_MANY);
}

Test(refusals, a_greatest_distance_must_be_a_number_and_not_negative) {
    scene->given.max_distance = NAN;
    expect_refusals(TAKES_DISTANCE, &scene->given, VOLLEY_BAD_NUMBER);
    scene->given.max_distance = -0x1p-126F;
    expect_refusals(TAKES_DISTANCE, &scene->given, VOLLEY_BAD_SIZE);
    scene->given.max_distance = -INFINITY;
    expect_refusals(TAKES_DISTANCE, &scene->given, VOLLEY_BAD_SIZE);
}

Test(refusals, a_part_must_be_below_the_number_of_parts) {
    const size_t bad[][2] = {{0, 0}, {1, 1}, {8, 8}, {9, 8}, {SIZE_MAX, SIZE_MAX}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        scene->given.part = bad[i][0];
        scene->given.parts = bad[i][1];
        expect_refusals(TAKES_PART, &scene->given, VOLLEY_BAD_ARGUMENT);
    }
}

Test(refusals, a_build_needs_an_index_a_batch_and_workers_that_run) {
    const volley_workers idle = {NULL, NULL};
    cr_assert_eq(volley_index_build(NULL, &scene->a, NULL), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_index_build(scene->index_a, NULL, NULL), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_index_build(scene->index_b, &scene->b, &idle), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(count_pairs(scene->index_a, 0, 1) + count_pairs(scene->index_b, 0, 1), 0);
    volley_index_destroy(NULL);
}

Test(refusals, rotations_of_many_angles_need_their_arrays) {
    volley_status (*const calls[])(size_t, const float *, float *, float *) = {volley_degrees_many,
                                                                               volley_radians_many};
    for (size_t i = 0; i < 2; i++) {
        const float angle = 1;
        float cosine = 7;
        float sine = 7;
        cr_assert_eq(calls[i](1, NULL, &cosine, &sine), VOLLEY_BAD_ARGUMENT);
        cr_assert_eq(calls[i](1, &angle, NULL, &sine), VOLLEY_BAD_ARGUMENT);
        cr_assert_eq(calls[i](1, &angle, &cosine, NULL), VOLLEY_BAD_ARGUMENT);
        cr_assert_eq(calls[i]((size_t)VOLLEY_MAX_ROWS + 1, &angle, &cosine, &sine),
                     VOLLEY_TOO_MANY);
        cr_assert_eq(calls[i](0, NULL, NULL, NULL), VOLLEY_OK);
        cr_assert(cosine == 7 && sine == 7);
    }
}

Test(refusals, every_status_has_a_text_of_its_own) {
    const int unknown = VOLLEY_BAD_GEOMETRY + 1;
    for (int status = VOLLEY_OK; status <= unknown; status++) {
        const char *text = volley_status_text((volley_status)status);
        cr_assert(text != NULL && text[0] != '\0');
        for (int earlier = VOLLEY_OK; earlier < status; earlier++) {
            cr_assert_str_neq(text, volley_status_text((volley_status)earlier));
        }
    }
    cr_assert_not_null(volley_status_text((volley_status)-1));
}
