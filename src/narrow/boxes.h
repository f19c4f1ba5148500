/* Pairs of rounded boxes. A capsule's core is a flat box and a circle's a point, so these routines
 * serve all six of their classes. */
#ifndef VOLLEY_NARROW_BOXES_H
#define VOLLEY_NARROW_BOXES_H

#include "narrow/overlap.h"
#include "narrow/pair.h"
#include "shapes/cores.h"

KERNEL core_box box_of(const placed *shape) { return (core_box){shape->axis, shape->half}; }

KERNEL void separate_circles(const placed *a, const placed *b, lanes margins, question asked,
                             answer *restrict found) {
    const vec2 delta = middle_to_middle(a, b);
    const polar apart = to_polar(delta);
    const lanes radii = add(a->radius, b->radius);
    const lanes distance = on_side_of_test(subtract(apart.length, radii), margins,
                                           point_near_origin(delta, add(radii, margins)));
    found->value = found->key = distance;
    found->normal = apart.direction;
    if (asked == ASK_MANIFOLD) {
        found->first = circle_contact(b, vec2_negate(apart.direction), distance);
        found->has_second = no_lanes();
    } else if (asked == ASK_NEIGHBOR) {
        found->point = circle_contact(b, vec2_negate(apart.direction), zero()).point;
    }
}

/* Folds the point into one quadrant of the box, and measures it from the corner. A box is symmetric
 * about its middle, so it does not matter which of a and b is the point. */
KERNEL separation separate_point_and_box(vec2 delta, const core_box *core) {
    const vec2 local = unrotate(delta, core->axis);
    const vec2 outside = vec2_sub(vec2_abs(local), core->half);
    const polar from_corner = to_polar(outside);
    const mask at_corner =
        both(from_corner.has_direction, both(positive(outside.x), positive(outside.y)));
    const vec2 face = vec2_choose(less(outside.x, outside.y), vec2_splat(0, 1), vec2_splat(1, 0));
    return (separation){
        choose(at_corner, from_corner.length, maximum(outside.x, outside.y)),
        rotate(toward(vec2_choose(at_corner, from_corner.direction, face), local), core->axis),
        at_corner, rotate(toward(outside, local), core->axis)};
}

/* The point of a box's outline that faces one at place from its middle, along the outward normal.
 */
KERNEL vec2 nearest_on_box(vec2 place, vec2 outward, const core_box *core) {
    const vec2 local = unrotate(place, core->axis), way = unrotate(outward, core->axis);
    const vec2 within = vec2_min(vec2_max(local, vec2_negate(core->half)), core->half);
    const vec2 lead = toward(core->half, way);
    const mask across = less(absolute(way.x), absolute(way.y));
    return rotate(vec2_choose(across, (vec2){within.x, lead.y}, (vec2){lead.x, within.y}),
                  core->axis);
}

/* A circle at the very middle leaves along x, whenever that is among the shortest ways. */
KERNEL void part_shared_centres(vec2 delta, const core_box *core, separation *found) {
    const mask shared_centre = vec2_is_zero(delta);
    if (any(shared_centre)) {
        const vec2 x_axis = vec2_splat(1, 0);
        const mask as_short =
            less_equal(shadow(core, x_axis), times(found->distance, -(1 + 0x1p-20f)));
        found->normal = vec2_choose(both(shared_centre, as_short), x_axis, found->normal);
    }
}

/* For two boxes or capsules, with the middle of b at delta from the middle of a. It also gives the
 * point of b's core that is nearest to a, or deepest in it. */
void OWN(separate_boxes)(const placed *a, const placed *b, vec2 delta, separation *found,
                         vec2 *on_b);

/* The segment of a pair that has one, and the other shape. An edge comes first, a capsule last. */
KERNEL const placed *segment_of(const shape_pair *pair) {
    return pair->a.family == EDGES ? pair->a.of : pair->b.of;
}
KERNEL const placed *beside_segment(const shape_pair *pair) {
    return pair->a.family == EDGES ? pair->b.of : pair->a.of;
}

#endif
