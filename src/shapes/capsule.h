/* The capsule: a segment with a radius. Its position is its first end, and span leads to the other.
 */
#ifndef VOLLEY_SHAPES_CAPSULE_H
#define VOLLEY_SHAPES_CAPSULE_H

#include "shapes/bodies.h"

KERNEL kind_facts capsule_facts(void) {
    return (kind_facts){POSITION_COLUMNS | 1 << COLUMN_RADIUS | END_COLUMNS, SEGMENT_CORE, false,
                        ROUNDED_BOXES};
}

KERNEL void capsule_load(bodies *body, cursor at) {
    load_position(body, at, capsule_facts());
    load_radius(body, at, capsule_facts());
    const vec2 end = read_vector(at, capsule_facts(), COLUMN_END_X, COLUMN_END_Y);
    body->span = vec2_sub(end, body->position);
    body->valid = both(body->valid, is_number(end));
}

KERNEL body_bounds capsule_bounds(const bodies *body) {
    return (body_bounds){vec2_grow(vec2_half(vec2_abs(body->span)), body->radius),
                         add(body->radius, times(taxicab_length(body->span), 0.5f))};
}

KERNEL core_box capsule_core(const bodies *body) {
    const polar span = to_polar(body->span);
    return (core_box){vec2_half(body->span), span.direction, {times(span.length, 0.5f), zero()}};
}

#endif
