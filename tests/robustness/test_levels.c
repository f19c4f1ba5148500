/* Solids, transforms, measures and the mover: what they refuse, and what a refusal leaves. */
#include "each.h"
#include "ledger.h"
#include "world.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const float triangle[] = {0, 0, 4, 0, 0, 3}, mirror[] = {-1, 0, 0, 1, 0, 0};
static const size_t three = 3;
static ledger book;
static volley_atlas *atlas;
static const uint32_t *parts;
static size_t count;

static void open_level(void) {
    const volley_allocator allocator = ledger_allocator(&book);
    atlas = volley_atlas_create(&allocator);
    cr_assert_eq(volley_atlas_add_solid(atlas, 1, &three, triangle, 0, &parts, &count), VOLLEY_OK);
}

static void close_level(void) {
    volley_atlas_destroy(atlas);
    cr_assert_eq(book.held, 0);
}

TestSuite(levels, .init = open_level, .fini = close_level);

/* It still holds the triangle's four parts and their list, and nothing else. */
static void expect_unchanged(const uint32_t *listed, size_t held) {
    const volley_shape point = volley_circle(0, 0, 0);
    uint32_t next = 0;
    cr_assert(listed[0] == 1 && listed[3] == 4 && book.held == held);
    cr_assert(volley_atlas_add(atlas, &point, &next) == VOLLEY_OK && next == 5);
    cr_assert_eq(volley_atlas_remove(atlas, next), VOLLEY_OK);
}

static void expect_refused(size_t rings, const size_t *counts, const float *points,
                           unsigned options, volley_status status) {
    const uint32_t *const listed = parts;
    const size_t held = book.held;
    count = 7;
    cr_assert_eq(volley_atlas_add_solid(atlas, rings, counts, points, options, &parts, &count),
                 status);
    cr_assert(count == 0 && parts == listed);
    expect_unchanged(listed, held);
}

Test(levels, a_bad_solid_is_refused_with_its_cause) {
    const float twice[] = {0, 0, 4, 0, 0, 3, 0, 3, 4, 0, 0, 0};
    expect_refused(1, NULL, triangle, 0, VOLLEY_BAD_ARGUMENT);
    expect_refused(1, &three, NULL, 0, VOLLEY_BAD_ARGUMENT);
    expect_refused(1, &three, triangle, VOLLEY_WITH_MOTION, VOLLEY_BAD_ARGUMENT);
    expect_refused(1, &three, (float[]){0, 0, NAN, 0, 0, 1}, 0, VOLLEY_BAD_NUMBER);
    expect_refused(0, NULL, NULL, 0, VOLLEY_BAD_GEOMETRY);
    expect_refused(3, (size_t[]){2, 0, 1}, triangle, VOLLEY_MERGE_RINGS, VOLLEY_BAD_GEOMETRY);
    expect_refused(1, &three, (float[]){0, 0, 1, 1, 3, 3}, 0, VOLLEY_BAD_GEOMETRY);
    expect_refused(2, (size_t[]){3, 3}, twice, 0, VOLLEY_BAD_GEOMETRY);
    expect_refused(2, (size_t[]){3, VOLLEY_MAX_SOLID_POINTS - 2}, triangle, 0, VOLLEY_TOO_MANY);
    expect_refused(2, (size_t[]){3, SIZE_MAX}, triangle, 0, VOLLEY_TOO_MANY);
    cr_assert_eq(volley_atlas_add_solid(NULL, 1, &three, triangle, 0, &parts, &count),
                 VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_add_solid(atlas, 1, &three, triangle, 0, NULL, &count),
                 VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_add_solid(atlas, 1, &three, triangle, 0, &parts, NULL),
                 VOLLEY_BAD_ARGUMENT);
}

/* Repeats of one point use up all but a few of the limit, which the crossings of a star then pass.
 */
Test(levels, crossings_count_toward_the_limit) {
    enum { TIPS = 101, CROSSINGS = TIPS * 49 };
    float *points = calloc(VOLLEY_MAX_SOLID_POINTS, sizeof(float[2]));
    for (size_t i = 0; i < TIPS; i++) {
        const volley_rotation tip = volley_degrees(360.0F * (float)(i * 50 % TIPS) / TIPS);
        points[2 * i] = 1000 * tip.cos;
        points[2 * i + 1] = 1000 * tip.sin;
    }
    size_t counts[] = {TIPS, VOLLEY_MAX_SOLID_POINTS - TIPS - CROSSINGS + 1};
    expect_refused(2, counts, points, 0, VOLLEY_TOO_MANY);
    counts[1]--;
    cr_assert_eq(volley_atlas_add_solid(atlas, 2, counts, points, 0, &parts, &count), VOLLEY_OK);
    free(points);
}

Test(levels, a_failed_allocation_leaves_the_atlas_as_it_was) {
    const float rings[] = {0, 9, 5, -7, -8, 3, 8, 3, -5, -7, -1, -1, -1, 8, 9, 8, 9, -1};
    const unsigned options[] = {0, VOLLEY_MERGE_RINGS, VOLLEY_PIECES_ONLY};
    for (size_t i = 0; i < 3; i++) {
        const uint32_t *const listed = parts;
        const size_t held = book.held;
        size_t failures = 0;
        for (;; failures++) {
            book.fail_at = book.requests + failures + 1;
            const volley_status status = volley_atlas_add_solid(atlas, 2, (size_t[]){5, 4}, rings,
                                                                options[i], &parts, &count);
            book.fail_at = 0;
            if (status == VOLLEY_OK) {
                break;
            }
            cr_assert_eq(status, VOLLEY_NO_MEMORY);
            expect_unchanged(listed, held);
        }
        cr_assert_gt(failures, 20);
        close_level();
        open_level();
    }
    uint32_t copy = 7;
    const size_t held = book.held;
    book.fail_at = book.requests + 1;
    cr_assert(volley_atlas_add_transformed(atlas, 4, mirror, &copy) == VOLLEY_NO_MEMORY &&
              copy == 7);
    expect_unchanged(parts, held);
}

/* All of a fan's sides meet in one point, and nested strips share one line. Either could be
 * quadratic, and would then take hours. */
Test(levels, many_sides_through_a_point_or_along_a_line_are_taken) {
    enum { MANY = 30000 };
    size_t *counts = malloc(MANY * sizeof *counts);
    float *points = calloc(MANY, sizeof(float[6]));
    for (size_t i = 0; i < MANY; i++) {
        counts[i] = 3;
        memcpy(points + 6 * i + 2, (float[]){MANY, (float)(2 * i), MANY, (float)(2 * i + 1)},
               sizeof(float[4]));
    }
    cr_assert_eq(volley_atlas_add_solid(atlas, MANY, counts, points, 0, &parts, &count), VOLLEY_OK);
    cr_assert_eq(count, 4 * (size_t)MANY);
    for (size_t i = 0; i < MANY; i++) {
        memcpy(points + 6 * i, (float[]){-(float)i - 1, 0, (float)i + 1, 0, 0, (float)i + 1},
               sizeof(float[6]));
    }
    cr_assert_eq(
        volley_atlas_add_solid(atlas, MANY, counts, points, VOLLEY_MERGE_RINGS, &parts, &count),
        VOLLEY_OK);
    cr_assert_eq(count, 4);
    free(counts);
    free(points);
}

Test(levels, a_bad_transform_is_refused_with_its_cause) {
    const volley_shape round[] = {volley_circle(9, 0, 1), volley_capsule(9, 0, 8, 0, 1)};
    const size_t held = book.held;
    uint32_t copy = 7;
    cr_assert_eq(volley_atlas_add_transformed(NULL, 1, mirror, &copy), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_add_transformed(atlas, 1, NULL, &copy), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_add_transformed(atlas, 1, mirror, NULL), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_add_transformed(atlas, 5, mirror, &copy), VOLLEY_BAD_GEOMETRY);
    cr_assert_eq(volley_atlas_add_transformed(atlas, 1, (float[]){1, 0, 0, 1, NAN, 0}, &copy),
                 VOLLEY_BAD_NUMBER);
    cr_assert_eq(
        volley_atlas_add_transformed(atlas, 1, (float[]){0.1F, 0.2F, 0.3F, 0.6F, 0, 0}, &copy),
        VOLLEY_BAD_GEOMETRY);
    expect_unchanged(parts, held);
    for (size_t i = 0; i < 2; i++) {
        cr_assert_eq(volley_atlas_add(atlas, &round[i], &(uint32_t){0}), VOLLEY_OK);
    }
    for (uint32_t geometry = 1; geometry <= 6; geometry++) {
        cr_assert_eq(volley_atlas_add_transformed(atlas, geometry,
                                                  (float[]){0x1p30F, 0, 0, 0x1p30F, 0, 0}, &copy),
                     VOLLEY_BAD_NUMBER);
    }
    cr_assert_eq(copy, 7);
}

Test(levels, measures_refuse_bad_arguments_and_keep_to_their_capacity) {
    const volley_shape disc = volley_circle(0, 0, 1);
    const volley_batch one = volley_one(&disc), none = volley_slice(&one, 0, 0);
    float points[6] = {9, 9, 9, 9, 9, 9};
    volley_box box;
    cr_assert(volley_bounds(NULL, &box) == VOLLEY_BAD_ARGUMENT &&
              volley_masses(&one, NULL) == VOLLEY_BAD_ARGUMENT);
    cr_assert(volley_bounds(&none, NULL) == VOLLEY_OK && volley_outline(NULL, 1, points, 3) == 0);
    const float tolerances[] = {0, -1, NAN, INFINITY};
    for (size_t i = 0; i < 4; i++) {
        cr_assert_eq(volley_outline(&disc, tolerances[i], points, 3), 0);
    }
    cr_assert(volley_outline(&disc, 0.01F, points, 2) > 20 && points[0] == 1 && points[4] == 9);
    cr_assert_lt(volley_outline(&disc, 1e-38F, NULL, 0), 10000);
}

Test(levels, the_mover_refuses_bad_rules) {
    const struct {
        volley_mover how;
        volley_status status;
    } cases[] = {{{.up_x = NAN}, VOLLEY_BAD_NUMBER},
                 {{.up_y = INFINITY}, VOLLEY_BAD_NUMBER},
                 {{.step = NAN}, VOLLEY_BAD_NUMBER},
                 {{.snap = 3e9F}, VOLLEY_BAD_NUMBER},
                 {{.step = -1}, VOLLEY_BAD_SIZE},
                 {{.snap = -1}, VOLLEY_BAD_SIZE},
                 {{.max_slope = 91}, VOLLEY_BAD_SIZE},
                 {{.bounce = 1.5F}, VOLLEY_BAD_SIZE},
                 {{.up_y = 1e-40F, .max_slope = 90}, VOLLEY_OK}};
    const volley_shape shot = volley_ray(0, 0, 1, 2);
    const volley_batch one = volley_one(&shot);
    volley_index *empty = volley_index_create(NULL);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        volley_moved moved = {.move_y = 7};
        cr_assert_eq(volley_index_move(empty, &one, 0, 0, &cases[i].how, &moved), cases[i].status,
                     "case %zu", i);
        cr_assert_eq(moved.move_y, cases[i].status == VOLLEY_OK ? 2 : 7);
    }
    volley_index_destroy(empty);
}

/* Two that walk at each other, in an index of themselves. */
Test(levels, movers_may_pass_over_their_own_rows_and_the_others_motion) {
    volley_shape both[] = {volley_circle(0, 0, 1), volley_circle(4, 0, 1)};
    both[0].move_x = 3;
    both[1].move_x = -1;
    const volley_batch batch = volley_shapes(2, both, 0), second = volley_slice(&batch, 1, 1);
    volley_index *index = index_of(&batch);
    volley_moved moved[2];
    cr_assert_eq(
        volley_index_move(index, &batch, 0, VOLLEY_SKIP_OWN_ROW | VOLLEY_BARE_ROWS, NULL, moved),
        VOLLEY_OK);
    cr_assert(fabsf(moved[0].move_x - 2) < 0.01F && moved[0].wall == 1 && moved[1].move_x == -1);
    cr_assert_eq(volley_index_move(index, &second, 1, VOLLEY_SKIP_OWN_ROW, NULL, moved), VOLLEY_OK);
    cr_assert(fabsf(moved[0].move_x - 1) < 0.01F && moved[0].wall == 0 && moved[0].next_x == 0);
    volley_index_destroy(index);
}

/* A tracker's index has room round its rows, holes, and an order that depends on its past. */
Test(levels, movers_go_the_same_way_in_a_trackers_index) {
    world *scene = world_create(VOLLEY_INSTANCE, VOLLEY_CAPSULE, VOLLEY_WITH_MOTION, 300);
    volley_tracker *tracker = volley_tracker_create(0, NULL);
    for (uint32_t step = 0; step < 6; step++) {
        cr_assert_eq(volley_store_remove(scene->store_a, 17 * step), VOLLEY_OK);
        for (size_t row = step; row < scene->store_a->count; row += 5) {
            scene->store_a->x[row] += 0.3F;
            scene->store_b->y[row] = scene->store_b->end_y[row] += 1;
        }
        scene->a = volley_store_batch(scene->store_a);
        build_indexes(scene);
        cr_assert_eq(volley_tracker_update(tracker, &scene->a, NULL), VOLLEY_OK);
        arguments tracked = scene->given;
        tracked.index_a = tracker->index;
        answer expected = ask(CALL_INDEX_MOVE, &scene->given),
               result = ask(CALL_INDEX_MOVE, &tracked);
        cr_assert(result.status == VOLLEY_OK && same_answer(&result, &expected), "step %u", step);
        forget(&expected);
        forget(&result);
    }
    volley_tracker_destroy(tracker);
    world_destroy(scene);
}
