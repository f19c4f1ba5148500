/* The AABB: an upright box. */
#ifndef VOLLEY_SHAPES_AABB_H
#define VOLLEY_SHAPES_AABB_H

#include "shapes/bodies.h"

KERNEL kind_facts aabb_facts(void) {
    return (kind_facts){POSITION_COLUMNS | HALF_COLUMNS, UPRIGHT_BOX_CORE, true, ROUNDED_BOXES};
}

KERNEL void aabb_load(bodies *body, cursor at) {
    load_position(body, at, aabb_facts());
    load_half_extents(body, at, aabb_facts());
}

KERNEL body_bounds aabb_bounds(const bodies *body) {
    return (body_bounds){body->half, add(body->half.x, body->half.y)};
}

KERNEL core_box aabb_core(const bodies *body) {
    return (core_box){vec2_zero(), body->axis, body->half};
}

#endif
