/* The impact of one pair, against the oracle. */
#include "checks.h"
#include "edges.h"
#include "fields.h"
#include "single.h"
#include "witness.h"

static bool hits_at_rest(const volley_shape *a, const volley_shape *b) {
    const volley_shape still[] = {held_still(*a), held_still(*b)};
    return volley_test(&still[0], &still[1]);
}

static bool touches_then_and_not_before(const volley_shape *a, const volley_shape *b,
                                        volley_impact impact, double tolerance) {
    const double time = (double)impact.time;
    const double margins = oracle_margins(a, b);
    const double earliest = oracle_first_touch(a, b, margins + tolerance);
    const double resolution =
        earliest > 0 ? 0x1p-36 * oracle_travel(a, b) / length(oracle_motion(a, b)) : 0;
    const double latest = oracle_first_touch(a, b, margins - tolerance);
    REQUIRE_THAT(earliest - resolution <= time && time <= latest,
                 "an impact at %.9g, outside %.9g to %.9g", time, earliest, latest);
    const double excess = oracle_gap_at(a, b, time) - margins;
    REQUIRE_THAT(excess <= tolerance, "a gap of %.9g at the impact; the tolerance is %.3g", excess,
                 tolerance);
    /* A thin shape has a surface on both sides, and only the one that faces the path is right. */
    if (earliest > 0 && latest <= 1 && !normal_is_turned(a, b, time)) {
        const double retreat = -dot(widen(impact.normal_x, impact.normal_y), oracle_motion(a, b));
        REQUIRE_THAT(retreat * oracle_travel(a, b) <= tolerance * length(oracle_motion(a, b)),
                     "the normal (%.9g, %.9g) faces away from the path", (double)impact.normal_x,
                     (double)impact.normal_y);
    }
    return true;
}

bool impacts_are_the_first_touch(const trial *input) {
    TAKE_PAIR(input);
    const volley_impact found = impact_of(a, b);
    if (oracle_query_faults(a) == 0 && ways_must_agree()) {
        const volley_impact cast = cast_at(a, b, 0);
        REQUIRE(same_bits(&cast, &found, sizeof found));
    }
    const bool hit = found.row != VOLLEY_NO_ROW;
    REQUIRE(hit == volley_test(a, b) || (!ways_must_agree() && is_within_the_band(hit, a, b)));
    if (!hit) {
        const volley_impact none = no_impact();
        REQUIRE(same_bits(&found, &none, sizeof none));
        return true;
    }
    REQUIRE(is_answered(a, b));
    REQUIRE(found.row == 0);
    REQUIRE(found.time >= 0 && found.time <= 1);
    REQUIRE((found.time == 0) == hits_at_rest(a, b) || !ways_must_agree());
    const double tolerance = oracle_distance_tolerance(a, b, oracle_travel(a, b));
    STEP(touches_then_and_not_before(a, b, found, tolerance));
    return faces(a, b, (double)found.time, widen(found.x, found.y),
                 widen(found.normal_x, found.normal_y), tolerance);
}

/* Between sliding past and running into lies a band that the library may call either way. It is
 * as wide as rounding needs: a character's place is a float, and its direction comes from a normal.
 */
static double grazing_band(const volley_shape *a, const volley_shape *b) {
    return 2 * oracle_distance_tolerance(a, b, oracle_travel(a, b)) +
           2 * (oracle_rounding(widen(a->x, a->y)) + oracle_rounding(widen(b->x, b->y)));
}

bool skipping_passes_over_only_what_recedes(const trial *input) {
    TAKE_PAIR(input);
    ASSUME(oracle_query_faults(a) == 0 && oracle_faults(b) == 0);
    const volley_impact plain = cast_at(a, b, 0);
    const volley_impact found = cast_at(a, b, VOLLEY_SKIP_RECEDING);
    const volley_impact none = no_impact();
    const bool skipped = same_bits(&found, &none, sizeof none);
    REQUIRE(skipped || same_bits(&found, &plain, sizeof plain));
    ASSUME(plain.row != VOLLEY_NO_ROW);
    const double band = grazing_band(a, b);
    const vector motion = oracle_motion(a, b);
    const double start = fmin(oracle_gap_at(a, b, 0), oracle_margins(a, b));
    const double sinking = start - oracle_swept_gap(a, b, 1);
    const double approach = dot(widen(plain.normal_x, plain.normal_y), motion);
    /* An edge's turned normal lets a shape through on purpose, to meet the neighbour. */
    const bool head_on = plain.time > 0 && !normal_is_turned(a, b, (double)plain.time);
    if (sinking > band && (head_on || approach * oracle_travel(a, b) > band * length(motion))) {
        REQUIRE_THAT(!skipped, "skipped a row that the path sinks %.9g into", sinking);
    }
    if (plain.time == 0 && approach <= 0) {
        REQUIRE_THAT(skipped, "kept a row that is left at a speed of %.9g", -approach);
    }
    /* A path that ends on a face stops there; one that would pass on without sinking in grazes. */
    const double well_past = plain.time > 0 ? 1 + oracle_size(a, b) / length(motion) : 0;
    const double passing = oracle_swept_gap(a, b, well_past) - oracle_margins(a, b);
    /* Exactly touching counts, but for shapes so small that the accuracy rule's floor hides it. */
    const bool stays_out = passing >= fmax(0x1p-60 - 0x1p-40 * oracle_size(a, b), 0) +
                                          oracle_placement_error(a) + oracle_placement_error(b);
    /* For a pair that all but touches at the start, a turned normal says whether it approaches. */
    const bool starts_turned =
        normal_is_turned(a, b, 0) &&
        oracle_gap_at(a, b, 0) <=
            oracle_margins(a, b) + oracle_tolerance(a, b, oracle_travel(a, b));
    /* A shape with no thickness would slip between abutting rows if it could graze. */
    if (plain.time > 0 && stays_out && !starts_turned &&
        thickness_of(a) + oracle_margins(a, b) > band) {
        REQUIRE_THAT(skipped, "kept a row that the path passes %.9g from, at time %.9g", passing,
                     (double)found.time);
    }
    return true;
}
