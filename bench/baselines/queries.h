/* Ways to answer many queries about rows that stand still. */
#ifndef BENCH_BASELINES_QUERIES_H
#define BENCH_BASELINES_QUERIES_H

#include "engine/arena.h"
#include "peers.h"

#define PLAIN_LOOP "plain loop"
#define HILBERT_TREE "Hilbert tree"

enum { MOST_NEIGHBORS = 256 };

/* The same queries as columns and as structs, for each method to read as suits it. */
typedef struct query_list {
    volley_store *columns;
    volley_shape *shapes;
    size_t count;
    size_t k;              /* the nearest rows that each asks for */
    const uint32_t *order; /* in which a baseline takes them; NULL for their own */
} query_list;

/* A method fills the one that its question calls for. */
typedef struct answers {
    volley_neighbor *nearest; /* a baseline gives only the row and the distance */
    volley_impact *earliest;
    volley_pairs *hits; /* empty at the start; a is the query and b the row */
} answers;

typedef struct query_method {
    const char *name;
    /* Optional. Without it, the state is the store of the rows. */
    void *(*create)(arena *memory, const volley_store *rows);
    void (*answer)(const void *state, const query_list *queries, const answers *out);
} query_method;

/* Points against circles of one radius. The k-d tree is pico_tree's, or else nanoflann's. */
extern const query_method loop_nearest, kd_tree_nearest;
/* AABBs against AABBs. */
extern const query_method hilbert_areas;
/* Rays that start in the open, against AABBs or OBBs. */
extern const query_method embree_rays;

static inline size_t query_in_turn(const query_list *queries, size_t turn) {
    return queries->order != NULL ? queries->order[turn] : turn;
}

#endif
