/* Angles to (cos, sin) by additions and multiplications alone, which round alike everywhere. */
#include "base/vec2.h"
#include "rotation/loops.h"

/* Up to here the float reductions below are exact enough. */
#define SMALL_ANGLE 4096.0f
/* A little over an eighth of a turn. A rest is greater only if the host rounds up or down. */
#define SMALL_REST 0.79f

/* An angle as quarter turns and a rest in radians, within about an eighth of a turn. */
typedef struct reduced {
    lanes quarters, rest;
} reduced;

KERNEL reduced reduce_degrees(lanes angle) {
    const lanes quarters = round_to_whole(times(angle, 1.0f / 90));
    return (reduced){quarters, times(subtract(angle, times(quarters, 90)), 0x1.1df46ap-6f)};
}

/* A quarter turn in three parts, the first two so short that their products are exact. */
KERNEL reduced reduce_radians(lanes angle) {
    const lanes quarters = round_to_whole(times(angle, 0x1.45f306p-1f));
    lanes rest = subtract(angle, times(quarters, 0x1.92p0f));
    rest = subtract(rest, times(quarters, 0x1.fb4p-12f));
    return (reduced){quarters, subtract(rest, times(quarters, 0x1.4442d2p-24f))};
}

/* Redoes the rare large angles and rests in double, with a quarter turn in two parts. */
static reduced reduce_large(reduced small, lanes angles, bool degrees) {
    const double quarter_high = degrees ? 90 : 0x1.921fb4p0;
    const double quarter_low = degrees ? 0 : 0x1.4442d18469899p-24;
    const double to_radians = degrees ? 0x1.1df46a2529d39p-6 : 1;
    float each[LANES], quarters[LANES], rests[LANES];
    store(each, angles);
    store(quarters, small.quarters);
    store(rests, small.rest);
    for (size_t i = 0; i < LANES; i++) {
        if ((fabsf(each[i]) > SMALL_ANGLE || fabsf(rests[i]) > SMALL_REST) &&
            fabsf(each[i]) <= NUMBER_LIMIT) {
            const double angle = (double)each[i];
            /* A conversion truncates in any rounding mode. */
            const int32_t nearest =
                (int32_t)(angle / (quarter_high + quarter_low) + (angle < 0 ? -0.5 : 0.5));
            const double whole = nearest;
            quarters[i] = (float)(nearest % 4);
            rests[i] = (float)(((angle - whole * quarter_high) - whole * quarter_low) * to_radians);
        }
    }
    return (reduced){load(quarters), load(rests)};
}

KERNEL lanes horner(lanes x, float constant, lanes rest) {
    return add(splat(constant), multiply(x, rest));
}

KERNEL vec2 rotation_of(lanes angle, bool degrees) {
    const mask valid = less_equal(absolute(angle), splat(NUMBER_LIMIT));
    reduced turn = degrees ? reduce_degrees(angle) : reduce_radians(angle);
    if (any(either(less(splat(SMALL_ANGLE), absolute(angle)),
                   less(splat(SMALL_REST), absolute(turn.rest))))) {
        turn = reduce_large(turn, angle, degrees);
    }

    /* Taylor's series, cut where the next term is below 2^-28. */
    const lanes x = turn.rest, xx = square(x);
    const lanes sine_tail = horner(
        xx, -1.0f / 6, horner(xx, 1.0f / 120, horner(xx, -1.0f / 5040, splat(1.0f / 362880))));
    const lanes cosine_tail = horner(
        xx, 1.0f / 24, horner(xx, -1.0f / 720, horner(xx, 1.0f / 40320, splat(-1.0f / 3628800))));
    const vec2 within = {horner(xx, 1, horner(xx, -0.5f, cosine_tail)),
                         add(x, multiply(multiply(x, xx), sine_tail))};

    /* Once shifted, the quarters' lowest bits are the quadrant. Adding zero turns -0 into 0. */
    const lanes quadrant = add(turn.quarters, splat(WHOLE_SHIFT));
    const vec2 ahead =
        vec2_choose(no_common_bits(quadrant, splat_integer(1)), within, perpendicular(within));
    const vec2 turned =
        vec2_choose(no_common_bits(quadrant, splat_integer(2)), ahead, vec2_negate(ahead));
    const lanes nan = splat_integer(NAN_BITS);
    return vec2_choose(valid, vec2_grow(turned, zero()), (vec2){nan, nan});
}

KERNEL void convert_vectors(size_t count, const float *angles, float *cos, float *sin,
                            bool degrees) {
    for (size_t done = 0; done < count; done += LANES) {
        const vec2 rotation = rotation_of(load(angles + done), degrees);
        store(cos + done, rotation.x);
        store(sin + done, rotation.y);
    }
}

static OUT_OF_LINE void degree_vectors(size_t count, const float *angles, float *cos, float *sin) {
    convert_vectors(count, angles, cos, sin, true);
}

static OUT_OF_LINE void radian_vectors(size_t count, const float *angles, float *cos, float *sin) {
    convert_vectors(count, angles, cos, sin, false);
}

KERNEL void convert(rotation_loop *vectors, size_t count, const float *angles, float *cos,
                    float *sin) {
    const size_t whole = count - count % LANES, bytes = count % LANES * sizeof(float);
    vectors(whole, angles, cos, sin);
    if (bytes > 0) {
        float tail[LANES] = {0}, tail_sin[LANES];
        memcpy(tail, angles + whole, bytes);
        vectors(LANES, tail, tail, tail_sin);
        memcpy(cos + whole, tail, bytes);
        memcpy(sin + whole, tail_sin, bytes);
    }
}

static void from_degrees(size_t count, const float *angles, float *cos, float *sin) {
    convert(degree_vectors, count, angles, cos, sin);
}

static void from_radians(size_t count, const float *angles, float *cos, float *sin) {
    convert(radian_vectors, count, angles, cos, sin);
}

const rotation_loops OWN(rotation_loops) = {from_degrees, from_radians};
