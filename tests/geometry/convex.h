/* Any convex shape in double precision, and the signed gap between two. */
#ifndef CONVEX_H
#define CONVEX_H

#include "vector.h"

enum { MOST_DISCS = 64 };

typedef struct disc {
    vector centre;
    double radius;
} disc;

/* The hull of some discs, grown by an ellipse. The discs turn from x toward y. Their centres are
 * measured from anchor, which keeps a small shape precise far from the origin. */
typedef struct convex {
    vector anchor;
    vector half_axes[2]; /* the ellipse's, at right angles; both zero if there is none */
    int count;
    disc discs[MOST_DISCS];
} convex;

/* One disc at anchor. */
void make_disc(convex *shape, vector anchor, double radius);
void add_disc(convex *shape, vector centre, double radius);
/* axis has unit length. */
void make_ellipse(convex *shape, vector anchor, vector axis, vector half);

/* How far the shape reaches from its anchor along a unit direction. */
double convex_reach(const convex *shape, vector direction);

typedef struct signed_gap {
    double distance;
    vector normal; /* the way to move b that widens the gap fastest */
} signed_gap;

/* The gap between a and all that b covers when it is moved by shift and then dragged along path.
 * It is exact but for rounding, unless an ellipse overlaps the other shape: then it is good to
 * 2^-22 of their size. */
signed_gap convex_gap(const convex *a, const convex *b, vector shift, vector path);

#endif
