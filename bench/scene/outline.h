/* One row of a scene as an element of SVG. */
#ifndef SCENE_OUTLINE_H
#define SCENE_OUTLINE_H

#include "bounds.h"

#include <stdio.h>

/* The world's (left, top) is drawn at (pixel_x, pixel_y). The last two are in pixels too. */
typedef struct view {
    double left, top, pixel_x, pixel_y, scale, height, least_radius;
} view;

bounds outline_bounds(const scene_file *scene, const scene_row *row);
/* Writes the element up to its last attribute, and returns its name. */
const char *outline_open(FILE *file, const scene_file *scene, const scene_row *row, view frame);

#endif
