/* The signed distance between two bodies, and its normal. */
#ifndef VOLLEY_GEOMETRY_DISTANCE_H
#define VOLLEY_GEOMETRY_DISTANCE_H

#include "geometry/cores.h"
#include "geometry/overlap.h"

/* A pair as contacts see it. */
typedef struct body_pair {
    const bodies *a, *b;
    core_box a_core, b_core;
    vec2 delta; /* from the middle of a to the middle of b */
} body_pair;

KERNEL body_pair pair_bodies(const bodies *a, const bodies *b) {
    const core_box a_core = core_of_rounded_box(a), b_core = core_of_rounded_box(b);
    const bool offset = a->core == SEGMENT_CORE || b->core == SEGMENT_CORE;
    return (body_pair){a, b, a_core, b_core,
                       offset ? between_cores(a, &a_core, b, &b_core)
                              : vec2_sub(b->position, a->position)};
}

/* The scale of the rounding in what is computed from a pair's cores. */
KERNEL lanes scale_of(const body_pair *pair) {
    const vec2 halves = vec2_add(pair->a_core.half, pair->b_core.half);
    return add(add(halves.x, halves.y), taxicab_length(pair->delta));
}

/* Whether some lanes may have a point for a core, and others not. */
KERNEL bool may_have_points(const body_pair *pair) { return pair->a->core == ROUNDED_BOX_CORE; }
KERNEL mask has_point(const body_pair *pair) {
    return either(is_point(&pair->a_core), is_point(&pair->b_core));
}

/* Between two cores. The normal points from a to b. */
typedef struct separation {
    lanes distance;
    vec2 normal;
    mask at_corners;      /* the nearest features are two corners ... */
    vec2 between_corners; /* ... this far apart */
} separation;

KERNEL separation separate_points(vec2 delta) {
    const polar apart = to_polar(delta);
    return (separation){apart.length, apart.direction, all_lanes(), delta};
}

/* A box is symmetric about its middle, so it does not matter which of a and b is the point. */
KERNEL separation separate_point_and_box(vec2 delta, const core_box *own) {
    const vec2 local = unrotate(delta, own->axis);
    const vec2 outside = vec2_sub(vec2_abs(local), own->half);
    const polar corner = to_polar(outside);
    const mask at_corner =
        both(corner.has_direction, both(positive(outside.x), positive(outside.y)));
    const vec2 face = vec2_choose(less(outside.x, outside.y), vec2_splat(0, 1), vec2_splat(1, 0));
    return (separation){
        choose(at_corner, corner.length, maximum(outside.x, outside.y)),
        rotate(toward(vec2_choose(at_corner, corner.direction, face), local), own->axis), at_corner,
        rotate(toward(outside, local), own->axis)};
}

/* The better of one box's two axes. */
KERNEL separation separate_by_face(vec2 delta, const core_box *own, const core_box *other,
                                   vec2 slant) {
    const vec2 local = unrotate(delta, own->axis);
    const vec2 outside = vec2_sub(vec2_abs(local), joint_half(own->half, other->half, slant));
    const mask across = less(outside.x, outside.y);
    const vec2 axis = vec2_choose(across, perpendicular(own->axis), own->axis);
    return (separation){choose(across, outside.y, outside.x),
                        vec2_negate_if(negative(choose(across, local.y, local.x)), axis),
                        no_lanes(), vec2_zero()};
}

KERNEL core_box choose_core(mask condition, const core_box *yes, const core_box *no) {
    return (core_box){vec2_zero(), vec2_choose(condition, yes->axis, no->axis),
                      vec2_choose(condition, yes->half, no->half)};
}

/* Boxes that are apart may be nearest at two corners: when the corner of the other that comes
 * closest to the best face lies past that face's end. A point is taken for such a corner, and so
 * gets just what separate_point_and_box gives. */
KERNEL separation try_corners(const body_pair *pair, vec2 delta, separation face, mask face_of_b) {
    if (may_have_points(pair)) {
        face_of_b = either(is_point(&pair->b_core), but_not(face_of_b, is_point(&pair->a_core)));
    }
    const core_box own = choose_core(face_of_b, &pair->b_core, &pair->a_core);
    const core_box other = choose_core(face_of_b, &pair->a_core, &pair->b_core);
    const vec2 to_other = vec2_negate_if(face_of_b, delta);
    const vec2 deepest =
        vec2_sub(to_other, support(&other, vec2_negate_if(face_of_b, face.normal)));
    const vec2 outside = vec2_sub(vec2_abs(unrotate(deepest, own.axis)), own.half);
    const vec2 from_corner = vec2_sub(to_other, support(&own, deepest));
    const separation corner =
        separate_point_and_box(vec2_negate_if(face_of_b, from_corner), &other);

    /* Nearly touching corners give a noisy direction: keep it only if it separates as well. */
    const lanes distance =
        subtract(dot(delta, corner.normal), shadows(&own, &other, corner.normal));
    const lanes noise = times(scale_of(pair), 0x1p-21f);
    mask better =
        both(positive(face.distance), both(positive(minimum(outside.x, outside.y)),
                                           less_equal(subtract(face.distance, noise), distance)));
    lanes best = choose(better, maximum(distance, face.distance), face.distance);
    if (may_have_points(pair)) {
        better = either(better, has_point(pair));
        best = choose(has_point(pair), corner.distance, best);
    }
    return (separation){best, vec2_choose(better, corner.normal, face.normal),
                        both(better, corner.at_corners), corner.between_corners};
}

KERNEL separation separate_boxes(const body_pair *pair, vec2 delta) {
    const vec2 slant = vec2_abs(unrotate(pair->b_core.axis, pair->a_core.axis));
    const separation of_a = separate_by_face(delta, &pair->a_core, &pair->b_core, slant);
    const separation of_b = separate_by_face(delta, &pair->b_core, &pair->a_core, slant);
    const mask face_of_b = less(of_a.distance, of_b.distance);
    const separation face = {choose(face_of_b, of_b.distance, of_a.distance),
                             vec2_choose(face_of_b, of_b.normal, of_a.normal), no_lanes(),
                             vec2_zero()};
    const mask apart = positive(face.distance);
    return any(may_have_points(pair) ? either(apart, has_point(pair)) : apart)
               ? try_corners(pair, delta, face, face_of_b)
               : face;
}

/* With the middle of b at delta from the middle of a. */
KERNEL separation separate_cores(const body_pair *pair, vec2 delta) {
    const bool a_round = pair->a->core == POINT_CORE, b_round = pair->b->core == POINT_CORE;
    if (a_round && b_round) {
        return separate_points(delta);
    }
    separation found = a_round || b_round
                           ? separate_point_and_box(delta, a_round ? &pair->b_core : &pair->a_core)
                           : separate_boxes(pair, delta);
    /* Shared centres part along x, whenever that is among the shortest ways. */
    const mask shared_centre = vec2_is_zero(delta);
    if (any(shared_centre)) {
        const vec2 x_axis = vec2_splat(1, 0);
        const mask as_short = less_equal(shadows(&pair->a_core, &pair->b_core, x_axis),
                                         times(found.distance, -(1 + 0x1p-20f)));
        found.normal = vec2_choose(both(shared_centre, as_short), x_axis, found.normal);
    }
    return found;
}

/* The overlap test has the last word: a distance that rounds to the other side of the margins is
 * moved to the test's side. */
KERNEL lanes on_side_of_test(lanes distance, lanes margins, mask hitting) {
    const lanes limit = absolute(margins);
    const lanes just_over = maximum(add_integers(limit, splat_integer(1)), splat(FLT_MIN));
    return choose(hitting, minimum(distance, limit), maximum(distance, just_over));
}

/* Between the bodies themselves, at time 0. */
KERNEL separation separate(const body_pair *pair, bool general) {
    const bodies *const a = pair->a, *const b = pair->b;
    const mask hitting = hit(a, b, general, general, 0);
    separation found = separate_cores(pair, pair->delta);
    found.distance = on_side_of_test(subtract(found.distance, reach_of(a, b, false)),
                                     general ? add(a->margin, b->margin) : zero(), hitting);
    return found;
}

#endif
