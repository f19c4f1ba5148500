/* The bounds of one shape, before they are rounded to the world's grid. */
#ifndef VOLLEY_MEASURE_MEASURE_H
#define VOLLEY_MEASURE_MEASURE_H

#include "atlas/points.h"

/* Of a valid shape, with its margin and its motion, from its x, y. */
extent2 volley_shape_extent(const volley_shape *shape);

#endif
