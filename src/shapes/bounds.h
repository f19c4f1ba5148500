/* The padded bounds of shapes of any kind. They rule rows out, and never decide a hit. */
#ifndef VOLLEY_SHAPES_BOUNDS_H
#define VOLLEY_SHAPES_BOUNDS_H

#include "shapes/kinds.h"

typedef volley_box box;

/* Inside out, so that it meets nothing. */
static inline box no_bounds(void) { return (box){FLT_MAX, FLT_MAX, -FLT_MAX, -FLT_MAX}; }

static inline box join_bounds(box a, box b) {
    return (box){a.min_x < b.min_x ? a.min_x : b.min_x, a.min_y < b.min_y ? a.min_y : b.min_y,
                 a.max_x > b.max_x ? a.max_x : b.max_x, a.max_y > b.max_y ? a.max_y : b.max_y};
}

static inline bool boxes_meet(box a, box b) {
    return a.min_x <= b.max_x && a.min_y <= b.max_y && b.min_x <= a.max_x && b.min_y <= a.max_y;
}

static inline float half_perimeter(box bounds) {
    return (bounds.max_x - bounds.min_x) + (bounds.max_y - bounds.min_y);
}

/* A box in each lane. */
typedef struct spread {
    vec2 low, high;
} spread;

KERNEL spread no_spread(void) {
    return (spread){vec2_splat(INFINITY, INFINITY), vec2_splat(-INFINITY, -INFINITY)};
}
KERNEL spread widen(spread so_far, vec2 low, vec2 high) {
    return (spread){vec2_min(so_far.low, low), vec2_max(so_far.high, high)};
}
KERNEL box across_lanes(spread all) {
    return (box){least(all.low.x), least(all.low.y), greatest(all.high.x), greatest(all.high.y)};
}

KERNEL spread spread_of(const lanes sides[4]) {
    return (spread){{sides[0], sides[1]}, {sides[2], sides[3]}};
}

KERNEL vec2 low_of(const box *bounds) { return vec2_splat(bounds->min_x, bounds->min_y); }
KERNEL vec2 high_of(const box *bounds) { return vec2_splat(bounds->max_x, bounds->max_y); }

/* How far its margin and its turn take a body beyond its outline. */
KERNEL lanes leeway_of(const placed *body) {
    return may_turn(body->kind) ? add(body->margin, body->swing) : body->margin;
}

/* At least the distance from a body's middle to anything that it hits. */
KERNEL lanes size_of(const placed *body, bool extras) {
    const lanes size = bounds_of(body).size;
    return extras ? add(size, add(taxicab_length(body->move), leeway_of(body))) : size;
}

KERNEL vec2 middle_of(const placed *body) {
    return facts_of(body->kind).centred ? body->position : vec2_add(body->position, body->offset);
}

/* From the middle of a body to a point. Positions are subtracted first, which is exact for near
 * ones however far out they are; in this order, x86 takes the body's straight from memory. */
KERNEL vec2 from_middle(const placed *body, vec2 point) {
    const vec2 delta = vec2_sub(point, body->position);
    return facts_of(body->kind).centred ? delta : vec2_sub(delta, body->offset);
}

/* From the middle of a to the middle of b. */
KERNEL vec2 between_middles(const placed *a, const placed *b) {
    const vec2 delta = from_middle(a, b->position);
    return facts_of(b->kind).centred ? delta : vec2_add(delta, b->offset);
}

/* Half the upright box around a body at time 0, padded for its size. */
KERNEL vec2 upright_half(const placed *body, bool extras) {
    if (body->core == POINT_CORE && !extras) {
        const lanes padded = times(body->radius, 1 + SIZE_PADDING);
        return (vec2){padded, padded};
    }
    const lanes padding = times(size_of(body, extras), SIZE_PADDING);
    return vec2_grow(bounds_of(body).half, extras ? add(padding, leeway_of(body)) : padding);
}

/* An upright box whose middle is rounded to the world's grid, which its user must allow for. */
typedef struct upright {
    vec2 middle, half;
} upright;

KERNEL upright still_bounds(const placed *body, bool extras) {
    return (upright){middle_of(body), upright_half(body, extras)};
}

/* Around all that a body touches during the step. */
KERNEL upright swept_bounds(const placed *body, bool extras) {
    const upright still = still_bounds(body, extras);
    const vec2 halfway = vec2_half(body->move);
    return extras
               ? (upright){vec2_add(still.middle, halfway), vec2_add(still.half, vec2_abs(halfway))}
               : still;
}

/* Both are moved to a's position first, so that the world's grid rounds neither. */
KERNEL mask swept_bounds_meet(placed a, placed b, bool extras) {
    b.position = vec2_sub(b.position, a.position);
    a.position = vec2_zero();
    const upright one = swept_bounds(&a, extras), other = swept_bounds(&b, extras);
    return vec2_within(vec2_abs(vec2_sub(other.middle, one.middle)),
                       vec2_add(vec2_grow(one.half, splat(LEAST_PADDING)), other.half));
}

/* What covers the rounding of a middle, and of its box's corners. */
KERNEL lanes place_padding(vec2 middle) {
    return add(times(taxicab_length(middle), PLACE_PADDING), splat(LEAST_PADDING));
}

/* Whether one shape, in every lane, lies within SAFE_LIMIT. */
KERNEL bool is_safely_in_range(const placed *shape) {
    return any(
        less_equal(add(taxicab_length(shape->position), size_of(shape, false)), splat(SAFE_LIMIT)));
}

#endif
