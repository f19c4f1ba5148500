/* Padded bounds along any axis, for query shapes that are long and slanted. */
#ifndef VOLLEY_SHAPES_SWEPT_CORES_H
#define VOLLEY_SHAPES_SWEPT_CORES_H

#include "shapes/bounds.h"
#include "shapes/cores.h"

/* All that a body sweeps: its core, moved up to halfway either way from middle, and rounded. */
typedef struct swept_core {
    core_box core;
    vec2 middle, halfway;
    lanes rounding;
} swept_core;

KERNEL swept_core sweep_core(const placed *body) {
    const vec2 middle = swept_bounds(body, true).middle;
    const lanes padding = add(times(size_of(body, true), SIZE_PADDING), place_padding(middle));
    return (swept_core){core_of(body), middle, vec2_half(body->move),
                        add(add(body->radius, leeway_of(body)), padding)};
}

/* Half its shadow on a unit direction. */
KERNEL lanes swept_shadow(const swept_core *swept, vec2 direction) {
    return add(add(shadow(&swept->core, direction), absolute(dot(swept->halfway, direction))),
               swept->rounding);
}

/* The direction of its motion or of its core's longer side, whichever is longer. */
KERNEL vec2 long_axis(const swept_core *swept) {
    const polar way = to_polar(swept->halfway);
    const vec2 half = swept->core.half, axis = swept->core.axis;
    return vec2_choose(less(maximum(half.x, half.y), way.length), way.direction,
                       vec2_choose(less(half.x, half.y), perpendicular(axis), axis));
}

#endif
