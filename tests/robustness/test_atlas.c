/* An atlas's numbers and limits. A call that is refused, or finds no memory, changes nothing. */
#include "each.h"
#include "faults.h"
#include "ledger.h"
#include "world.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { UNTOUCHED = 777 };

static const float square[] = {0, 0, 1, 0, 1, 1, 0, 1};
static volley_atlas *atlas;

static void open_atlas(void) {
    atlas = volley_atlas_create(NULL);
    add_samples(atlas);
}
static void close_atlas(void) { volley_atlas_destroy(atlas); }

TestSuite(atlas, .init = open_atlas, .fini = close_atlas);

static uint32_t add_disc(float x, float radius) {
    const volley_shape disc = volley_circle(x, 0, radius);
    uint32_t number = 0;
    cr_assert_eq(volley_atlas_add(atlas, &disc, &number), VOLLEY_OK);
    return number;
}

/* Every backend must find the row exactly if it is valid. */
static void expect_row(uint32_t geometry, float cos, float sin, volley_status status) {
    const volley_shape row = volley_instance(atlas, geometry, 0, 0, (volley_rotation){cos, sin});
    const volley_shape everything = volley_aabb(0, 0x1p29F, 0x1p30F, 0x1p30F);
    const volley_batch batch = volley_one(&row);
    cr_assert_eq(volley_check(&batch, NULL), status, "geometry %u at (%a, %a)", geometry, cos, sin);
    EACH_BACKEND {
        volley_index *index = index_of(&batch);
        volley_neighbor nearest;
        uint32_t first = 7;
        cr_assert_eq(volley_overlap_first(&everything, &batch, &first), VOLLEY_OK);
        cr_assert_eq(volley_index_nearest(index, &everything, INFINITY, &nearest), VOLLEY_OK);
        cr_assert(first == (status == VOLLEY_OK ? 0 : VOLLEY_NO_ROW) && nearest.row == first,
                  "geometry %u at (%a, %a) on %s", geometry, cos, sin, volley_backend());
        cr_assert_eq(volley_test(&row, &everything), status == VOLLEY_OK);
        volley_index_destroy(index);
    }
}

Test(atlas, an_instance_may_be_scaled_by_1024_either_way) {
    for (uint32_t geometry = 1; geometry <= SAMPLE_COUNT; geometry++) {
        expect_row(geometry, 0x1p10F, 0, VOLLEY_OK);
        expect_row(geometry, 0x1p-10F, 0, VOLLEY_OK);
        expect_row(geometry, 0x1.00001p10F, 0, VOLLEY_BAD_ROTATION);
        expect_row(geometry, 800, -800, VOLLEY_BAD_ROTATION);
        expect_row(geometry, 0, -0x1.ffffp-11F, VOLLEY_BAD_ROTATION);
        expect_row(geometry, 0, 0, VOLLEY_BAD_ROTATION);
    }
}

Test(atlas, an_instance_may_reach_as_far_as_a_number_may) {
    const float far = 0x1p21F;
    const volley_rotation upright = {1, 0};
    const volley_shape shapes[] = {
        volley_circle(far / 2, 0, far / 2),           volley_aabb(0, far / 2, 0, far / 2),
        volley_obb(-far / 2, 0, far / 2, 0, upright), volley_capsule(0, 0, far - 8, 0, 8),
        volley_ellipse(0, 0, far / 2, far, upright),  volley_taper(8, 0, 8 - far, 0, 64, 8)};
    uint32_t last = 0;
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        cr_assert_eq(volley_atlas_add(atlas, &shapes[i], &last), VOLLEY_OK);
    }
    cr_assert_eq(volley_atlas_add_hull(atlas, 3, (float[]){0, 0, 9, 0, 0, far - 8}, 8, &last),
                 VOLLEY_OK);
    cr_assert_eq(volley_atlas_add_chain(atlas, 2, (float[]){far, 0, 0, 0}, false, &last),
                 VOLLEY_OK);
    for (uint32_t geometry = SAMPLE_COUNT + 1; geometry <= last; geometry++) {
        expect_row(geometry, 512, 0, VOLLEY_OK);
        expect_row(geometry, 512.001F, 0, VOLLEY_BAD_NUMBER);
        expect_row(geometry, 363, 363, VOLLEY_BAD_NUMBER);
    }
}

Test(atlas, a_removed_geometry_is_gone_and_the_others_stay) {
    for (uint32_t removed = 1; removed <= SAMPLE_COUNT; removed++) {
        float corners[2 * VOLLEY_MAX_CORNERS];
        cr_assert_eq(volley_atlas_remove(atlas, removed), VOLLEY_OK);
        cr_assert_eq(volley_atlas_remove(atlas, removed), VOLLEY_BAD_GEOMETRY);
        cr_assert_eq(volley_atlas_corners(atlas, removed, corners), 0);
        for (uint32_t geometry = 0; geometry <= SAMPLE_COUNT + 1; geometry++) {
            const bool held = geometry > removed && geometry <= SAMPLE_COUNT;
            expect_row(geometry, 1, 0, held ? VOLLEY_OK : VOLLEY_BAD_GEOMETRY);
        }
    }
}

Test(atlas, gives_out_the_lowest_free_number) {
    enum { NUMBERS = 300 };
    bool held[NUMBERS + 2] = {false};
    memset(held + 1, true, SAMPLE_COUNT);
    dice random = {1};
    for (size_t step = 0; step < 20000; step++) {
        const uint32_t number = (uint32_t)below(&random, NUMBERS);
        uint32_t lowest = 1;
        while (held[lowest]) {
            lowest++;
        }
        if (lowest < NUMBERS && below(&random, 8) < (step / 1000 % 2 == 0 ? 6U : 1U)) {
            cr_assert_eq(add_disc(0, 1), lowest);
            held[lowest] = true;
        } else {
            cr_assert_eq(volley_atlas_remove(atlas, number),
                         held[number] ? VOLLEY_OK : VOLLEY_BAD_GEOMETRY);
            held[number] = false;
        }
    }
}

static world *world_on_own_atlas(void) {
    world *scene = world_create(VOLLEY_INSTANCE, VOLLEY_INSTANCE, WITH_EVERYTHING, 100);
    scene->a.atlas = scene->b.atlas = scene->shape.atlas = atlas;
    build_indexes(scene);
    return scene;
}

Test(atlas, growing_leaves_an_index_good) {
    world *scene = world_on_own_atlas();
    EACH_CALL(which) {
        answer before = ask(which, &scene->given);
        for (size_t i = 0; i < 500; i++) {
            add_disc(1e6F, 1e6F);
        }
        answer after = ask(which, &scene->given);
        cr_assert(same_answer(&before, &after), "%s", signatures[which].name);
        forget(&before);
        forget(&after);
    }
    world_destroy(scene);
}

/* Gives rows another geometry, and returns how many. */
static size_t replace_in_rows(const world *scene, uint32_t from, uint32_t to) {
    size_t count = 0;
    const volley_store *stores[] = {scene->store_a, scene->store_b};
    for (size_t side = 0; side < 2; side++) {
        for (uint32_t *own = stores[side]->geometry;
             own < stores[side]->geometry + stores[side]->count; own++) {
            count += *own == from;
            *own = *own == from ? to : *own;
        }
    }
    return count;
}

static void expect_same_answers(const world *scene, const world *model, unsigned takes) {
    EACH_BACKEND {
        EACH_CALL(which) {
            if (signatures[which].takes & takes && which != CALL_INDEX_PAIRS_PART) {
                answer found = ask_in_order(which, &scene->given);
                answer expected = ask_in_order(which, &model->given);
                cr_assert(found.status == VOLLEY_OK && same_answer(&found, &expected), "%s on %s",
                          signatures[which].name, volley_backend());
                forget(&found);
                forget(&expected);
            }
        }
    }
}

/* The model is rebuilt each time, with no geometry for those rows. */
Test(atlas, an_indexed_row_whose_geometry_was_removed_hits_nothing_even_if_the_number_returns) {
    world *scene = world_on_own_atlas(), *model = world_on_own_atlas();
    scene->shape = model->shape = volley_circle(20, 20, 12);
    scene->given.capacity = model->given.capacity = (size_t)100 * 100;
    /* The queries have an atlas of their own, which stays whole. */
    volley_batch queries = scene->b;
    queries.atlas = sample_atlas();
    scene->given.b = model->given.b = &queries;
    for (uint32_t geometry = 1; geometry <= SAMPLE_COUNT; geometry++) {
        cr_assert_eq(volley_atlas_remove(atlas, geometry), VOLLEY_OK);
        cr_assert_gt(replace_in_rows(model, geometry, 0), 0);
        build_indexes(model);
        expect_same_answers(scene, model, TAKES_INDEX);
        cr_assert_eq(add_disc(0, geometry % 2 ? 1 : 0x1p20F), geometry);
        expect_same_answers(scene, model, TAKES_INDEX);
    }
    cr_assert_eq(count_pairs(scene->index_a, 0, 1), 0);
    build_indexes(scene);
    cr_assert_gt(count_pairs(scene->index_a, 0, 1), 0);
    world_destroy(scene);
    world_destroy(model);
}

Test(atlas, an_edge_between_repeats_is_valid_and_answers_every_call_as_no_geometry_does) {
    uint32_t edges[2];
    float corners[2 * VOLLEY_MAX_CORNERS];
    cr_assert_eq(volley_atlas_add_chain(atlas, 3, (float[]){0, 0, 0, 0, 1, 0}, false, edges),
                 VOLLEY_OK);
    cr_assert_eq(volley_atlas_corners(atlas, edges[0], corners), 0);
    world *scene = world_on_own_atlas(), *model = world_on_own_atlas();
    scene->shape = model->shape = volley_circle(20, 20, 12);
    scene->given.capacity = model->given.capacity = (size_t)100 * 100;
    for (uint32_t geometry = 1; geometry <= SAMPLE_COUNT; geometry++) {
        replace_in_rows(scene, geometry, edges[0]);
        replace_in_rows(model, geometry, 0);
        build_indexes(scene);
        build_indexes(model);
        cr_assert_eq(volley_check(&scene->a, NULL), VOLLEY_OK);
        expect_same_answers(scene, model, ~0U);
    }
    cr_assert_eq(volley_atlas_remove(atlas, edges[0]), VOLLEY_OK);
    world_destroy(scene);
    world_destroy(model);
}

static void expect_outline_refused(volley_atlas *to, size_t count, const float *points,
                                   float radius, volley_status status) {
    uint32_t numbers[] = {UNTOUCHED, UNTOUCHED, UNTOUCHED, UNTOUCHED};
    cr_assert_eq(volley_atlas_add_polygon(to, count, points, radius, numbers), status);
    cr_assert_eq(volley_atlas_add_hull(to, count, points, radius, numbers), status);
    if (radius == 0) {
        cr_assert_eq(volley_atlas_add_chain(to, count, points, true, numbers), status);
    }
    cr_assert_eq(numbers[0], UNTOUCHED);
}

Test(atlas, bad_points_get_the_status_of_their_fault) {
    expect_outline_refused(NULL, 4, square, 0, VOLLEY_BAD_ARGUMENT);
    expect_outline_refused(atlas, 4, NULL, 0, VOLLEY_BAD_ARGUMENT);
    expect_outline_refused(atlas, 0, square, 0, VOLLEY_BAD_GEOMETRY);
    expect_outline_refused(atlas, SIZE_MAX, square, 0, VOLLEY_TOO_MANY);
    expect_outline_refused(atlas, 4, square, -1, VOLLEY_BAD_SIZE);
    const float numbers[] = {NAN, INFINITY, -INFINITY, 0x1.000002p30F};
    for (size_t i = 0; i < 8 * sizeof numbers / sizeof *numbers; i++) {
        float points[8];
        memcpy(points, square, sizeof points);
        points[i % 8] = numbers[i / 8];
        expect_outline_refused(atlas, 4, points, 0, VOLLEY_BAD_NUMBER);
        expect_outline_refused(atlas, 4, square, numbers[i / 8], VOLLEY_BAD_NUMBER);
    }
    uint32_t edges[4] = {UNTOUCHED};
    const float one_point[] = {0, 3, 0, 3, -0.0F, 3, 0, 3};
    cr_assert_eq(volley_atlas_add_chain(atlas, 1, square, false, edges), VOLLEY_BAD_GEOMETRY);
    cr_assert_eq(volley_atlas_add_chain(atlas, 4, one_point, false, edges), VOLLEY_BAD_GEOMETRY);
    cr_assert_eq(volley_atlas_add_chain(atlas, 4, one_point, true, edges), VOLLEY_BAD_GEOMETRY);
    cr_assert_eq(volley_atlas_add_chain(atlas, 4, square, true, NULL), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_add_hull(atlas, 4, square, 0, NULL), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_add_polygon(atlas, 4, square, 0, NULL), VOLLEY_BAD_ARGUMENT);
    cr_assert(edges[0] == UNTOUCHED && add_disc(0, 1) == SAMPLE_COUNT + 1);
}

Test(atlas, a_bad_shape_gets_the_status_of_its_fault_but_row_fields_are_ignored) {
    uint32_t next = SAMPLE_COUNT + 1;
    EACH_KIND(kind) {
        fault faults[MOST_FAULTS];
        const size_t count = list_faults(kind, faults);
        for (size_t i = 0; i < count; i++) {
            volley_shape shape = as_kind(volley_obb(1, 2, 3, 4, volley_degrees(30)), kind);
            set_field_bits(&shape, faults[i].where, faults[i].bits);
            const volley_status expected = kind == VOLLEY_INSTANCE        ? VOLLEY_BAD_ARGUMENT
                                           : is_optional(faults[i].where) ? VOLLEY_OK
                                                                          : faults[i].status;
            uint32_t number = UNTOUCHED;
            cr_assert_eq(volley_atlas_add(atlas, &shape, &number), expected);
            cr_assert_eq(number, expected == VOLLEY_OK ? next++ : UNTOUCHED);
        }
    }
    const volley_shape disc = volley_circle(0, 0, 1);
    const volley_shape unknown = as_kind(disc, (volley_kind)0);
    cr_assert_eq(volley_atlas_add(NULL, &disc, &next), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_add(atlas, NULL, &next), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_add(atlas, &unknown, &next), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_add(atlas, &disc, NULL), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_remove(NULL, 1), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_atlas_remove(atlas, UINT32_MAX), VOLLEY_BAD_GEOMETRY);
    volley_atlas_destroy(NULL);
}

enum { STEPS = 40, CHAIN_POINTS = 50, CLOUD_POINTS = 300, MOST_ADDED = STEPS * CHAIN_POINTS };

static volley_status add_step(volley_atlas *to, size_t step, uint32_t *numbers) {
    float points[2 * CLOUD_POINTS] = {0};
    const volley_shape ellipse = volley_ellipse(0, 0, 1, 2, volley_degrees(0));
    make_ring(step % 4 == 3 ? CHAIN_POINTS : 3 + step, points);
    switch (step % 4) {
    case 0:
        return volley_atlas_add(to, &ellipse, numbers);
    case 1:
        return volley_atlas_add_polygon(to, 3 + step, points, 0, numbers);
    case 2:
        return volley_atlas_add_hull(to, CLOUD_POINTS, points, 0, numbers);
    default:
        return volley_atlas_add_chain(to, CHAIN_POINTS, points, true, numbers);
    }
}

/* Tries again after the one allocation that fails. It must end up the same as atlas. */
static void fill_despite_failure(ledger *book) {
    const volley_allocator allocator = ledger_allocator(book);
    volley_atlas *own = volley_atlas_create(&allocator);
    size_t failures = own == NULL;
    own = own != NULL ? own : volley_atlas_create(&allocator);
    for (size_t step = 0; step < STEPS;) {
        uint32_t numbers[CHAIN_POINTS] = {UNTOUCHED};
        const volley_status status = add_step(own, step, numbers);
        cr_assert(status == VOLLEY_OK || (status == VOLLEY_NO_MEMORY && numbers[0] == UNTOUCHED));
        failures += status != VOLLEY_OK;
        step += status == VOLLEY_OK;
    }
    cr_assert_eq(failures, book->fail_at != 0);
    for (uint32_t number = 0; number < MOST_ADDED; number++) {
        float found[2 * VOLLEY_MAX_CORNERS];
        float expected[2 * VOLLEY_MAX_CORNERS];
        const size_t count = volley_atlas_corners(atlas, number, expected);
        cr_assert(volley_atlas_corners(own, number, found) == count &&
                  memcmp(found, expected, 2 * count * sizeof *found) == 0);
    }
    const size_t held = book->held;
    cr_assert(volley_atlas_remove(own, 2) == VOLLEY_OK && book->held < held, "a polygon's memory");
    volley_atlas_destroy(own);
    cr_assert_eq(book->held, 0, "leaked when request %zu failed", book->fail_at);
}

Test(atlas, loses_nothing_whichever_allocation_fails) {
    volley_atlas_destroy(atlas);
    atlas = volley_atlas_create(NULL);
    for (size_t step = 0; step < STEPS; step++) {
        uint32_t numbers[CHAIN_POINTS];
        cr_assert_eq(add_step(atlas, step, numbers), VOLLEY_OK);
    }
    ledger smooth = {0};
    fill_despite_failure(&smooth);
    cr_assert_gt(smooth.requests, STEPS / 2);
    for (size_t request = 1; request <= smooth.requests; request++) {
        fill_despite_failure(&(ledger){.fail_at = request});
    }
}

/* A ring hidden among points inside it; then a million points on the ring's own circle. */
Test(atlas, finds_the_hull_of_a_million_points) {
    enum { POINTS = 1000000, APART = POINTS / VOLLEY_MAX_CORNERS };
    float ring[2 * VOLLEY_MAX_CORNERS];
    float kept[2 * VOLLEY_MAX_CORNERS];
    float *points = malloc(sizeof *points * 2 * POINTS);
    dice random = {1};
    make_ring(VOLLEY_MAX_CORNERS, ring);
    for (size_t i = 0; i < (size_t)2 * POINTS; i++) {
        points[i] = 1.4F * chance(&random) - 0.7F;
    }
    for (size_t i = 0; i < VOLLEY_MAX_CORNERS; i++) {
        memcpy(points + 2 * (i * 27 % VOLLEY_MAX_CORNERS * APART), ring + 2 * i, 2 * sizeof *ring);
    }
    uint32_t number = 0;
    cr_assert_eq(volley_atlas_add_hull(atlas, POINTS, points, 0, &number), VOLLEY_OK);
    cr_assert_eq(volley_atlas_corners(atlas, number, kept), VOLLEY_MAX_CORNERS);
    size_t start = 0;
    while (start < VOLLEY_MAX_CORNERS && kept[2 * start] != 1) {
        start++;
    }
    for (size_t i = 0; i < sizeof ring / sizeof *ring; i++) {
        cr_assert_eq(kept[(2 * start + i) % (sizeof kept / sizeof *kept)], ring[i]);
    }
    make_ring(POINTS, points);
    cr_assert_eq(volley_atlas_add_hull(atlas, POINTS, points, 0, &number), VOLLEY_TOO_MANY);
    free(points);
}
