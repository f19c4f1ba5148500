/* The workload of the scenes that time manifolds or separations of listed pairs. */
#ifndef BENCH_CONTACTS_LISTED_H
#define BENCH_CONTACTS_LISTED_H

#include "engine/trial.h"

/* Adds the geometry with that number, from 0, and returns an instance's. A circle sets radius. */
typedef uint32_t geometry_maker(volley_atlas *atlas, uint64_t *seed, size_t number, float *radius);

/* The margin doubles the area in which a neighbour is listed, and the density gives a body about
 * two listed pairs. */
typedef struct body_set {
    const char *name;
    volley_kind kind;
    float margin, area_per_row;
    /* The rest is for instances. */
    geometry_maker *make;
    size_t geometries; /* the most that there are, which the bodies take in turn */
    bool unlike_pairs; /* each has an even row and an odd one */
    enum { BESIDE_ALL, BESIDE_BOX2D3, BESIDE_NONE } peers; /* those that can hold its shapes */
} body_set;

void add_contacts(trial *self, body_set set);

#endif
