/* Each kind of shape as the oracle sees it. These take valid shapes. */
#ifndef FORMS_H
#define FORMS_H

#include "convex.h"

#include <volley.h>

/* A chain's edge has the form of its segment. */
void oracle_form(const volley_shape *shape, convex *form);

/* The shape's share of the accuracy rule's size. A polygon's length is its greatest. */
double size_of(const volley_shape *shape);
/* At (0, 0), and neither turned nor scaled. */
bool is_in_place(const volley_shape *instance);
/* How far an instance reaches from its own origin, as scaled; 0 for other kinds. */
double scaled_reach(const volley_shape *shape);
/* A polygon's centroid, or the midpoint of any other shape, measured from its x, y. */
vector centre_of(const volley_shape *shape);
/* Half its least width. */
double thickness_of(const volley_shape *shape);

/* The kind of the shape, or of the one that it is an instance of. Polygons and edges are
 * VOLLEY_INSTANCE. */
volley_kind plain_kind(const volley_shape *shape);
/* The unit x axis of a shape that has a rotation. */
vector axis_of(const volley_shape *shape);

#endif
