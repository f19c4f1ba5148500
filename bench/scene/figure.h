/* One row of a scene as an element of SVG. */
#ifndef SCENE_FIGURE_H
#define SCENE_FIGURE_H

#include "bounds.h"

#include <stdio.h>

#define FILL_OPACITY "0.35"

/* The world's (left, top) is drawn at (pixel_x, pixel_y). The last two are in pixels too. */
typedef struct view {
    double left, top, pixel_x, pixel_y, scale, height, least_radius;
} view;

typedef struct figure {
    size_t row;         /* of the scene */
    size_t end;         /* of its rows in the store */
    volley_batch parts; /* those rows, without motion or margin */
    double radius;      /* of a solid, whose parts lack it */
} figure;

/* Steps from a zeroed figure through all the rows. False after the last. */
bool figure_next(const scene_file *scene, const scene_colliders *colliders, figure *each);
bounds figure_bounds(const figure *shown);
/* Writes the element up to its last attribute, and returns its name. */
const char *figure_open(FILE *file, const figure *shown, view frame);

#endif
