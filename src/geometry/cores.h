/* Rounded boxes. The core is a box that may be flat (a capsule) or a point (a
 * circle), so one routine serves all ten pairs where speed matters less than generality. */
#ifndef VOLLEY_GEOMETRY_CORES_H
#define VOLLEY_GEOMETRY_CORES_H

#include "shapes/kinds.h"

/* From the middle of a to the middle of b. */
KERNEL vec2 between_cores(const bodies *a, const core_box *a_core, const bodies *b,
                          const core_box *b_core) {
    return vec2_add(vec2_sub(b->position, a->position), vec2_sub(b_core->offset, a_core->offset));
}

/* Half a core's shadow on direction, and half the shadows of two together. */
KERNEL lanes shadow(const core_box *own, vec2 direction) {
    return dot(own->half, vec2_abs(unrotate(direction, own->axis)));
}
KERNEL lanes shadows(const core_box *a, const core_box *b, vec2 direction) {
    return add(shadow(a, direction), shadow(b, direction));
}

/* The corner furthest along direction, from the middle. */
KERNEL vec2 support(const core_box *own, vec2 direction) {
    return rotate(toward(own->half, unrotate(direction, own->axis)), own->axis);
}

#endif
