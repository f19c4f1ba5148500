/* New queries every frame about rows that stand still. Building an index or a tree is not timed. */
#ifndef BENCH_QUERIES_WORKLOAD_H
#define BENCH_QUERIES_WORKLOAD_H

#include "baselines/queries.h"
#include "engine/trial.h"

/* The name of a method that tries every row. */
#define BY_SCAN "scan"
/* The name of one that asks all the queries in one call. */
#define MANY_AT_ONCE "many"

enum { USUAL_ROWS = 100000, ROWS_PER_QUERY = 10 };
/* Queries that cost as much as a scan come in this number. */
enum { FEW_QUERIES = 16 };

typedef struct query_world {
    volley_store *rows;
    float side;          /* the rows lie in a square from the origin, but for a cluster's fringe */
    volley_index *index; /* optional, for drawing queries */
    uint64_t seed;
} query_world;

/* What is asked of the rows. */
typedef struct question {
    size_t (*count_hits)(const answers *given, size_t queries);
    /* theirs is volley's too if exact is set, and must then have the same bits. */
    bool (*agree)(const query_world *world, const query_list *queries, const answers *ours,
                  const answers *theirs, bool exact);
    const char *unit;
    size_t k; /* answers to each query */
} question;

typedef struct query_plan {
    const char *name;
    const question *asked;
    query_world world;
    size_t queries;
    volley_shape (*draw)(query_world *world);
    /* Both end with NULL. volley's run on each backend, and the first has no name of its own. */
    const query_method *const *volley, *const *baselines;
} query_plan;

/* count rows with sizes of 1 to 2, one per 100 square units on average. */
query_world create_world(arena *memory, volley_kind kind, unsigned with, size_t count,
                         bool clustered);
/* A point of the world's square. */
volley_shape draw_point(query_world *world);
/* A thin capsule from near one corner of the world to near the opposite one. */
volley_shape draw_beam(query_world *world);
/* The create of a query_method: a volley_index of the rows. */
void *create_index(arena *memory, const volley_store *rows);
/* The usual number of queries for a world. */
size_t usual_queries(const query_world *world);

void add_queries(trial *self, query_plan plan);
/* Runs the trial, and reports the times and every ratio that its contenders allow. */
void run_queries(trial *self);

#endif
