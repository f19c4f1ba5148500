/* Clips the two faces that meet along a normal to the stretch that they share. Heights run along
 * the normal and places across it, both from the middle of b. */
#ifndef VOLLEY_NARROW_CLIP_H
#define VOLLEY_NARROW_CLIP_H

#include "narrow/pair.h"

/* The side of a core that faces the other shape. It falls away from its leading corner at an angle
 * of at most 45 degrees. */
typedef struct clip_side {
    lanes height;        /* of the leading corner, from its own middle toward the other shape */
    lanes leading;       /* the place of the leading corner */
    lanes low, high;     /* the places of the ends */
    lanes sine, tangent; /* of that angle */
    lanes radius;
} clip_side;

/* How far the surface stands out at a place: over the round cap, then down the flat. A radius of 0
 * gives the same whether or not it counts as rounded. */
KERNEL lanes surface_at(const clip_side *face, lanes place, bool rounded) {
    lanes offset = absolute(subtract(place, face->leading));
    lanes height = face->height;
    if (rounded) {
        const lanes on_cap = minimum(offset, multiply(face->radius, face->sine));
        height = add(height, square_root(subtract(square(face->radius), square(on_cap))));
        offset = subtract(offset, on_cap);
    }
    return subtract(height, multiply(offset, face->tangent));
}

/* One end of the stretch where the two sides face each other. */
typedef struct clip_point {
    lanes place, b_height, distance;
} clip_point;

typedef struct clipped_sides {
    clip_side a, b;
    clip_point deeper, shallower;
    mask low_is_deeper;
    lanes width;
} clipped_sides;

KERNEL clip_point clip_at(const clip_side *a, const clip_side *b, lanes apart, lanes place,
                          bool rounded) {
    const lanes b_surface = surface_at(b, place, rounded);
    const lanes a_surface = surface_at(a, place, rounded);
    return (clip_point){place, negate(b_surface), subtract(apart, add(a_surface, b_surface))};
}

KERNEL clip_point choose_clip_point(mask condition, clip_point yes, clip_point no) {
    return (clip_point){choose(condition, yes.place, no.place),
                        choose(condition, yes.b_height, no.b_height),
                        choose(condition, yes.distance, no.distance)};
}

/* Sets all but the two sides, whose middles are apart along the normal. */
KERNEL void clip_sides(clipped_sides *sides, lanes apart) {
    const clip_side *const a = &sides->a, *const b = &sides->b;
    const bool rounded = any(positive(add(a->radius, b->radius)));
    const clip_point low = clip_at(a, b, apart, clamp(a->low, b->low, b->high), rounded);
    const clip_point high = clip_at(a, b, apart, clamp(a->high, b->low, b->high), rounded);
    sides->low_is_deeper = less_equal(low.distance, high.distance);
    sides->deeper = choose_clip_point(sides->low_is_deeper, low, high);
    sides->shallower = choose_clip_point(sides->low_is_deeper, high, low);
    sides->width = subtract(high.place, low.place);
}

/* The point midway between the surfaces, which are distance apart there. */
KERNEL contact_point contact_at(const placed *b, vec2 normal, clip_point at, lanes distance,
                                lanes feature) {
    const vec2 midway = {subtract(at.b_height, times(distance, 0.5f)), at.place};
    return (contact_point){vec2_add(b->position, vec2_add(b->offset, rotate(midway, normal))),
                           distance, feature};
}

KERNEL mask has_two_ends(const clipped_sides *sides, lanes scale) {
    return less(times(scale, 0x1p-20f), sides->width);
}

/* The sides are within 7 degrees of parallel, or the point is within the margins. */
KERNEL mask second_point_counts(const clipped_sides *sides, lanes distance, lanes margins) {
    return either(less_equal(add(sides->a.sine, sides->b.sine), splat(0.125f)),
                  less_equal(distance, margins));
}

#endif
