/* The oracle for solids: rings cut into upright slabs at every point and crossing, the slow way. */
#ifndef REGIONS_H
#define REGIONS_H

#include "convex.h"
#include "trial.h"

enum { MOST_RINGS = 40, MOST_RING_POINTS = 200 };

typedef struct drawing {
    size_t ring_count, point_count, counts[MOST_RINGS];
    float points[2 * MOST_RING_POINTS];
    unsigned options;
} drawing;

/* Ends the ring if last is set. */
void draw_point(drawing *art, vector point, bool last);
/* Point in polygon, by the drawing's rule. */
bool is_drawn_at(const drawing *art, vector point);

typedef struct trapezoid {
    vector corners[4];
    bool filled;
} trapezoid;

/* They cover a box somewhat larger than the drawing. */
typedef struct region {
    size_t count;
    trapezoid *cells;
    vector low, high; /* of the drawing */
    double area, size;
} region;

region cut_into_slabs(const drawing *art);
/* A copy without the cells that are thinner than a width, which rounding may have made. */
region without_slivers(const region *slabs, double width);
void form_of_cell(const region *slabs, const trapezoid *cell, convex *form);
/* The least gap from a shape to the filled cells, or to the empty ones. */
double gap_to_cells(const region *slabs, const convex *shape, vector path, bool filled);

/* A drawing's rows, in an atlas of their own. */
typedef struct solid {
    volley_atlas *atlas;
    size_t count;
    volley_shape *rows;
    volley_batch batch;
} solid;

volley_status make_solid(const drawing *art, solid *made);
void place_solid(solid *made, vector origin, volley_rotation rotation);
void free_solid(solid *made);
double area_of_solid(const solid *made);
bool hits_solid(const solid *made, volley_shape shape);

#endif
