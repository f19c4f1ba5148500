/* New queries every frame about rows that stand still: by volley, and by its strongest peer. */
#ifndef BENCH_QUERIES_WORKLOAD_H
#define BENCH_QUERIES_WORKLOAD_H

#include "baselines/queries.h"
#include "engine/trial.h"

/* The name of a method that tries every row. */
#define BY_SCAN "scan"
/* The name of one that asks all the queries in one call. */
#define MANY_AT_ONCE "many"

enum { USUAL_ROWS = 100000, ROWS_PER_QUERY = 10, MOST_METHODS = 3 };

typedef struct query_world {
    volley_store *rows;
    float left, side;    /* the rows lie in a square from (left, 0), but for a cluster's fringe */
    float nearby;        /* how far from a row draw_beside_a_row goes, along each axis */
    volley_index *index; /* for drawing rays */
    uint64_t seed;
} query_world;

/* What is asked of the rows, and the ways to ask it. */
typedef struct question {
    size_t (*count_hits)(const answers *given, size_t entries);
    /* theirs is volley's too if exact is set, and must then have the same bits. */
    bool (*agree)(const query_world *world, const query_list *queries, const answers *ours,
                  const answers *theirs, bool exact);
    query_method methods[MOST_METHODS]; /* volley's; the first has no name of its own */
    const query_method *peer;           /* NULL if this build lacks it */
} question;

extern const question nearest_rows, earliest_hit, overlapped_rows;

typedef volley_shape query_drawer(query_world *world);

typedef struct query_plan {
    const char *name;
    const question *asked;
    query_world world;
    query_drawer *draw;
    size_t k;       /* answers to each query */
    size_t queries; /* in a frame; 0 for one to every ROWS_PER_QUERY rows */
    bool with_scan, with_peer;
} query_plan;

/* count rows with sizes of 1 to 2, one per 100 square units on average. */
query_world create_world(arena *memory, volley_kind kind, unsigned with, size_t count,
                         bool clustered);
query_world create_equal_circles(arena *memory, size_t count, float radius, bool clustered);
/* Points of the world's square, and near its rows. */
query_drawer draw_point, draw_beside_a_row;
/* A ray that starts in the open and crosses a few rows' spacings, and an AABB with a few rows. */
query_drawer draw_short_ray, draw_area;
/* The create of a query_method: a volley_index of the rows. */
void *create_index(arena *memory, const volley_store *rows);

/* Building is not timed. */
workload *add_queries(trial *self, query_plan plan);
/* Only building is timed. The queries then check what was built. */
void add_builds(trial *self, query_plan plan);
/* Runs the trial, and reports the times and every ratio that its contenders allow. */
void run_queries(trial *self);
/* The scene of the nearest among the centres of a user's rows. */
void ask_about_centres(trial *self, const volley_store *rows);

#endif
