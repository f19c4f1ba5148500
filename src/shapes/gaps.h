/* A lower bound on the distance from a query to upright boxes, which holds tight where the query's
 * own box does not: around one that is large and round, or long and slanted. */
#ifndef VOLLEY_SHAPES_GAPS_H
#define VOLLEY_SHAPES_GAPS_H

#include "shapes/bounds.h"
#include "shapes/cores.h"

/* The rounded box, or the ellipse within its core, that holds a shape. */
typedef struct envelope {
    core_box core;
    lanes rounding; /* padded */
    mask is_ellipse;
} envelope;

KERNEL envelope envelope_of(const placed *body) {
    const lanes padding =
        add(times(size_of(body, false), SUPPORT_PADDING), splat(2 * LEAST_PADDING));
    const lanes key =
        needs_atlas(body->kind) ? body->key : splat_integer(facts_of(body->kind).family);
    return (envelope){core_of(body), add(body->radius, padding), is_of_family(key, ELLIPSES)};
}

/* The gap along any direction is no more than the distance. This takes one that is nearly the
 * normal of one envelope, in every lane, toward each box. Those lie at delta from its middle. */
KERNEL lanes gap_from_envelope(const envelope *query, vec2 delta, vec2 half) {
    const vec2 local = unrotate(delta, query->core.axis), core = query->core.half;
    const vec2 outside = vec2_max(vec2_sub(vec2_abs(local), core), vec2_zero());
    vec2 toward_box = toward(outside, local);
    if (any(query->is_ellipse)) {
        const vec2 grown = vec2_grow(core, add(add(outside.x, outside.y), splat(LEAST_PADDING)));
        const lanes share = divide(square(grown.y), length_squared(grown));
        toward_box = vec2_multiply(local, (vec2){share, subtract(splat(1), share)});
    }
    const vec2 normal = to_polar(toward_box).direction;
    const lanes height = any(query->is_ellipse)
                             ? square_root(length_squared(vec2_multiply(core, normal)))
                             : dot(core, vec2_abs(normal));
    const lanes shadow_of_box = add(dot(half, vec2_abs(rotate(normal, query->core.axis))),
                                    times(add(half.x, half.y), SUPPORT_PADDING));
    return subtract(times(dot(local, normal), 1 - SUPPORT_PADDING),
                    add(add(height, query->rounding), shadow_of_box));
}

#endif
