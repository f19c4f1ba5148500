/* Holds the points and normals that the library reports to the oracle. */
#ifndef WITNESS_H
#define WITNESS_H

#include "oracle.h"

/* Moving b along the unit normal is the shortest way to make the pair
 * just touch, and then to part it. */
bool leads_out(const volley_shape *a, const volley_shape *b, vector normal, double tolerance);

bool lies_on(const volley_shape *shape, double time, vector point, double tolerance);

/* point is on b where it is nearest to a or deepest in it, at that time, and the unit normal points
 * out of b. Where an edge turns the normal, it need only be allowed, and the point on b. */
bool faces(const volley_shape *a, const volley_shape *b, double time, vector point, vector normal,
           double tolerance);

#endif
