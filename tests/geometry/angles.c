/* The angle conversions, against libm in double precision. */
#include "checks.h"
#include "platform.h"
#include "vector.h"

#include <string.h>

typedef struct unit {
    volley_rotation (*one)(float angle);
    volley_status (*many)(size_t count, const float *angles, float *cos, float *sin);
    bool degrees;
} unit;

static const unit units[] = {{volley_degrees, volley_degrees_many, true},
                             {volley_radians, volley_radians_many, false}};

static bool is_near_the_truth(const unit *measure, float angle, volley_rotation found) {
    const vector truth =
        heading(measure->degrees ? fmod((double)angle, 360) * HALF_TURN / 180 : (double)angle);
    const vector error = minus(widen(found.cos, found.sin), truth);
    REQUIRE_THAT(fabs(error.x) <= 0x1p-22 && fabs(error.y) <= 0x1p-22,
                 "%.9g %s is off by (%.3g, %.3g)", (double)angle,
                 measure->degrees ? "degrees" : "radians", error.x, error.y);
    return true;
}

/* Into arrays of their own, and over the angles. */
static bool many_equal_one(const unit *measure, const float *angles, size_t count) {
    const size_t size = count * sizeof *angles;
    for (size_t turn = 0; take_turn(turn, 0); turn++) {
        float *cosines = memcpy(before_guard(size), angles, size);
        float *sines = memcpy(before_guard(size), angles, size);
        const float *sources[] = {angles, cosines, sines};
        REQUIRE(measure->many(count, sources[(turn + count) % 3], cosines, sines) == VOLLEY_OK);
        for (size_t i = 0; i < count; i++) {
            const volley_rotation expected = measure->one(angles[i]);
            const volley_rotation found = {cosines[i], sines[i]};
            REQUIRE_THAT(same_bits(&found, &expected, sizeof found) ||
                             (!ways_must_agree() && is_near_the_truth(measure, angles[i], found)),
                         "the angle %.9g differs", (double)angles[i]);
        }
    }
    return true;
}

/* Of any size up to the limit, and often beside a multiple of an eighth of a turn. */
static float random_angle(const unit *measure, dice *random) {
    const double fraction = between(random, -1, 1);
    const double angle = ldexp(fraction, one_in(random, 2) ? 9 : whole_between(random, -40, 30));
    const double eighth = measure->degrees ? 45 : HALF_TURN / 4;
    return (float)(one_in(random, 4) ? trunc(angle / eighth) * eighth : angle);
}

static bool is_accurate(const unit *measure, float angle) {
    return is_near_the_truth(measure, angle, measure->one(angle));
}

bool angles_match_libm(void) {
    dice random = {360};
    for (const unit *measure = units; measure < units + COUNT_OF(units); measure++) {
        STEP(is_accurate(measure, 0x1p30F) && is_accurate(measure, -0x1p30F));
        STEP(is_accurate(measure, -954064000.0F)); /* nearly half a turn is left of it */
        for (size_t count = 0; count <= 200; count++) {
            release_guarded();
            float *angles = before_guard(count * sizeof *angles);
            for (size_t i = 0; i < count; i++) {
                angles[i] = random_angle(measure, &random);
                STEP(is_accurate(measure, angles[i]));
            }
            STEP(many_equal_one(measure, angles, count));
        }
    }
    return true;
}

bool right_angles_are_exact(void) {
    static const volley_rotation expected[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int32_t quarters = -11000000; quarters <= 11000000;
         quarters += quarters >= -1000 && quarters < 1000 ? 1 : 997) {
        const float angle = (float)(quarters * 90);
        const volley_rotation found = volley_degrees(angle);
        const volley_rotation wanted = expected[(uint32_t)quarters % 4];
        REQUIRE_THAT((int32_t)angle != quarters * 90 ||
                         (found.cos == wanted.cos && found.sin == wanted.sin),
                     "%.9g degrees is not exact", (double)angle);
    }
    return true;
}

static bool is_the_nan(volley_rotation found) {
    static const uint32_t bits[] = {0x7fc00000, 0x7fc00000};
    const volley_shape box = volley_obb(0, 0, 1, 1, found);
    const volley_batch one = volley_one(&box);
    return same_bits(&found, bits, sizeof bits) && volley_check(&one, NULL) == VOLLEY_BAD_NUMBER;
}

bool impossible_angles_give_the_same_nan(void) {
    const float impossible[] = {NAN,  -NAN, INFINITY, -INFINITY, 0x1.000002p30F, -0x1.000002p30F,
                                3e38F};
    float among_others[3 * COUNT_OF(impossible)];
    for (size_t i = 0; i < COUNT_OF(among_others); i++) {
        among_others[i] = i % 3 == 0 ? impossible[i / 3] : (float)i;
    }
    for (const unit *measure = units; measure < units + COUNT_OF(units); measure++) {
        for (size_t i = 0; i < COUNT_OF(impossible); i++) {
            REQUIRE(is_the_nan(measure->one(impossible[i])));
        }
        STEP(many_equal_one(measure, among_others, COUNT_OF(among_others)));
    }
    return true;
}

static bool composes(volley_rotation a, volley_rotation b) {
    const vector exact = normalised(turned(widen(a.cos, a.sin), widen(b.cos, b.sin)));
    const volley_rotation found = volley_compose(a, b);
    const volley_rotation swapped = volley_compose(b, a);
    REQUIRE_THAT(length(minus(widen(found.cos, found.sin), exact)) <= 0x1p-23,
                 "(%.9g, %.9g) in place of (%.9g, %.9g)", (double)found.cos, (double)found.sin,
                 exact.x, exact.y);
    REQUIRE(same_bits(&found, &swapped, sizeof found));
    return true;
}

static volley_rotation random_scaled_rotation(dice *random) {
    const vector way = heading(between(random, -HALF_TURN, HALF_TURN));
    const double scale = one_in(random, 2) ? 1 : ldexp(1.3, whole_between(random, -120, 120));
    return (volley_rotation){(float)(way.x * scale), (float)(way.y * scale)};
}

bool composing_adds_angles_and_never_drifts(void) {
    dice random = {3};
    for (int i = 0; i < 2000; i++) {
        const volley_rotation first = random_scaled_rotation(&random);
        STEP(composes(first, random_scaled_rotation(&random)));
    }
    /* Half an hour of 3 degrees a frame. */
    const volley_rotation step = volley_degrees(3);
    volley_rotation spinning = step;
    for (int frame = 0; frame < 30 * 60 * 60; frame++) {
        STEP(composes(spinning, step));
        spinning = volley_compose(spinning, step);
    }
    const volley_rotation none = {0, -0.0F}, quarter = {0, 5};
    const volley_rotation unturned = volley_compose(none, none);
    REQUIRE(unturned.cos == 1 && unturned.sin == 0);
    REQUIRE(volley_compose(none, quarter).sin == 1 && volley_compose(quarter, none).sin == 1);
    const volley_rotation impossible[] = {{-NAN, 0}, {1, NAN}, {INFINITY, 0}, {0, -INFINITY}};
    for (size_t i = 0; i < COUNT_OF(impossible); i++) {
        REQUIRE(is_the_nan(volley_compose(step, impossible[i])));
        REQUIRE(is_the_nan(volley_compose(impossible[i], none)));
    }
    return true;
}
