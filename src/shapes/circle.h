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

KERNEL body_bounds circle_bounds(const placed *body) {
    return (body_bounds){{body->radius, body->radius}, body->radius};
}

KERNEL core_box circle_core(const placed *body) { return (core_box){body->axis, body->half}; }

#endif
