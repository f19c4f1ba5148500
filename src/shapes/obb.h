/* The OBB: a box with a rotation. */
#ifndef VOLLEY_SHAPES_OBB_H
#define VOLLEY_SHAPES_OBB_H

#include "shapes/bodies.h"

KERNEL kind_facts obb_facts(void) {
    return (kind_facts){POSITION_COLUMNS | HALF_COLUMNS | ROTATION_COLUMNS, BOX_CORE, true,
                        ROUNDED_BOXES};
}

KERNEL void obb_load(bodies *body, cursor at) {
    load_position(body, at, obb_facts());
    load_half_extents(body, at, obb_facts());
    const vec2 given = read_vector(at, obb_facts(), COLUMN_COS, COLUMN_SIN);
    const lanes squared = length_squared(given);
    /* One Newton step to unit length: used as given, it would hit across a visible gap. */
    body->axis = vec2_scale(given, subtract(splat(1.5f), times(squared, 0.5f)));
    body->unit_rotation = less_equal(absolute(subtract(squared, splat(1))), splat(ROTATION_LIMIT));
    body->valid = both(body->valid, body->unit_rotation);
}

KERNEL body_bounds obb_bounds(const bodies *body) {
    const vec2 slant = vec2_abs(body->axis);
    return (body_bounds){{dot(body->half, slant), dot(body->half, (vec2){slant.y, slant.x})},
                         add(body->half.x, body->half.y)};
}

KERNEL core_box obb_core(const bodies *body) {
    return (core_box){vec2_zero(), body->axis, body->half};
}

#endif
