/* A known answer is checked on the pair alone; the properties then carry it to the other calls. */
#include "known.h"

#include "checks.h"
#include "fields.h"
#include "oracle.h"
#include "single.h"

#include <string.h>

typedef struct answer {
    bool (*check)(const volley_shape *a, const volley_shape *b, const struct answer *expected);
    double value;
    vector normal;
} answer;

/* Enough copies to fill one word of a scan and start the next. */
enum { COPIES = 67 };

static bool batches_agree(volley_shape a, volley_shape b) {
    static property *const properties[] = {
        scans_equal_single_tests,          listed_pairs_equal_single_tests,
        listed_contacts_equal_single_ones, casts_find_the_earliest_row,
        nearest_finds_the_closest_row,     index_queries_equal_scans,
    };
    volley_shape copies[COPIES];
    for (size_t i = 0; i < COPIES; i++) {
        copies[i] = b;
    }
    /* See take_turn. The other kinds are slow, and meet emulated batches in the properties. */
    const uint64_t detail = is_rounded_box(a.kind) && is_rounded_box(b.kind) ? 0 : 1;
    const trial many = {{a.kind, 1, &a}, {b.kind, COPIES, copies}, detail};
    for (size_t i = 0; i < COUNT_OF(properties); i++) {
        STEP(attempt(properties[i], &many));
    }
    const trial one = {many.a, {b.kind, 1, &b}, detail};
    return attempt(rowwise_equals_single_tests, &one) && attempt(index_pairs_equal_scans, &one);
}

static bool holds_in_order(volley_shape a, volley_shape b, const answer *expected) {
    for (size_t turn = 0; take_turn(turn, 0); turn++) {
        STEP(expected->check(&a, &b, expected));
        STEP(pair_matches_the_oracle(a, b));
    }
    return batches_agree(a, b);
}

static bool holds(const char *name, volley_shape a, volley_shape b, answer expected) {
    const answer mirrored = {expected.check, expected.value, times(expected.normal, -1)};
    if (holds_in_order(a, b, &expected) && holds_in_order(b, a, &mirrored)) {
        return true;
    }
    const size_t used = strlen(complaint);
    (void)snprintf(complaint + used, sizeof complaint - used, "\n    in the case '%s'", name);
    return false;
}

static bool check_overlap(const volley_shape *a, const volley_shape *b, const answer *expected) {
    REQUIRE(volley_test(a, b) == (expected->value != 0));
    return true;
}

/* The answers are written with eight or nine digits. The oracle must reproduce them as well. */
static bool check_contact(const volley_shape *a, const volley_shape *b, const answer *expected) {
    const volley_separation found = separation_of(a, b);
    const vector normal = widen(found.normal_x, found.normal_y);
    REQUIRE(fabs(oracle_gap_at(a, b, 0) + expected->value) <= oracle_tolerance(a, b, 0) / 8);
    REQUIRE(fabs((double)found.distance + expected->value) <= oracle_distance_tolerance(a, b, 0));
    /* With an ellipse, the rule bounds only the gap along the normal, which the properties check.
     */
    const double slack = is_rounded_box(a->kind) && is_rounded_box(b->kind) ? 1e-6 : 1e-5;
    REQUIRE(length(expected->normal) == 0 || has_ellipse(a, b) ||
            length(minus(normal, expected->normal)) <= slack);
    return true;
}

static bool check_cast(const volley_shape *a, const volley_shape *b, const answer *expected) {
    const volley_impact found = impact_of(a, b);
    if (expected->value == MISS) {
        REQUIRE(found.row == VOLLEY_NO_ROW);
        return true;
    }
    const double touch = oracle_first_touch(a, b, oracle_margins(a, b) + 1e-12);
    REQUIRE_THAT(fabs(touch - expected->value) <= 1e-7, "the oracle's time is %.9g", touch);
    const double slack = has_ellipse(a, b) ? 16e-5 : 1e-5;
    REQUIRE_THAT(fabs((double)found.time - expected->value) <= (expected->value == 0 ? 0 : slack),
                 "the time is %.9g", (double)found.time);
    return true;
}

bool overlap_is(const char *name, volley_shape a, volley_shape b, bool hit) {
    return holds(name, a, b, (answer){check_overlap, hit, {0, 0}});
}

bool contact_is(const char *name, volley_shape a, volley_shape b, double depth, double normal_x,
                double normal_y) {
    return holds(name, a, b, (answer){check_contact, depth, {normal_x, normal_y}});
}

bool cast_is(const char *name, volley_shape a, volley_shape b, double time) {
    return holds(name, a, b, (answer){check_cast, time, {0, 0}});
}
