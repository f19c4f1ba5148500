/* Contact points, and the features that name them from step to step. */
#ifndef VOLLEY_GEOMETRY_MANIFOLD_H
#define VOLLEY_GEOMETRY_MANIFOLD_H

#include "geometry/clip.h"

/* ---- Features ----
 *
 * In a stack of equal boxes, a contact is now a corner of a on a face of b, now the reverse, so
 * naming the corner would change the feature at every jitter. With corners and faces numbered
 * anticlockwise, a's number less b's is the same for both readings, stays the same while a corner
 * rolls from one of its faces to the other, and differs at the two ends of a face. It counts modulo
 * 4, or 2 with a capsule, which has two corners and two faces. */

KERNEL lanes one_if(mask condition) { return only_if(condition, splat(1)); }

/* The lanes that are capsules, to a feature. */
KERNEL mask is_flat(const bodies *body, const core_box *core) {
    if (body->core == ROUNDED_BOX_CORE) {
        return equal(core->half.y, zero());
    }
    return body->core == SEGMENT_CORE ? all_lanes() : no_lanes();
}

KERNEL lanes face_number(const side *own, const bodies *body, const core_box *core) {
    const mask below = negative(own->outward.y);
    const lanes of_box = choose(runs_along_x(own->outward), choose(below, splat(3), splat(1)),
                                only_if(negative(own->outward.x), splat(2)));
    return is_box(body->core) ? of_box : choose(is_flat(body, core), one_if(below), of_box);
}

KERNEL lanes other_end(lanes end) { return subtract(splat(1), end); }

/* 1 if the leading corner comes last along a capsule's face. */
KERNEL lanes leading_end(const side *own) {
    return absolute(subtract(one_if(negative(own->outward.x)), one_if(negative(own->outward.y))));
}

/* 1 if the deeper point is at the high end. A capsule that points at the other body has a side of
 * no length, so it goes by where its leading end lies on its long face. */
KERNEL lanes deeper_end(const body_pair *pair, const clipped_sides *sides) {
    lanes end = other_end(one_if(sides->low_is_deeper));
    if (!is_box(pair->b->core)) {
        end = choose(but_not(is_flat(pair->b, &pair->b_core), runs_along_x(sides->b.outward)),
                     other_end(leading_end(&sides->b)), end);
    }
    if (!is_box(pair->a->core)) {
        end = choose(but_not(is_flat(pair->a, &pair->a_core), runs_along_x(sides->a.outward)),
                     leading_end(&sides->a), end);
    }
    return end;
}

KERNEL lanes feature_at(const body_pair *pair, const clipped_sides *sides, lanes end) {
    lanes kept_bits = splat(WHOLE_SHIFT + 3);
    if (!is_box(pair->a->core) || !is_box(pair->b->core)) {
        const mask flat = either(is_flat(pair->a, &pair->a_core), is_flat(pair->b, &pair->b_core));
        kept_bits = choose(flat, splat(WHOLE_SHIFT + 1), kept_bits);
    }
    const lanes count = add(subtract(face_number(&sides->a, pair->a, &pair->a_core),
                                     face_number(&sides->b, pair->b, &pair->b_core)),
                            end);
    /* Modulo the period: shifted and made positive, a whole number is its float's lowest bits. */
    const lanes bits = common_bits(add(count, splat(WHOLE_SHIFT + 8)), kept_bits);
    return subtract(bits, splat(WHOLE_SHIFT));
}

/* Two corners meet on no face, and get a number of their own. */
enum { FEATURE_TWO_CORNERS = 4 };

/* ---- Points ---- */

typedef struct contacts {
    vec2 point;
    lanes distance, feature;
} contacts;

typedef struct manifolds {
    contacts first, second;
    mask has_second;
} manifolds;

KERNEL manifolds only_contact(contacts only) { return (manifolds){only, only, no_lanes()}; }

KERNEL contacts contact_at(const body_pair *pair, vec2 normal, clip_point at, lanes distance,
                           lanes feature) {
    const lanes midway = subtract(at.b_height, times(distance, 0.5f));
    return (contacts){vec2_add(pair->b->position, point_at(pair, normal, midway, at.place)),
                      distance, feature};
}

/* The sides are within 7 degrees of parallel, or the point is within the margins. */
KERNEL mask second_point_counts(const clipped_sides *sides, lanes distance, lanes margins) {
    return either(less_equal(add(sides->a.sine, sides->b.sine), splat(0.125f)),
                  less_equal(distance, margins));
}

/* For the lanes in which one of two rounded boxes is a circle. */
KERNEL contacts circle_contact(const body_pair *pair, const separation *found) {
    const bodies *const a = pair->a, *const b = pair->b;
    const mask of_b = is_point(&pair->b_core);
    const lanes out = add(choose(of_b, b->radius, a->radius), times(found->distance, 0.5f));
    const vec2 offset = vec2_add(vec2_choose(of_b, pair->b_core.offset, pair->a_core.offset),
                                 vec2_scale(found->normal, negate_if(of_b, out)));
    return (contacts){vec2_add(vec2_choose(of_b, b->position, a->position), offset),
                      found->distance, zero()};
}

KERNEL manifolds manifold_of(const body_pair *pair, const separation *found) {
    const bodies *const a = pair->a, *const b = pair->b;
    if (a->core == POINT_CORE || b->core == POINT_CORE) {
        const bodies *const circle = b->core == POINT_CORE ? b : a;
        const lanes out = add(circle->radius, times(found->distance, 0.5f));
        const vec2 point =
            vec2_add(circle->position, vec2_scale(found->normal, circle == b ? negate(out) : out));
        return only_contact((contacts){point, found->distance, zero()});
    }
    const clipped_sides sides = clip_sides(pair, pair->delta, found->normal);
    const lanes end = deeper_end(pair, &sides);
    contacts first = contact_at(
        pair, found->normal, sides.deeper, found->distance,
        choose(found->at_corners, splat(FEATURE_TWO_CORNERS), feature_at(pair, &sides, end)));
    if (may_have_points(pair) && any(has_point(pair))) {
        first.point = vec2_choose(has_point(pair), circle_contact(pair, found).point, first.point);
        first.feature = choose(has_point(pair), zero(), first.feature);
    }
    const lanes second_distance = maximum(sides.shallower.distance, found->distance);
    const mask distinct = less(times(scale_of(pair), 0x1p-20f), sides.width);
    return (manifolds){
        first,
        contact_at(pair, found->normal, sides.shallower, second_distance,
                   feature_at(pair, &sides, other_end(end))),
        both(distinct, second_point_counts(&sides, second_distance, add(a->margin, b->margin)))};
}

#endif
