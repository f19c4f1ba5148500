/* The OBB: a box that points in a direction. */
#ifndef VOLLEY_SHAPES_OBB_H
#define VOLLEY_SHAPES_OBB_H

#include "shapes/placed.h"

KERNEL kind_facts obb_facts(void) {
    return (kind_facts){POSITION_COLUMNS | HALF_COLUMNS | ROTATION_COLUMNS, BOX_CORE, true, BOXES};
}

/* For any finite length, and (1, 0) for none. It divides, so that (0, 5) gives exactly (0, 1). */
KERNEL vec2 unit_direction(vec2 given) {
    const lanes largest = maximum(absolute(given.x), absolute(given.y));
    const lanes rescale =
        choose(less(largest, splat(1 / ORDINARY_LENGTH)), splat(EXTREME_RESCALE),
               choose(less(splat(ORDINARY_LENGTH), largest), splat(1 / EXTREME_RESCALE), splat(1)));
    const vec2 scaled = {choose(positive(largest), multiply(given.x, rescale), splat(1)),
                         multiply(given.y, rescale)};
    const lanes length = square_root(length_squared(scaled));
    return (vec2){divide(scaled.x, length), divide(scaled.y, length)};
}

KERNEL void obb_load(placed *body, cursor at) {
    load_position(body, at, obb_facts());
    load_half_extents(body, at, obb_facts());
    const vec2 given = read_vector(at, obb_facts(), COLUMN_COS, COLUMN_SIN);
    const lanes squared = length_squared(given);
    /* Most rotations are all but unit, and one Newton step costs far less than a root. */
    body->axis = vec2_scale(given, subtract(splat(1.5f), times(squared, 0.5f)));
    body->rotation_square = squared;
    body->valid = both(body->valid, equal(squared, squared));
    const mask far_from_unit = less(splat(NEARLY_UNIT), absolute(subtract(squared, splat(1))));
    if (UNLIKELY(any(far_from_unit))) {
        body->axis = vec2_choose(far_from_unit, unit_direction(given), body->axis);
        body->valid = both(body->valid, vec2_within(vec2_abs(given), vec2_splat(FLT_MAX, FLT_MAX)));
    }
}

KERNEL body_bounds obb_bounds(const placed *body) {
    const vec2 slant = vec2_abs(body->axis);
    return (body_bounds){{dot(body->half, slant), dot(body->half, (vec2){slant.y, slant.x})},
                         add(body->half.x, body->half.y)};
}

KERNEL core_box obb_core(const placed *body) { return (core_box){body->axis, body->half}; }

#endif
