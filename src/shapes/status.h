/* Tells whether a shape is valid, and why not. */
#ifndef VOLLEY_SHAPES_STATUS_H
#define VOLLEY_SHAPES_STATUS_H

#include "shapes/kinds.h"

/* A shape status. */
volley_status volley_shape_status(const volley_shape *shape);

/* A layer of 0 switches a shape off, but with a mask of 0 too it was never initialised. */
static inline volley_status query_status(const volley_shape *shape) {
    return shape != NULL && (shape->layer | shape->mask) == 0 ? VOLLEY_BAD_ARGUMENT
                                                              : volley_shape_status(shape);
}

#endif
