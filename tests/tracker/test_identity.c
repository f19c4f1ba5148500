/* A tracker knows a store's rows by their handles, wherever they go. */
#include "../robustness/world.h"
#include "audit.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static void add_circle(volley_store *bodies, float x, float radius, uint64_t id) {
    const volley_shape circle = volley_circle(x, 0, radius);
    cr_assert_eq(volley_store_add(bodies, &circle, id), VOLLEY_OK);
}

static void follow_store(volley_tracker *tracker, const volley_store *bodies) {
    const volley_batch batch = volley_store_batch(bodies);
    cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_OK);
}

Test(identity, a_removal_ends_only_the_removed_rows_pairs) {
    volley_store *const bodies = volley_store_create(VOLLEY_CIRCLE, 0, NULL);
    volley_tracker *const tracker = volley_tracker_create(0, NULL);
    add_circle(bodies, 0, 5, 100);
    add_circle(bodies, 50, 1, 101);
    add_circle(bodies, 2, 1, 102);
    const volley_handle_pair touching = {bodies->handle[0], bodies->handle[2]};
    follow_store(tracker, bodies);
    cr_assert_eq(volley_store_remove(bodies, 1), VOLLEY_OK);
    follow_store(tracker, bodies);
    cr_assert(tracker->count == 1 && tracker->previous[0] == 0 && tracker->ended_count == 0);

    /* Another takes its very place. */
    cr_assert_eq(volley_store_remove(bodies, 1), VOLLEY_OK);
    add_circle(bodies, 2, 1, 102);
    follow_store(tracker, bodies);
    cr_assert(tracker->count == 1 && tracker->previous[0] == VOLLEY_NO_ROW &&
              tracker->ended_count == 1);
    cr_assert(tracker->ended_handles[0].a == touching.a &&
              tracker->ended_handles[0].b == touching.b);
    cr_assert(volley_store_find(bodies, touching.a) == 0 &&
              volley_store_find(bodies, touching.b) == VOLLEY_NO_ROW);

    const uint64_t last = bodies->handle[1];
    cr_assert_eq(volley_store_resize(bodies, 0), VOLLEY_OK);
    follow_store(tracker, bodies);
    cr_assert(tracker->count == 0 && tracker->ended_count == 1 &&
              tracker->ended_handles[0].b == last);
    volley_tracker_destroy(tracker);
    volley_store_destroy(bodies);
}

Test(identity, a_reorder_keeps_each_pairs_warm_start) {
    static const float places[] = {0, 1, 50, 51};
    volley_store *const bodies = volley_store_create(VOLLEY_CIRCLE, 0, NULL);
    volley_tracker *const tracker = volley_tracker_create(0, NULL);
    for (size_t i = 0; i < 4; i++) {
        add_circle(bodies, places[i], 1, i);
    }
    follow_store(tracker, bodies);
    cr_assert_eq(volley_store_reorder(bodies, (uint32_t[]){2, 3, 0, 1}, 4), VOLLEY_OK);
    follow_store(tracker, bodies);
    cr_assert(tracker->count == 2 && tracker->previous[0] == 1 && tracker->previous[1] == 0);
    cr_assert_eq(tracker->ended_count, 0);
    follow_store(tracker, bodies);
    cr_assert(tracker->previous[0] == 0 && tracker->previous[1] == 1);
    volley_tracker_destroy(tracker);
    volley_store_destroy(bodies);
}

static bool has_feature_near(const volley_manifold *manifold, volley_contact point) {
    bool found = false;
    for (size_t i = 0; i < manifold->count; i++) {
        const volley_contact other = manifold->points[i];
        found |=
            other.feature == point.feature && hypotf(other.x - point.x, other.y - point.y) < 0.01F;
    }
    return found;
}

Test(identity, features_last_when_rows_swap_places) {
    enum { ROWS = 1500 };
    static volley_manifold before[8 * ROWS];
    uint32_t backward[ROWS];
    for (uint32_t row = 0; row < ROWS; row++) {
        backward[row] = ROWS - 1 - row;
    }
    for (volley_kind kind = VOLLEY_CIRCLE; kind <= VOLLEY_INSTANCE; kind++) {
        volley_store *const bodies = scatter(kind, 0, ROWS, kind);
        volley_tracker *const tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL);
        follow_store(tracker, bodies);
        const size_t count = tracker->count;
        cr_assert(count > ROWS / 4 && count <= (size_t)8 * ROWS);
        memcpy(before, tracker->manifolds, count * sizeof *before);
        cr_assert_eq(volley_store_reorder(bodies, backward, ROWS), VOLLEY_OK);
        follow_store(tracker, bodies);
        cr_assert(tracker->count == count && tracker->ended_count == 0);
        for (size_t i = 0; i < count; i++) {
            const volley_manifold *const now = &tracker->manifolds[i];
            const volley_manifold *const old = &before[tracker->previous[i]];
            /* Where two ways out are as short, the order of the rows chooses. */
            const bool same_way =
                now->normal_x * old->normal_x + now->normal_y * old->normal_y < -0.999F;
            for (size_t point = 0; same_way && point < now->count; point++) {
                cr_assert(has_feature_near(old, now->points[point]), "kind %d, pair %zu, point %zu",
                          kind, i, point);
            }
        }
        volley_tracker_destroy(tracker);
        volley_store_destroy(bodies);
    }
}

/* A frame follows from the rows and its number alone. Each row's id is its own for good. */
static void play_frame(volley_store *bodies, uint64_t frame) {
    dice random = {frame};
    uint64_t bits[VOLLEY_WORDS(2000)];
    memset(bits, 0xff, sizeof bits);
    for (size_t row = 0; row < bodies->count; row++) {
        bodies->x[row] += (float)between(&random, -0.02, 0.02);
        bits[row / 64] ^= (uint64_t)(frame % 3 == 0 && one_in(&random, 150)) << row % 64;
    }
    cr_assert_eq(volley_store_keep(bodies, bits), VOLLEY_OK);
    cr_assert_eq(volley_store_remove(bodies, (uint32_t)below(&random, bodies->count)), VOLLEY_OK);
    for (size_t i = 0; i < 2; i++) {
        const volley_batch batch = volley_store_batch(bodies);
        volley_shape shape = volley_row(&batch, below(&random, bodies->count));
        shape.y += (float)between(&random, -1, 1);
        cr_assert_eq(volley_store_add(bodies, &shape, (frame + 1) << 32 | i), VOLLEY_OK);
    }
}

static volley_store *first_frame(void) {
    volley_store *const bodies = scatter(VOLLEY_OBB, 0, 400, 1);
    for (size_t row = 0; row < bodies->count; row++) {
        bodies->id[row] = row;
    }
    return bodies;
}

Test(identity, events_follow_the_callers_ids_as_rows_come_and_go) {
    volley_store *const bodies = first_frame();
    volley_tracker *const tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL);
    auditor books = {0};
    for (size_t frame = 0; frame < 1000; frame++) {
        play_frame(bodies, frame);
        follow_store(tracker, bodies);
        const volley_batch batch = volley_store_batch(bodies);
        cr_assert_null(audit_by_ids(&books, tracker, &batch, bodies->id), "frame %zu", frame);
    }
    cr_assert(books.began > 2000 && books.ended > 2000 && books.lasted > 100000);
    dismiss(&books);
    volley_tracker_destroy(tracker);
    volley_store_destroy(bodies);
}

static bool same_items(const void *a, const void *b, size_t count, size_t size) {
    return count == 0 || memcmp(a, b, count * size) == 0;
}

Test(identity, a_rollback_is_a_copy_each_way_and_one_update) {
    volley_store *const bodies[] = {first_frame(), first_frame()};
    volley_store *const saved = volley_store_create(VOLLEY_OBB, 0, NULL);
    volley_tracker *const straight = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL);
    volley_tracker *const rewound = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL);
    for (size_t frame = 0; frame < 60; frame++) {
        cr_assert_eq(volley_store_copy(saved, bodies[1]), VOLLEY_OK);
        for (size_t guess = 0; frame > 0 && guess < frame % 8; guess++) {
            play_frame(bodies[1], 1000 + frame + guess);
            cr_assert_eq(
                volley_store_resize(bodies[1], bodies[1]->count + (frame % 20 == 7 ? 150 : 0)),
                VOLLEY_OK);
            follow_store(rewound, bodies[1]);
        }
        cr_assert_eq(volley_store_copy(bodies[1], saved), VOLLEY_OK);
        if (frame > 0) {
            follow_store(rewound, bodies[1]);
        }
        play_frame(bodies[0], frame);
        play_frame(bodies[1], frame);
        follow_store(straight, bodies[0]);
        follow_store(rewound, bodies[1]);
        const size_t count = straight->count;
        cr_assert(bodies[0]->count == bodies[1]->count && rewound->count == count &&
                  rewound->ended_count == straight->ended_count);
        cr_assert(
            same_items(bodies[0]->handle, bodies[1]->handle, bodies[0]->count, sizeof(uint64_t)));
        cr_assert(same_items(straight->pairs, rewound->pairs, count, sizeof(volley_pair)));
        cr_assert(same_items(straight->previous, rewound->previous, count, sizeof(uint32_t)));
        cr_assert(
            same_items(straight->manifolds, rewound->manifolds, count, sizeof(volley_manifold)));
        cr_assert(same_items(straight->ended_handles, rewound->ended_handles, straight->ended_count,
                             sizeof(volley_handle_pair)));
    }
    volley_tracker_destroy(straight);
    volley_tracker_destroy(rewound);
    volley_store_destroy(saved);
    volley_store_destroy(bodies[0]);
    volley_store_destroy(bodies[1]);
}

Test(identity, refuses_two_rows_with_one_handle) {
    enum { ROWS = 100 };
    volley_store *const bodies = scatter(VOLLEY_CIRCLE, 0, ROWS, 1);
    volley_tracker *const tracker = volley_tracker_create(0, NULL);
    uint64_t handles[ROWS];
    volley_batch batch = volley_store_batch(bodies);
    batch.handle.data = handles;
    auditor books = {0};
    /* In a new tracker, with a row that has not changed, and between two that have. */
    for (size_t way = 0; way < 3; way++) {
        for (size_t row = 0; row < ROWS; row++) {
            handles[row] = UINT64_MAX - row;
        }
        if (way > 0) {
            cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_OK);
            cr_assert_null(audit(&books, tracker, &batch));
        }
        handles[70] = handles[3] = way < 2 ? handles[3] : 0;
        cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_BAD_ROW);
        cr_assert_null(audit_failure(&books, tracker));
    }
    batch.handle.stride = VOLLEY_SHARED;
    cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_BAD_ROW);
    batch.handle.stride = 6;
    cr_assert_eq(volley_tracker_update(tracker, &batch, NULL), VOLLEY_BAD_ARGUMENT);
    volley_manifold manifold;
    cr_assert_eq(volley_manifolds(&batch, NULL, &(volley_pair){0, 1}, 1, &manifold),
                 VOLLEY_BAD_ARGUMENT);
    dismiss(&books);
    volley_tracker_destroy(tracker);
    volley_store_destroy(bodies);
}

Test(listed_update, reads_only_the_listed_rows_and_the_new_ones) {
    enum { ROWS = 700, OLD_ROWS = 300 };
    volley_store *const truth = scatter(VOLLEY_CIRCLE, WITH_EVERYTHING, ROWS, 1);
    volley_store *const spoilt = volley_store_create(VOLLEY_CIRCLE, WITH_EVERYTHING, NULL);
    volley_tracker *const tracker = volley_tracker_create(VOLLEY_WITH_MANIFOLDS, NULL);
    auditor books = {0};
    uint64_t handles[ROWS];
    for (size_t step = 0, known = 0, count = OLD_ROWS; count <= ROWS;
         step++, known = count, count += 100) {
        const uint32_t moved = 50 * (uint32_t)step + 1;
        truth->x[moved] = truth->x[0];
        truth->y[moved] = truth->y[0];
        cr_assert_eq(volley_store_copy(spoilt, truth), VOLLEY_OK);
        for (size_t row = 0; row < count; row++) {
            const bool read = row >= known || row == moved;
            spoilt->x[row] = read ? truth->x[row] : NAN;
            handles[row] = read ? truth->handle[row] : 0;
        }
        volley_batch batches[] = {volley_store_batch(spoilt), volley_store_batch(truth)};
        batches[0].count = batches[1].count = count;
        batches[0].handle.data = handles;
        cr_assert_eq(
            volley_tracker_update_listed(tracker, &batches[0], (uint32_t[]){moved, moved}, 2),
            VOLLEY_OK);
        cr_assert_null(audit(&books, tracker, &batches[1]), "step %zu", step);
    }
    cr_assert_gt(books.lasted, 100);
    dismiss(&books);
    volley_tracker_destroy(tracker);
    volley_store_destroy(truth);
    volley_store_destroy(spoilt);
}

Test(listed_update, takes_a_row_that_has_just_gone_and_refuses_any_past_it) {
    volley_store *const bodies = scatter(VOLLEY_CIRCLE, 0, 100, 1);
    volley_tracker *const tracker = volley_tracker_create(0, NULL);
    volley_batch batch = volley_store_batch(bodies);
    const uint32_t last = 99;
    cr_assert_eq(volley_tracker_update_listed(tracker, &batch, NULL, 0), VOLLEY_OK);
    batch.count = last;
    cr_assert(volley_tracker_update_listed(tracker, &batch, &last, 1) == VOLLEY_OK &&
              tracker->count > 0);
    cr_assert(volley_tracker_update_listed(tracker, &batch, &last, 1) == VOLLEY_BAD_ROW &&
              tracker->count == 0);
    cr_assert_eq(volley_tracker_update_listed(tracker, &batch, NULL, 1), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_tracker_update_listed(tracker, NULL, &last, 1), VOLLEY_BAD_ARGUMENT);
    cr_assert_eq(volley_tracker_update_listed(NULL, &batch, NULL, 0), VOLLEY_BAD_ARGUMENT);
    volley_tracker_destroy(tracker);
    volley_store_destroy(bodies);
}
