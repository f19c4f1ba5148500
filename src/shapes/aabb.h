/* The AABB: an upright box. */
#ifndef VOLLEY_SHAPES_AABB_H
#define VOLLEY_SHAPES_AABB_H

#include "shapes/placed.h"

KERNEL kind_facts aabb_facts(void) {
    return (kind_facts){POSITION_COLUMNS | HALF_COLUMNS, UPRIGHT_BOX_CORE, true, BOXES};
}

KERNEL void aabb_load(placed *body, cursor at) {
    load_position(body, at, aabb_facts());
    load_half_extents(body, at, aabb_facts());
}

KERNEL body_bounds aabb_bounds(const placed *body) {
    return (body_bounds){body->half, add(body->half.x, body->half.y)};
}

KERNEL core_box aabb_core(const placed *body) { return (core_box){body->axis, body->half}; }

#endif
