/* The capsule: a segment with a radius. Its position is its first end, and span leads to the other.
 */
#ifndef VOLLEY_SHAPES_CAPSULE_H
#define VOLLEY_SHAPES_CAPSULE_H

#include "shapes/placed.h"

KERNEL kind_facts capsule_facts(void) {
    return (kind_facts){POSITION_COLUMNS | 1 << COLUMN_RADIUS | END_COLUMNS, SEGMENT_CORE, false,
                        CAPSULES};
}

KERNEL void capsule_load(placed *body, cursor at) {
    load_position(body, at, capsule_facts());
    load_radius(body, at, capsule_facts());
    body->end = read_vector(at, capsule_facts(), COLUMN_END_X, COLUMN_END_Y);
    body->span = vec2_sub(body->end, body->position);
    body->offset = vec2_half(body->span);
    body->valid = both(body->valid, is_number(body->end));
}

KERNEL body_bounds capsule_bounds(const placed *body) {
    return (body_bounds){vec2_grow(vec2_half(vec2_abs(body->span)), body->radius),
                         add(body->radius, times(taxicab_length(body->span), 0.5f))};
}

KERNEL core_box capsule_core(const placed *body) {
    const polar span = to_polar(body->span);
    return (core_box){span.direction, {times(span.length, 0.5f), zero()}};
}

/* Given a segment's two ends, sets what follows from them. */
KERNEL void join_ends(placed *body) {
    body->span = from_anchor(body, body->end, body->end_anchor);
    body->offset = vec2_add(body->anchor, vec2_half(body->span));
    const core_box core = capsule_core(body);
    body->axis = core.axis;
    body->half = core.half;
}

#endif
