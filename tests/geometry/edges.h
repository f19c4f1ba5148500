/* The rules in which a chain's edge differs from its segment. */
#ifndef EDGES_H
#define EDGES_H

#include "vector.h"

#include <stdbool.h>
#include <volley.h>

bool is_edge(const volley_shape *shape);
/* Whether the pair is valid and not ruled out by an edge's one side. For a centre within rounding
 * of the edge's line either is right, so the library's separation decides, and its other calls are
 * held to that. */
bool is_answered(const volley_shape *a, const volley_shape *b);

/* The calls below take answered pairs, and normals that point from a to b. */

/* Whether an edge turns the pair's normal at that time away from its segment's. */
bool normal_is_turned(const volley_shape *a, const volley_shape *b, double time);
/* Fails unless the normal has unit length and, if there is an edge, lies in its range. */
bool normal_is_allowed(const volley_shape *a, const volley_shape *b, vector normal);
/* Whether the other shape's shadow across a normal passes the edge's by the length of a neighbour.
 */
bool may_pass_neighbour(const volley_shape *a, const volley_shape *b, vector normal);

#endif
