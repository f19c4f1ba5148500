/* Whatever came before, a tracker gives what the stateless calls give. */
#include "../robustness/world.h"
#include "audit.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#define EACH_STORY_KIND(kind)                                                                      \
    for (volley_kind kind = VOLLEY_CIRCLE; (int)(kind) <= STORY_KINDS; (kind)++)

/* Without manifolds, and with them. The last is told which rows changed, and may lack an index. */
enum { TRACKERS = 3 };

typedef struct followed {
    story world;
    uint64_t seed;
    size_t step;
    volley_tracker *trackers[TRACKERS];
    auditor auditors[TRACKERS];
} followed;

static followed follow(volley_kind kind, unsigned with, size_t count, uint64_t seed) {
    const unsigned without_index = seed % 3 == 0 ? VOLLEY_WITHOUT_INDEX : 0;
    const followed own = {
        .world = begin_story(kind, with, count, seed),
        .seed = seed,
        .trackers = {volley_tracker_create(0, NULL),
                     volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL),
                     volley_tracker_create(VOLLEY_WITH_MANIFOLDS | without_index, NULL)}};
    cr_assert(own.trackers[1]->index != NULL &&
              (own.trackers[2]->index == NULL) == (without_index != 0));
    cr_assert(own.trackers[0]->manifolds == NULL && own.trackers[1]->manifolds != NULL);
    return own;
}

static volley_status update(volley_tracker *tracker, const volley_batch *batch,
                            const volley_rows *changed) {
    return changed != NULL
               ? volley_tracker_update_listed(tracker, batch, changed->items, changed->count)
               : volley_tracker_update(tracker, batch, NULL);
}

static void take_steps(followed *own, size_t steps, pace how, event what) {
    for (size_t end = own->step + steps; own->step < end; own->step++) {
        move_rows(&own->world, how);
        befall(&own->world, what);
        const volley_batch batch = story_batch(&own->world);
        for (size_t i = 0; i < TRACKERS; i++) {
            cr_assert_eq(update(own->trackers[i], &batch, i == 2 ? &own->world.changed : NULL),
                         VOLLEY_OK);
            const char *const fault = audit(&own->auditors[i], own->trackers[i], &batch);
            cr_assert_null(fault, "%s: seed %llu, step %zu, kind %d, with %u, pace %d, event %d",
                           fault, (unsigned long long)own->seed, own->step, batch.kind,
                           own->world.with, how, what);
        }
    }
}

static void stop_following(followed *own) {
    for (size_t i = 0; i < TRACKERS; i++) {
        volley_tracker_destroy(own->trackers[i]);
        dismiss(&own->auditors[i]);
    }
    end_story(&own->world);
}

Test(tracker, follows_every_kind_at_every_pace) {
    uint64_t seed = 0;
    EACH_STORY_KIND(kind) {
        size_t changes = 0;
        for (pace how = AT_REST; how < PACES; how++) {
            for (unsigned with = 0; with <= WITH_EVERYTHING; with += WITH_EVERYTHING) {
                followed own = follow(kind, with, 300, seed++);
                take_steps(&own, how == AT_REST || how == RUSHING ? 4 : 30, how, NO_EVENT);
                cr_assert_gt(own.auditors[0].lasted, 20);
                changes += own.auditors[0].began + own.auditors[0].ended;
                stop_following(&own);
            }
        }
        cr_assert_gt(changes, 1000);
    }
}

Test(tracker, follows_every_event_among_few_and_many_moving_rows) {
    static const pace paces[] = {AT_REST, FEW_MOVE, HALF_DRIFT};
    uint64_t seed = 1000;
    for (event what = TELEPORTS; what < EVENTS; what++) {
        for (size_t i = 0; i < 3 * sizeof paces / sizeof *paces; i++) {
            const volley_kind kind =
                i < 3 ? VOLLEY_INSTANCE : (volley_kind)(1 + seed % VOLLEY_TAPER);
            followed own = follow(kind, WITH_EVERYTHING, 270, seed++);
            take_steps(&own, 3, paces[i % 3], NO_EVENT);
            take_steps(&own, 8, paces[i % 3], what);
            stop_following(&own);
        }
    }
}

Test(tracker, follows_any_run_of_events_at_any_count) {
    static const size_t counts[] = {1, 2, 15, 16, 17, 63, 64, 65, 128, 255, 257, 600};
    for (uint64_t seed = 2000; seed < 2000 + 84; seed++) {
        dice random = {seed};
        const unsigned with = flag_set(below(&random, FLAG_SETS));
        followed own = follow((volley_kind)(1 + seed % STORY_KINDS), with,
                              counts[seed % (sizeof counts / sizeof *counts)], seed);
        for (size_t spell = 0; spell < 5; spell++) {
            const pace how = (pace)below(&random, PACES);
            for (size_t step = below(&random, 16); step > 0; step--) {
                take_steps(&own, 1, how,
                           (event)below(&random, one_in(&random, 4) ? EVENTS : NEW_ATLAS));
            }
        }
        stop_following(&own);
    }
}

/* Holes, and a tail that is sorted again and again. */
Test(tracker, follows_a_few_rows_that_roam_among_many_for_long) {
    static const size_t counts[] = {40, 250, 4050};
    static const event events[] = {TELEPORTS, SWITCHES, ROW_REMOVED, ROWS_SWAP, NEW_FILTERS};
    for (size_t i = 0; i < 2 * sizeof counts / sizeof *counts; i++) {
        followed own = follow(i % 2 ? VOLLEY_INSTANCE : VOLLEY_CIRCLE, VOLLEY_WITH_FILTER,
                              counts[i / 2], 3000 + i);
        for (size_t step = 0; step < (i < 4 ? 300 : 40); step++) {
            for (size_t swaps = 0; swaps < counts[i / 2] / 60; swaps++) {
                befall(&own.world, ROWS_SWAP);
            }
            take_steps(&own, 1, FEW_MOVE, step % 16 == 0 ? events[step / 16 % 5] : TELEPORTS);
        }
        cr_assert_gt(own.auditors[2].began, 20);
        stop_following(&own);
    }
}

/* Their bounds all overlap, so the tracker keeps only those that hit as candidates. */
Test(tracker, follows_long_slanted_rows_as_they_meet_and_part) {
    enum { RODS = 200 };
    volley_shape rods[RODS];
    volley_tracker *const tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL);
    auditor books = {0};
    dice random = {1};
    for (size_t step = 0; step < 120; step++) {
        for (size_t row = 0; row < RODS; row++) {
            /* They start far apart, and a few at a time come into the bundle. */
            const float x = row > 8 * step ? 1000.0F * (float)row
                                           : (float)row + (float)between(&random, 0, 0.9);
            if (step == 0 || row / 8 == step || one_in(&random, step % 40 == 39 ? 1 : 50)) {
                rods[row] = volley_capsule(x, 0, x + 2 * RODS, 2 * RODS, 0.25F);
            }
        }
        const volley_batch batch = volley_shapes(RODS, rods, 0);
        cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_OK);
        cr_assert_null(audit(&books, tracker, &batch), "at step %zu", step);
    }
    cr_assert(books.began > 100 && books.ended > 100);
    volley_tracker_destroy(tracker);
    dismiss(&books);
}

static void expect_listed(volley_tracker *tracker, auditor *books, const volley_batch *batch,
                          const uint32_t *rows, size_t count) {
    cr_assert_eq(volley_tracker_update_listed(tracker, batch, rows, count), VOLLEY_OK);
    const char *const fault = audit(books, tracker, batch);
    cr_assert_null(fault, "%s", fault);
}

/* Rows go in an update that renews everything, and others take their places: invalid ones, and then
 * the very same. */
Test(tracker, forgets_the_bounds_of_rows_that_are_gone) {
    enum { ROWS = 600, GONE = 130, ROAMING = 20 };
    for (size_t come_back = 0; come_back < 2; come_back++) {
        volley_shape circles[ROWS];
        uint32_t roaming[ROAMING];
        dice random = {1};
        for (size_t row = 0; row < ROWS; row++) {
            circles[row] =
                volley_circle((float)between(&random, 0, 40), (float)between(&random, 0, 40), 1);
        }
        volley_batch batch = volley_shapes(ROWS, circles, 0);
        volley_tracker *const tracker = volley_tracker_create(0, NULL);
        auditor books = {0};
        expect_listed(tracker, &books, &batch, NULL, 0);
        batch.count -= GONE;
        expect_listed(tracker, &books, &batch, NULL, 0);
        for (size_t step = 0; step < 150; step++) {
            if (batch.count < ROWS) {
                circles[batch.count++].radius = come_back ? 1 : -1;
            }
            for (size_t i = 0; i < ROAMING; i++) {
                roaming[i] = (uint32_t)below(&random, ROWS - GONE);
                circles[roaming[i]].x = (float)between(&random, 0, 40);
            }
            expect_listed(tracker, &books, &batch, roaming, ROAMING);
        }
        volley_tracker_destroy(tracker);
        dismiss(&books);
    }
}

/* Every candidate hits, so their bounds go untested. */
Test(tracker, ends_the_pairs_of_a_row_that_turns_invalid_in_a_trembling_chain) {
    enum { ROWS = 100 };
    volley_shape circles[ROWS];
    uint32_t all[ROWS];
    volley_tracker *const tracker = volley_tracker_create(0, NULL);
    auditor books = {0};
    for (size_t step = 0; step < 4; step++) {
        for (uint32_t row = 0; row < ROWS; row++) {
            circles[row] = volley_circle(1.5F * (float)row, 0.001F * (float)step, 1);
            all[row] = row;
        }
        circles[50].margin = step < 3 ? 0.01F : -0.01F;
        const volley_batch batch = volley_shapes(ROWS, circles, 0);
        expect_listed(tracker, &books, &batch, all, ROWS);
    }
    cr_assert_eq(tracker->ended_count, 2);
    volley_tracker_destroy(tracker);
    dismiss(&books);
}

Test(tracker, gains_a_level_as_rows_are_added_one_by_one) {
    enum { FULL_ROOT = 16 * 16 * 16 };
    volley_store *const bodies = scatter(VOLLEY_CIRCLE, 0, FULL_ROOT + 3, 1);
    volley_tracker *const tracker = volley_tracker_create(0, NULL);
    auditor books = {0};
    volley_batch batch = volley_store_batch(bodies);
    for (batch.count = FULL_ROOT - 2; batch.count <= bodies->count; batch.count++) {
        expect_listed(tracker, &books, &batch, NULL, 0);
    }
    volley_tracker_destroy(tracker);
    volley_store_destroy(bodies);
    dismiss(&books);
}

Test(tracker, reads_every_row_when_a_column_of_kinds_appears) {
    const float places[] = {0, 1.8F};
    const float ones[] = {1, 1};
    const uint32_t kinds[] = {VOLLEY_AABB, VOLLEY_AABB};
    volley_batch batch = volley_circles(2, places, places, ones);
    volley_tracker *const tracker = volley_tracker_create(0, NULL);
    auditor books = {0};
    expect_listed(tracker, &books, &batch, NULL, 0);
    cr_assert_eq(tracker->count, 0);
    batch.kinds.data = kinds;
    batch.half_width.data = batch.half_height.data = ones;
    expect_listed(tracker, &books, &batch, NULL, 0);
    cr_assert_eq(tracker->count, 1);
    volley_tracker_destroy(tracker);
    dismiss(&books);
}

/* The row's x is infinite as it leaves its leaf. */
Test(tracker, a_row_that_turns_invalid_hides_no_other_from_the_index) {
    enum { ROWS = 40 };
    for (uint32_t spoilt = 0; spoilt < ROWS; spoilt++) {
        volley_shape circles[ROWS];
        for (size_t row = 0; row < ROWS; row++) {
            circles[row] = volley_circle((float)row, (float)(row * row % 7), 0.25F);
        }
        const volley_batch batch = volley_shapes(ROWS, circles, 0);
        volley_tracker *const tracker = volley_tracker_create(0, NULL);
        cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_OK);
        circles[spoilt].x = INFINITY;
        cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_OK);
        volley_neighbor nearest[ROWS];
        cr_assert_eq(volley_index_nearest_many(tracker->index, &batch, 0, 0, 1, INFINITY, nearest),
                     VOLLEY_OK);
        for (uint32_t row = 0; row < ROWS; row++) {
            cr_assert_eq(nearest[row].row, row == spoilt ? VOLLEY_NO_ROW : row);
        }
        volley_tracker_destroy(tracker);
    }
}

/* Their bounds overlap all the while. */
Test(tracker, finds_a_pair_that_has_missed_for_hundreds_of_steps) {
    float x[] = {0, 1025};
    float y[] = {0, 1025};
    const float radius[] = {0, 1024};
    const volley_batch batch = volley_circles(2, x, y, radius);
    volley_tracker *const tracker = volley_tracker_create(0, NULL);
    auditor books = {0};
    for (size_t step = 0; step < 700; step++) {
        x[1] = y[1] = 1025 - (float)step / 2;
        cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_OK);
        cr_assert_null(audit(&books, tracker, &batch), "at step %zu", step);
    }
    cr_assert_eq(tracker->count, 1);
    volley_tracker_destroy(tracker);
    dismiss(&books);
}

Test(tracker, follows_rows_at_the_limit_of_numbers) {
    volley_shape shapes[] = {volley_circle(0x1p30F, 0x1p30F, 0x1p30F),
                             volley_circle(-0x1p30F, 0x1p30F, 0x1p29F)};
    shapes[0].margin = shapes[0].move_x = shapes[1].move_y = 0x1p30F;
    const volley_batch batch = volley_shapes(2, shapes, 0);
    volley_tracker *const tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL);
    auditor books = {0};
    for (size_t step = 0; step < 4; step++) {
        shapes[0].y -= 1024;
        cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_OK);
        cr_assert_null(audit(&books, tracker, &batch), "at step %zu", step);
        cr_assert_eq(tracker->count, 1);
    }
    volley_tracker_destroy(tracker);
    dismiss(&books);
}

Test(tracker, is_empty_after_a_bad_argument) {
    followed own = follow(VOLLEY_CIRCLE, 0, 100, 1);
    const volley_batch good = story_batch(&own.world);
    volley_batch no_column = good;
    volley_batch too_long = good;
    no_column.y.data = NULL;
    too_long.count = (size_t)VOLLEY_MAX_ROWS + 1;
    const volley_batch *const batches[] = {NULL, &no_column, &too_long, &good};
    const volley_workers idle = {NULL, NULL};
    for (size_t i = 0; i < sizeof batches / sizeof(volley_batch *); i++) {
        take_steps(&own, 3, JITTERING, NO_EVENT);
        cr_assert_eq(
            volley_tracker_update(own.trackers[1], batches[i], batches[i] == &good ? &idle : NULL),
            batches[i] == &too_long ? VOLLEY_TOO_MANY : VOLLEY_BAD_ARGUMENT);
        cr_assert_null(audit_failure(&own.auditors[1], own.trackers[1]));
    }
    cr_assert_eq(volley_tracker_update(NULL, &good, NULL), VOLLEY_BAD_ARGUMENT);
    cr_assert_null(volley_tracker_create(VOLLEY_WITH_MOTION, NULL));
    cr_assert_null(volley_tracker_create(0, &(volley_allocator){0}));
    volley_tracker_destroy(NULL);
    stop_following(&own);
}

/* A world of each kind goes on, and each row shows one of them. Now and then it shows another. */
Test(tracker, follows_rows_that_mix_and_change_their_kinds) {
    enum { ROWS = 300, STEPS = 24 };
    for (pace how = AT_REST; how < PACES; how++) {
        followed own = follow(VOLLEY_INSTANCE, WITH_EVERYTHING, ROWS, how);
        story others[STORY_KINDS - 1];
        for (size_t i = 0; i < STORY_KINDS - 1; i++) {
            others[i] = begin_story((volley_kind)(i + 1), WITH_EVERYTHING, ROWS, how);
        }
        volley_shape shapes[ROWS] = {0};
        for (size_t step = 0; step < STEPS; step++) {
            move_rows(&own.world, how);
            for (size_t i = 0; i < STORY_KINDS - 1; i++) {
                move_rows(&others[i], how);
            }
            uint32_t listed[ROWS];
            volley_rows changed = {listed, ROWS, 0};
            for (uint32_t row = 0; row < ROWS; row++) {
                /* At first, and again for a few steps, they are all of one kind. */
                const size_t shown = step / 3 % 4 == 0 ? how % STORY_KINDS
                                                       : (row + (step + row) / 100) % STORY_KINDS;
                volley_shape now =
                    (shown < STORY_KINDS - 1 ? &others[shown] : &own.world)->rows[row].shape;
                now.atlas = own.world.atlas;
                listed[changed.count] = row;
                changed.count += memcmp(&now, &shapes[row], sizeof now) != 0;
                shapes[row] = now;
            }
            const volley_batch batch = volley_shapes(ROWS, shapes, 0);
            for (size_t i = 0; i < TRACKERS; i++) {
                cr_assert_eq(update(own.trackers[i], &batch, i == 2 ? &changed : NULL), VOLLEY_OK);
                const char *const fault = audit(&own.auditors[i], own.trackers[i], &batch);
                cr_assert_null(fault, "%s: step %zu, pace %d", fault, step, how);
            }
        }
        cr_assert_gt(own.auditors[0].lasted, 20);
        for (size_t i = 0; i < STORY_KINDS - 1; i++) {
            end_story(&others[i]);
        }
        stop_following(&own);
    }
}
