/* A shape of any kind as plain geometry in double, for the calls that take one row at a time. */
#ifndef VOLLEY_ATLAS_CONVEX_H
#define VOLLEY_ATLAS_CONVEX_H

#include "atlas/atlas.h"

typedef enum convex_form {
    ROUNDED_POLYGON, /* with one corner a circle, and with two a capsule */
    TWO_DISCS,       /* of different radii, neither of which holds the other */
    OVAL             /* an ellipse with an area, about its one corner */
} convex_form;

typedef struct convex {
    convex_form form;
    size_t count;
    point2 *corners; /* all different, turning from x toward y */
    double radius;
    union {
        double end_radius; /* of the second of two discs */
        point2 axes[2];    /* an oval's half axes, turning from x toward y */
    };
} convex;

/* Of a valid shape at time 0, from origin. room holds VOLLEY_MAX_CORNERS. */
convex volley_convex_of(const volley_shape *shape, point2 origin, point2 *room);
/* The same for a geometry in its own frame. */
convex volley_convex_of_entry(const atlas_entry *entry, point2 *room);

/* Turns and scales it about the origin, and then shifts it. */
void volley_place_convex(convex *shape, point2 rotation, point2 shift);

static inline double radius_at(const convex *shape, size_t corner) {
    return shape->form == TWO_DISCS && corner == 1 ? shape->end_radius : shape->radius;
}

/* The corner, and the point, that lead along a unit direction. */
size_t volley_leading_corner(const convex *shape, point2 direction);
point2 volley_convex_support(const convex *shape, point2 direction);
extent2 volley_convex_extent(const convex *shape);
/* Half its width and half its height together. */
double volley_convex_size(const convex *shape);
/* How far from the origin it reaches, less its radius, which no turn moves. */
double volley_core_reach(const convex *shape);
/* The centre by which a chain's edge judges its side. */
point2 volley_convex_centre(const convex *shape);

/* ---- The rim: the faces, and an arc around each corner (rim.c) ---- */

typedef struct rim_arc {
    point2 centre, from, to; /* the last two are unit normals */
    double radius, angle;
} rim_arc;

/* An oval gives the unit circle that its axes stretch. */
rim_arc volley_rim_arc(const convex *shape, size_t corner);

/* Points on the rim, whose chords stay within tolerance of it. Start with the first two fields. */
typedef struct rim_walk {
    const convex *shape;
    double tolerance;
    size_t corner, step, steps, points;
    rim_arc arc;
    point2 way, rotation; /* to the next point, and from each to the one after */
} rim_walk;

/* Returns false at the end. */
bool volley_next_rim_point(rim_walk *walker, point2 *point);

#endif
