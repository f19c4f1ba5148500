/* Gaps in double precision, to judge differences of rounding. An instance is a sharp polygon. */
#ifndef BENCH_GEOMETRY_H
#define BENCH_GEOMETRY_H

#include "volley.h"

volley_shape shape_in_store(const volley_store *store, size_t row);
/* How far b lies beyond a along the unit axis; negative when their shadows on it overlap. */
double gap_along(const volley_shape *a, const volley_shape *b, double axis_x, double axis_y);
/* Whether the pair is within volley's accuracy, 2^-18 of its size, of just touching. b is a circle
 * only if a is, and neither is a capsule, a taper or an instance. */
bool barely_touching(const volley_shape *a, const volley_shape *b);

#endif
