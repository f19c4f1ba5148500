/* Ways to answer many queries about rows that stand still. */
#ifndef BENCH_BASELINES_QUERIES_H
#define BENCH_BASELINES_QUERIES_H

#include "engine/arena.h"
#include "peers.h"

#define PLAIN_LOOP "plain loop"

enum { MOST_NEIGHBORS = 8 };

/* The same queries as columns and as structs, for each method to read as suits it. */
typedef struct query_list {
    volley_store *columns;
    volley_shape *shapes;
    size_t count;
    size_t k; /* the nearest rows that each asks for */
} query_list;

/* A method fills the one that its question calls for. */
typedef struct answers {
    volley_neighbor *nearest; /* a baseline gives only the row and the distance */
    volley_impact *earliest;
    volley_pairs *hits; /* empty at the start; a is the query and b the row */
} answers;

typedef struct query_method {
    const char *name;
    /* Optional, not timed. Without it, the state is the store of the rows. */
    void *(*create)(arena *memory, const volley_store *rows);
    void (*answer)(const void *state, const query_list *queries, const answers *out);
} query_method;

/* Points against circles of one radius. */
extern const query_method loop_nearest, nanoflann_nearest;
/* Circles against circles, or AABBs against AABBs. */
extern const query_method box2d_areas, box2d3_areas;
/* Rays that start in the open, against AABBs or OBBs. */
extern const query_method box2d_rays, box2d3_rays, embree_rays;

static inline void append_hit(volley_pairs *hits, size_t query, uint32_t row) {
    if (hits->count == hits->capacity) {
        reserve_pairs(hits, 1);
    }
    hits->items[hits->count].a = (uint32_t)query;
    hits->items[hits->count++].b = row;
}

#endif
