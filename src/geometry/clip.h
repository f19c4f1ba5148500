/* Where two bodies meet, given the normal between them. Heights run along the normal and places
 * across it, both from the middle of b. */
#ifndef VOLLEY_GEOMETRY_CLIP_H
#define VOLLEY_GEOMETRY_CLIP_H

#include "geometry/distance.h"

/* The side of a core that faces the other body. It falls away from its leading corner at an angle
 * of at most 45 degrees. */
typedef struct side {
    vec2 outward;        /* the direction of the other body, in the core's frame */
    lanes height;        /* of the leading corner, from its own middle toward the other body */
    lanes leading;       /* the place of the leading corner */
    lanes low, high;     /* the places of the ends */
    lanes sine, tangent; /* of that angle */
    lanes radius;
} side;

KERNEL mask runs_along_x(vec2 outward) { return less(absolute(outward.x), absolute(outward.y)); }

/* direction is the normal for a, and its opposite for b, whose places therefore run backward. */
KERNEL side facing_side(const core_box *own, lanes radius, vec2 direction, lanes middle,
                        bool backward) {
    const vec2 outward = unrotate(direction, own->axis), slant = vec2_abs(outward);
    const vec2 corner = toward(own->half, outward);
    const vec2 other = vec2_choose(runs_along_x(outward), (vec2){negate(corner.x), corner.y},
                                   (vec2){corner.x, negate(corner.y)});
    const lanes leading = backward ? cross(corner, outward) : add(middle, cross(outward, corner));
    const lanes trailing = backward ? cross(other, outward) : add(middle, cross(outward, other));
    const lanes sine = minimum(slant.x, slant.y);
    return (side){outward,
                  dot(own->half, slant),
                  leading,
                  minimum(leading, trailing),
                  maximum(leading, trailing),
                  sine,
                  divide(sine, maximum(slant.x, slant.y)),
                  radius};
}

/* How far the body's surface stands out at a place: over the round cap, then down the flat. */
KERNEL lanes surface_at(const side *own, lanes place, bool rounded) {
    lanes offset = absolute(subtract(place, own->leading));
    lanes height = own->height;
    if (rounded) {
        const lanes on_cap = minimum(offset, multiply(own->radius, own->sine));
        height = add(height, square_root(subtract(square(own->radius), square(on_cap))));
        offset = subtract(offset, on_cap);
    }
    return subtract(height, multiply(offset, own->tangent));
}

/* One end of the stretch where the two sides face each other. */
typedef struct clip_point {
    lanes place, b_height, distance;
} clip_point;

typedef struct clipped_sides {
    side a, b;
    clip_point deeper, shallower;
    mask low_is_deeper;
    lanes width;
} clipped_sides;

KERNEL clip_point clip_at(const side *a, const side *b, lanes apart, lanes place, bool a_rounded,
                          bool b_rounded) {
    const lanes b_surface = surface_at(b, place, b_rounded);
    const lanes a_surface = surface_at(a, place, a_rounded);
    return (clip_point){place, negate(b_surface), subtract(apart, add(a_surface, b_surface))};
}

KERNEL clip_point choose_clip_point(mask condition, clip_point yes, clip_point no) {
    return (clip_point){choose(condition, yes.place, no.place),
                        choose(condition, yes.b_height, no.b_height),
                        choose(condition, yes.distance, no.distance)};
}

/* The middles are apart along the normal. */
KERNEL clipped_sides clip_facing(side a, side b, lanes apart, bool a_rounded, bool b_rounded) {
    const clip_point low =
        clip_at(&a, &b, apart, clamp(a.low, b.low, b.high), a_rounded, b_rounded);
    const clip_point high =
        clip_at(&a, &b, apart, clamp(a.high, b.low, b.high), a_rounded, b_rounded);
    const mask low_is_deeper = less_equal(low.distance, high.distance);
    return (clipped_sides){a,
                           b,
                           choose_clip_point(low_is_deeper, low, high),
                           choose_clip_point(low_is_deeper, high, low),
                           low_is_deeper,
                           subtract(high.place, low.place)};
}

KERNEL clipped_sides clip_sides(const body_pair *pair, vec2 delta, vec2 normal) {
    const side a = facing_side(&pair->a_core, pair->a->radius, normal, cross(delta, normal), false);
    const side b = facing_side(&pair->b_core, pair->b->radius, vec2_negate(normal), zero(), true);
    return clip_facing(a, b, dot(delta, normal), !is_box(pair->a->core), !is_box(pair->b->core));
}

/* From the position of b. */
KERNEL vec2 point_at(const body_pair *pair, vec2 normal, lanes height, lanes place) {
    return vec2_add(pair->b_core.offset, rotate((vec2){height, place}, normal));
}

/* The point of b's surface that is nearest to a, or deepest in it, from the position of b. */
KERNEL vec2 witness_on_b(const body_pair *pair, vec2 delta, vec2 normal) {
    if (pair->b->core == POINT_CORE) {
        return vec2_scale(normal, negate(pair->b->radius));
    }
    const clip_point deeper = clip_sides(pair, delta, normal).deeper;
    return point_at(pair, normal, deeper.b_height, deeper.place);
}

/* What a search finds for a vector of pairs. */
typedef struct findings {
    mask present;
    lanes value; /* the time or the distance */
    lanes key;   /* the same, but that a sliding cast may rank a touch later */
    vec2 point;  /* on b */
    vec2 normal; /* from a to b */
} findings;

#endif
