/* Whatever came before, a tracker gives what the stateless calls give. */
#include "../robustness/columns.h"
#include "audit.h"

#include <criterion/criterion.h>

#define EACH_STORY_KIND(kind)                                                                      \
    for (volley_kind kind = VOLLEY_CIRCLE; (int)(kind) <= STORY_KINDS; (kind)++)

typedef struct followed {
    story world;
    uint64_t seed;
    size_t step;
    volley_tracker *trackers[2]; /* without manifolds, and with */
    auditor auditors[2];
} followed;

static followed follow(volley_kind kind, unsigned with, size_t count, uint64_t seed) {
    const followed own = {.world = begin_story(kind, with, count, seed),
                          .seed = seed,
                          .trackers = {volley_tracker_create(0, NULL),
                                       volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL)}};
    cr_assert(own.trackers[0]->manifolds == NULL && own.trackers[1]->manifolds != NULL);
    return own;
}

static void take_steps(followed *own, size_t steps, pace how, event what) {
    for (size_t end = own->step + steps; own->step < end; own->step++) {
        move_rows(&own->world, how);
        befall(&own->world, what);
        const volley_batch batch = story_batch(&own->world);
        for (size_t i = 0; i < 2; i++) {
            cr_assert_eq(volley_tracker_update(own->trackers[i], &batch, NULL), VOLLEY_OK);
            const char *const fault = audit(&own->auditors[i], own->trackers[i], &batch);
            cr_assert_null(fault, "%s: seed %llu, step %zu, kind %d, with %u, pace %d, event %d",
                           fault, (unsigned long long)own->seed, own->step, batch.kind,
                           own->world.with, how, what);
        }
    }
}

static void stop_following(followed *own) {
    for (size_t i = 0; i < 2; i++) {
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

/* Their bounds overlap all the while. */
Test(tracker, wakes_a_pair_that_slept_for_hundreds_of_steps) {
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
        volley_shape shapes[ROWS];
        for (size_t step = 0; step < STEPS; step++) {
            move_rows(&own.world, how);
            for (size_t i = 0; i < STORY_KINDS - 1; i++) {
                move_rows(&others[i], how);
            }
            for (size_t row = 0; row < ROWS; row++) {
                /* For a few steps they are all of one kind. */
                const size_t shown =
                    step / 3 == 4 ? how % STORY_KINDS : (row + (step + row) / 100) % STORY_KINDS;
                shapes[row] = (shown < STORY_KINDS - 1 ? &others[shown] : &own.world)->shapes[row];
                shapes[row].atlas = own.world.atlas;
            }
            const volley_batch batch = volley_shapes(ROWS, shapes, 0);
            for (size_t i = 0; i < 2; i++) {
                cr_assert_eq(volley_tracker_update(own.trackers[i], &batch, NULL), VOLLEY_OK);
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
