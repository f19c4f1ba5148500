/* The truth that the library is held to: geometry in double precision, by a method of its own. */
#ifndef ORACLE_H
#define ORACLE_H

#include "forms.h"

#include <volley.h>

/* Bit s is set for each status s that names a fault of the shape: 0 for a valid one. */
unsigned oracle_faults(const volley_shape *shape);
/* The same for a shape that is given to a query, which must also have been initialised. */
unsigned oracle_query_faults(const volley_shape *shape);
bool oracle_both_valid(const volley_shape *a, const volley_shape *b);
bool oracle_filter_passes(const volley_shape *a, const volley_shape *b);

/* The calls below take valid shapes. A gap is signed, and leaves the margins out.
 * A chain's edge counts as its segment: edges.h has the rest. */

/* As convex_gap. */
signed_gap oracle_measure(const volley_shape *a, const volley_shape *b, vector shift, vector path);
double oracle_gap_after(const volley_shape *a, const volley_shape *b, vector shift);
double oracle_gap_at(const volley_shape *a, const volley_shape *b, double time);
double oracle_swept_gap(const volley_shape *a, const volley_shape *b, double until);
/* The first time in 0..1 at which the swept gap is at most level, or 2 if there is none. */
double oracle_first_touch(const volley_shape *a, const volley_shape *b, double level);
/* The signed distance of a point from the shape's surface at that time. */
double oracle_surface_distance(const volley_shape *shape, double time, vector point);

/* b's motion as a sees it. */
vector oracle_motion(const volley_shape *a, const volley_shape *b);
/* The length of that, up to where the two have passed each other. */
double oracle_travel(const volley_shape *a, const volley_shape *b);
/* The gap between their shadows on a direction from a to b, at that time. */
double oracle_gap_along(const volley_shape *a, const volley_shape *b, double time,
                        vector direction);
double oracle_margins(const volley_shape *a, const volley_shape *b);
/* The sum of both shapes' sizes and margins. */
double oracle_size(const volley_shape *a, const volley_shape *b);
/* The error that the accuracy rule allows a yes or no, with reach for the relative motion or a far
 * gap. */
double oracle_tolerance(const volley_shape *a, const volley_shape *b, double reach);
/* The same for a distance, which is wider with an ellipse. */
double oracle_distance_tolerance(const volley_shape *a, const volley_shape *b, double reach);
bool has_ellipse(const volley_shape *a, const volley_shape *b);
/* What both include for an instance that is moved, turned or scaled. */
double oracle_placement_error(const volley_shape *shape);
/* What storing a point of the world in floats adds to that. */
double oracle_rounding(vector point);

#endif
