/* Contacts between figures that are rounded boxes: lanes that may each be a circle, a box or a
 * capsule. The distance decides the hit, so a manifold costs no separate test. */
#ifndef VOLLEY_GEOMETRY_BOXES_H
#define VOLLEY_GEOMETRY_BOXES_H

#include "geometry/figure.h"

KERNEL bodies body_of_figure(const figure *own, bool round) {
    return (bodies){.position = own->position,
                    .move = own->move,
                    .radius = own->radius,
                    .margin = own->margin,
                    .core = round ? POINT_CORE : ROUNDED_BOX_CORE};
}

/* one and other are the bodies of a and b. */
KERNEL body_pair pair_figures(const figure *a, const figure *b, const bodies *one,
                              const bodies *other) {
    return (body_pair){one,
                       other,
                       {a->offset, a->axis, a->half},
                       {b->offset, b->axis, b->half},
                       between_figures(a, b)};
}

/* Between the cores, and the same bits for either order of the two. */
KERNEL separation separate_in_order(const body_pair *pair, vec2 delta) {
    if (pair->a->core == POINT_CORE || pair->b->core == POINT_CORE) {
        return separate_cores(pair, delta);
    }
    const mask swap = points_backward(delta);
    const body_pair ordered = {pair->a, pair->b, choose_core(swap, &pair->b_core, &pair->a_core),
                               choose_core(swap, &pair->a_core, &pair->b_core), delta};
    separation found = separate_cores(&ordered, vec2_negate_if(swap, delta));
    found.normal = vec2_negate_if(swap, found.normal);
    return found;
}

/* The same bits in a fraction of the time, if every lane has a circle. */
KERNEL separation separate_from_circle(const body_pair *pair) {
    const mask swap = points_backward(pair->delta);
    const mask box_is_a =
        either(but_not(swap, is_point(&pair->a_core)), but_not(is_point(&pair->b_core), swap));
    const bodies circle = {.core = POINT_CORE};
    const body_pair ordered = {&circle,
                               pair->b,
                               {vec2_zero(), vec2_splat(1, 0), vec2_zero()},
                               choose_core(box_is_a, &pair->a_core, &pair->b_core),
                               pair->delta};
    separation found = separate_cores(&ordered, vec2_negate_if(swap, pair->delta));
    found.normal = vec2_negate_if(swap, found.normal);
    return found;
}

KERNEL mask boxes_hit(const body_pair *pair, lanes core_distance) {
    return less_equal(core_distance, with_slack(reach_of(pair->a, pair->b, true), scale_of(pair)));
}

KERNEL lanes distance_of_boxes(const body_pair *pair, lanes core_distance) {
    return on_side_of_test(subtract(core_distance, reach_of(pair->a, pair->b, false)),
                           add(pair->a->margin, pair->b->margin), boxes_hit(pair, core_distance));
}

#endif
