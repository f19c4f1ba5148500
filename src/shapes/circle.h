/* The circle: a point with a radius. */
#ifndef VOLLEY_SHAPES_CIRCLE_H
#define VOLLEY_SHAPES_CIRCLE_H

#include "shapes/placed.h"

KERNEL kind_facts circle_facts(void) {
    return (kind_facts){POSITION_COLUMNS | 1 << COLUMN_RADIUS, POINT_CORE, true, CIRCLES};
}

KERNEL void circle_load(placed *body, cursor at) {
    load_position(body, at, circle_facts());
    load_radius(body, at, circle_facts());
}

/* The same from values that have been read already. */
KERNEL placed circle_from(vec2 position, lanes radius) {
    return (placed){.position = position,
                    .axis = vec2_splat(1, 0),
                    .radius = radius,
                    .valid = both(is_number(position), is_size(radius)),
                    .kind = VOLLEY_CIRCLE,
                    .core = POINT_CORE};
}

KERNEL body_bounds circle_bounds(const placed *body) {
    return (body_bounds){{body->radius, body->radius}, body->radius};
}

KERNEL core_box circle_core(const placed *body) { return (core_box){body->axis, body->half}; }

#endif
