/* Rounded boxes. The core is a box that may be flat (a capsule) or a point (a
 * circle), so one routine serves all ten pairs where speed matters less than generality. */
#ifndef VOLLEY_SHAPES_CORES_H
#define VOLLEY_SHAPES_CORES_H

#include "shapes/kinds.h"

/* Half a core's shadow on direction, and half the shadows of two together. */
KERNEL lanes shadow(const core_box *core, vec2 direction) {
    return dot(core->half, vec2_abs(unrotate(direction, core->axis)));
}
KERNEL lanes shadows(const core_box *a, const core_box *b, vec2 direction) {
    return add(shadow(a, direction), shadow(b, direction));
}

/* The corner furthest along direction, from the middle. */
KERNEL vec2 support(const core_box *core, vec2 direction) {
    return rotate(toward(core->half, unrotate(direction, core->axis)), core->axis);
}

#endif
