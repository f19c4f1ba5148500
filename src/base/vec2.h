/* Numbers and 2D vectors, a lane per row, over any backend's vocabulary. */
#ifndef VOLLEY_BASE_VEC2_H
#define VOLLEY_BASE_VEC2_H

#include "base/tolerances.h"
#include "lanes.h"

#include <math.h>
#include <string.h>

enum { GROUP_VECTORS = GROUP_ROWS / LANES, WORD_GROUPS = WORD_ROWS / GROUP_ROWS };

KERNEL lanes zero(void) { return splat(0); }
KERNEL mask no_lanes(void) { return less(zero(), zero()); }
KERNEL mask all_lanes(void) { return equal(zero(), zero()); }
KERNEL bool every(mask a) { return !any(but_not(all_lanes(), a)); }
KERNEL mask differ(mask a, mask b) { return but_not(either(a, b), both(a, b)); }
KERNEL mask positive(lanes a) { return less(zero(), a); }
KERNEL mask negative(lanes a) { return less(a, zero()); }

KERNEL lanes square(lanes a) { return multiply(a, a); }
KERNEL lanes times(lanes a, float factor) { return multiply(a, splat(factor)); }
KERNEL lanes clamp(lanes a, lanes low, lanes high) { return minimum(maximum(a, low), high); }
KERNEL float greatest(lanes a) { return -least(negate(a)); }

/* Adding a number whose last bit is worth 1 rounds, alike on every CPU: to the nearest, unless the
 * host has set another rounding mode. |a| is below 2^22. */
#define WHOLE_SHIFT 0x1.8p23f
KERNEL lanes round_to_whole(lanes a) {
    return subtract(add(a, splat(WHOLE_SHIFT)), splat(WHOLE_SHIFT));
}

KERNEL lanes splat_integer(uint32_t integer) {
    float same;
    memcpy(&same, &integer, sizeof same);
    return splat(same);
}

/* Whole numbers from 0 to 2^23, as uint32_t: they are the low bits of their sum with 2^23. */
KERNEL lanes to_integers(lanes whole) {
    return add_integers(add(whole, splat(0x1p23f)), splat_integer(0U - 0x4b000000U));
}

KERNEL lanes from_integers(lanes small) {
    return subtract(add_integers(small, splat_integer(0x4b000000U)), splat(0x1p23f));
}

/* As uint32_t, the place of each lane in a group, for the vector that starts at first. */
KERNEL lanes places_from(size_t first) {
    static const uint32_t places[GROUP_ROWS] = {0, 1, 2,  3,  4,  5,  6,  7,
                                                8, 9, 10, 11, 12, 13, 14, 15};
    return load(places + first);
}

/* A bit for each lane. */
KERNEL uint32_t lane_bits(mask a) {
    mask group[GROUP_VECTORS];
    UNROLLED for (size_t i = 0; i < GROUP_VECTORS; i++) { group[i] = i == 0 ? a : no_lanes(); }
    return LANES == 1 ? any(a) : group_bits(pack_group(group));
}

/* The other way. */
KERNEL mask lanes_with_bits(uint32_t bits) {
    static const uint32_t each_bit[GROUP_ROWS] = {0x1,    0x2,    0x4,    0x8,   0x10,  0x20,
                                                  0x40,   0x80,   0x100,  0x200, 0x400, 0x800,
                                                  0x1000, 0x2000, 0x4000, 0x8000};
    return but_not(all_lanes(), no_common_bits(splat_integer(bits), load(each_bit)));
}

typedef struct vec2 {
    lanes x, y;
} vec2;

KERNEL vec2 vec2_splat(float x, float y) { return (vec2){splat(x), splat(y)}; }
/* One item of two arrays, in every lane. */
KERNEL vec2 vec2_at(const float *x, const float *y, size_t place) {
    return vec2_splat(x[place], y[place]);
}
KERNEL void store_vector(float *x, float *y, size_t first, vec2 value) {
    store(x + first, value.x);
    store(y + first, value.y);
}
KERNEL vec2 vec2_add(vec2 a, vec2 b) { return (vec2){add(a.x, b.x), add(a.y, b.y)}; }
KERNEL vec2 vec2_sub(vec2 a, vec2 b) { return (vec2){subtract(a.x, b.x), subtract(a.y, b.y)}; }
KERNEL vec2 vec2_multiply(vec2 a, vec2 b) { return (vec2){multiply(a.x, b.x), multiply(a.y, b.y)}; }
KERNEL vec2 vec2_scale(vec2 a, lanes b) { return (vec2){multiply(a.x, b), multiply(a.y, b)}; }
KERNEL vec2 vec2_grow(vec2 a, lanes b) { return (vec2){add(a.x, b), add(a.y, b)}; }
KERNEL vec2 vec2_half(vec2 a) { return vec2_scale(a, splat(0.5f)); }
KERNEL vec2 vec2_negate(vec2 a) { return (vec2){negate(a.x), negate(a.y)}; }
KERNEL vec2 vec2_abs(vec2 a) { return (vec2){absolute(a.x), absolute(a.y)}; }
KERNEL vec2 vec2_min(vec2 a, vec2 b) { return (vec2){minimum(a.x, b.x), minimum(a.y, b.y)}; }
KERNEL vec2 vec2_max(vec2 a, vec2 b) { return (vec2){maximum(a.x, b.x), maximum(a.y, b.y)}; }
KERNEL vec2 vec2_zero(void) { return vec2_splat(0, 0); }
KERNEL vec2 vec2_choose(mask condition, vec2 yes, vec2 no) {
    return (vec2){choose(condition, yes.x, no.x), choose(condition, yes.y, no.y)};
}
KERNEL vec2 vec2_negate_if(mask condition, vec2 a) {
    return (vec2){negate_if(condition, a.x), negate_if(condition, a.y)};
}
/* a mirrored into the quadrant of side; zero counts as positive. */
KERNEL vec2 toward(vec2 a, vec2 side) {
    return (vec2){negate_if(negative(side.x), a.x), negate_if(negative(side.y), a.y)};
}

KERNEL mask vec2_within(vec2 a, vec2 limit) {
    return both(less_equal(a.x, limit.x), less_equal(a.y, limit.y));
}
KERNEL mask vec2_is_zero(vec2 a) { return both(equal(a.x, zero()), equal(a.y, zero())); }

KERNEL lanes dot(vec2 a, vec2 b) { return add(multiply(a.x, b.x), multiply(a.y, b.y)); }
KERNEL lanes cross(vec2 a, vec2 b) { return subtract(multiply(a.x, b.y), multiply(a.y, b.x)); }
KERNEL lanes length_squared(vec2 a) { return dot(a, a); }
KERNEL lanes taxicab_length(vec2 a) { return add(absolute(a.x), absolute(a.y)); }
KERNEL vec2 perpendicular(vec2 a) { return (vec2){negate(a.y), a.x}; }

/* Into and out of the frame whose x axis is the unit vector axis. */
KERNEL vec2 unrotate(vec2 a, vec2 axis) { return (vec2){dot(axis, a), cross(axis, a)}; }
KERNEL vec2 rotate(vec2 a, vec2 axis) {
    return (vec2){subtract(multiply(a.x, axis.x), multiply(a.y, axis.y)),
                  add(multiply(a.x, axis.y), multiply(a.y, axis.x))};
}

/* A vector as a length and a unit direction, which is (1, 0) where it is too short to have one. */
typedef struct polar {
    lanes length;
    vec2 direction;
    mask has_direction;
} polar;

KERNEL polar to_polar(vec2 a) {
    const vec2 scaled = vec2_scale(a, splat(DIRECTION_SCALE));
    const lanes squared = length_squared(scaled);
    const mask has_direction =
        less(splat(TINY_SQUARE * DIRECTION_SCALE * DIRECTION_SCALE), squared);
    const lanes length = square_root(squared);
    const lanes divisor = choose(has_direction, length, splat(1));
    const vec2 direction = {divide(scaled.x, divisor), divide(scaled.y, divisor)};
    return (polar){times(length, 1 / DIRECTION_SCALE),
                   vec2_choose(has_direction, direction, vec2_splat(1, 0)), has_direction};
}

#endif
