/* Whether one pair hits, against the oracle. */
#include "checks.h"
#include "edges.h"
#include "fields.h"
#include "oracle.h"
#include "single.h"

/* The oracle itself, by the definitions of a gap and of a sweep. */
bool oracle_finds_the_shortest_way_out(const trial *input) {
    TAKE_PAIR(input);
    ASSUME(oracle_both_valid(a, b));
    dice random = {input->detail};
    const signed_gap gap = oracle_measure(a, b, (vector){0, 0}, (vector){0, 0});
    const double travel = length(oracle_motion(a, b));
    const double slack = oracle_distance_tolerance(a, b, fabs(gap.distance) + travel) / 64;
    REQUIRE(fabs(oracle_gap_after(a, b, times(gap.normal, -gap.distance))) <= slack);
    REQUIRE(fabs(oracle_gap_at(b, a, 0) - gap.distance) <= slack);
    const double swept = oracle_swept_gap(a, b, 1);
    double least = gap.distance;
    for (int step = 1; step <= 16; step++) {
        const vector shorter = times(heading(between(&random, 0, 7)), 0.99 * gap.distance);
        const double after = oracle_gap_after(a, b, shorter);
        REQUIRE(gap.distance < 0 ? after <= slack : after >= -slack);
        least = fmin(least, oracle_gap_at(a, b, step / 16.0));
    }
    REQUIRE(swept <= least + slack);
    REQUIRE(fmax(swept, 0) >= least - travel / 32 - slack);
    return true;
}

bool is_within_the_band(bool hit, const volley_shape *a, const volley_shape *b) {
    if (!is_answered(a, b) || !oracle_filter_passes(a, b)) {
        REQUIRE(!hit);
        return true;
    }
    const double excess = oracle_swept_gap(a, b, 1) - oracle_margins(a, b);
    const double tolerance = oracle_tolerance(a, b, oracle_travel(a, b));
    REQUIRE_THAT(hit ? excess <= tolerance : excess >= -tolerance,
                 "a %s with a gap of %.9g past the margins; the tolerance is %.3g",
                 hit ? "hit" : "miss", excess, tolerance);
    return true;
}

bool hits_match_exact_geometry(const trial *input) {
    TAKE_PAIR(input);
    return is_within_the_band(volley_test(a, b), a, b);
}

bool operands_can_be_swapped(const trial *input) {
    TAKE_PAIR(input);
    REQUIRE(volley_test(a, b) == volley_test(b, a));
    return true;
}

/* And motion never loses a hit that the pair starts with. */
bool equal_motion_is_no_motion(const trial *input) {
    TAKE_PAIR(input);
    ASSUME(oracle_both_valid(a, b));
    const volley_shape still[] = {held_still(*a), held_still(*b)};
    const volley_shape escort = moving(*b, a->move_x, a->move_y);
    const bool at_rest = volley_test(&still[0], &still[1]);
    REQUIRE(volley_test(a, &escort) == at_rest);
    REQUIRE(volley_test(a, b) || !at_rest);
    return true;
}

static bool is_whole_and_aligned(const volley_shape *shape) {
    for (const field *which = fields; which < fields + FIELD_COUNT; which++) {
        const double value =
            is_float(which) && uses(shape->kind, which) ? field_value(shape, which) : 0;
        if (value != floor(value) || fabs(value) > 2048) {
            return false;
        }
    }
    return is_rounded_box(shape->kind) &&
           (shape->kind != VOLLEY_CAPSULE || shape->x == shape->end_x || shape->y == shape->end_y);
}

/* They touch along an axis if one more unit along it opens a gap of exactly one unit. */
static bool touch_along_an_axis(const volley_shape *a, const volley_shape *b) {
    const vector path = oracle_motion(a, b);
    const double margins = oracle_margins(a, b);
    vector unit = {1, 0};
    bool opens = false;
    for (int turns = 0; turns < 4; turns++) {
        opens |= fabs(oracle_measure(a, b, unit, path).distance - margins - 1) < 1e-9;
        unit = quarter_turn(unit);
    }
    return opens && path.x * path.y == 0 && fabs(oracle_swept_gap(a, b, 1) - margins) < 1e-9;
}

bool whole_number_touching_is_a_hit(const trial *input) {
    TAKE_PAIR(input);
    ASSUME(oracle_both_valid(a, b) && oracle_filter_passes(a, b));
    ASSUME(is_whole_and_aligned(a) && is_whole_and_aligned(b) && touch_along_an_axis(a, b));
    REQUIRE(volley_test(a, b));
    REQUIRE(volley_test(b, a));
    return true;
}
