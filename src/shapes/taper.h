/* The taper: the hull of two discs. Its bounds are those of the capsule of the larger radius. */
#ifndef VOLLEY_SHAPES_TAPER_H
#define VOLLEY_SHAPES_TAPER_H

#include "shapes/capsule.h"

KERNEL kind_facts taper_facts(void) {
    return (kind_facts){capsule_facts().columns | 1 << COLUMN_END_RADIUS, SEGMENT_CORE, false,
                        TAPERS};
}

KERNEL void taper_load(placed *body, cursor at) {
    capsule_load(body, at);
    const lanes end_radius = read_geometry(at, taper_facts(), COLUMN_END_RADIUS);
    body->narrowing = subtract(body->radius, end_radius);
    body->radius = maximum(body->radius, end_radius);
    body->valid = both(body->valid, is_size(end_radius));
}

KERNEL body_bounds taper_bounds(const placed *body) { return capsule_bounds(body); }

KERNEL core_box taper_core(const placed *body) { return capsule_core(body); }

#endif
