/* The one atlas that the checks share, and a record of what is in it for the oracle. */
#ifndef GEOMETRIES_H
#define GEOMETRIES_H

#include <volley.h>

typedef enum geometry_form { ABSENT, COPY, POLYGON, EDGE } geometry_form;

typedef struct recipe {
    geometry_form form;
    volley_shape shape; /* a copy's */
    float radius;
    size_t count;
    /* The corners that were kept of a polygon, or an edge's two ends. */
    float points[2 * VOLLEY_MAX_CORNERS];
    /* An edge's neighbours: where the one before starts, and where the one after ends. */
    bool joined[2];
    float beyond[2][2];
} recipe;

const volley_atlas *shared_atlas(void);
/* Starts a new atlas, whose numbers begin at 1 again. No row of the old one may be used after. */
void forget_geometries(void);
/* The numbers in use run from 1 to this. */
uint32_t geometry_count(void);

/* Good until the next geometry is added. Its form is ABSENT unless the shape is an instance of a
 * geometry in the shared atlas. */
const recipe *recipe_of(const volley_shape *shape);

/* These return the new number, and stop the program if the library refuses. */
uint32_t add_copy(volley_shape shape);
uint32_t add_hull(size_t count, const float *points, float radius);
/* The edge of that index in an open chain. */
uint32_t add_edge(size_t index, size_t count, const float *points);
/* The edges are numbered in a run, and this returns the first. */
uint32_t add_chain(size_t count, const float *points, bool closed);

/* At (0, 0), and neither turned nor scaled. */
volley_shape in_place(uint32_t geometry);

#endif
