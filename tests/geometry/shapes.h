/* Random shapes, aimed at the places where float geometry goes wrong. */
#ifndef SHAPES_H
#define SHAPES_H

#include "dice.h"
#include "vector.h"

#include <volley.h>

/* What the shapes of one trial have in common. */
typedef struct world {
    double scale;              /* a typical size, a power of two */
    vector origin;             /* where the shapes are */
    vector axis;               /* a direction that many faces, segments and paths share */
    int stretch;               /* some lengths reach scale * 2^stretch */
    bool on_grid;              /* numbers are multiples of scale / 4, which makes ties */
    bool all_kinds;            /* else only circles, boxes and capsules */
    bool mixes_kinds;          /* within one side */
    double zoom;               /* about how much instances scale their geometries */
    uint32_t older_geometries; /* were in the atlas before, and are not for this trial */
    bool margins, motion, filters, faults;
} world;

world random_world(dice *random);
/* Draws margins, motion, filters and faults anew. */
void vary_options(world *place, dice *random);
volley_kind random_rounded_box(dice *random);
volley_kind random_kind(const world *place, dice *random);
/* Spread evenly over the exponents from low to high. */
double power_between(dice *random, int low, int high);
double random_length(const world *place, dice *random);
/* To the world's grid, if it has one. */
vector snap_both(const world *place, vector value);
vector random_direction(const world *place, dice *random);

/* A valid shape at (0, 0). */
volley_shape random_shape(const world *place, volley_kind kind, dice *random);
/* Gives it a geometry of the shared atlas, and a rotation. */
void make_instance(volley_shape *shape, const world *place, dice *random);
/* These take a shape at (0, 0). place_near puts it inside, around or only just touching other. */
void place_near(volley_shape *shape, const volley_shape *other, const world *place, dice *random);
void place_clear(volley_shape *shape, const volley_shape *other, const world *place, dice *random);

/* Sets one field to a value on the edge of validity, on either side of it. Fields that the kind
 * does not use are picked too. It only moves bits. */
void spoil(volley_shape *shape, dice *random);

#endif
