/* The ellipse. It has an OBB's columns, and that box is its bounds. */
#ifndef VOLLEY_SHAPES_ELLIPSE_H
#define VOLLEY_SHAPES_ELLIPSE_H

#include "shapes/obb.h"

KERNEL kind_facts ellipse_facts(void) {
    return (kind_facts){obb_facts().columns, BOX_CORE, true, ELLIPSES};
}

KERNEL void ellipse_load(placed *body, cursor at) { obb_load(body, at); }

KERNEL body_bounds ellipse_bounds(const placed *body) {
    return (body_bounds){obb_bounds(body).half, maximum(body->half.x, body->half.y)};
}

KERNEL core_box ellipse_core(const placed *body) { return obb_core(body); }

#endif
