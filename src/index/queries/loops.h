/* The loops that a backend provides for queries of an index, and the data that they work on.
 *
 * A query alone would wait on each node that it loads, and on each branch that it takes. So queries
 * go through the tree in sets, a step at a time, over lists that are filled without branching. */
#ifndef VOLLEY_INDEX_QUERIES_LOOPS_H
#define VOLLEY_INDEX_QUERIES_LOOPS_H

#include "index/index.h"

enum { SET_QUERIES = 16 };

typedef enum query_purpose { FOR_OVERLAP, FOR_CAST, FOR_NEAREST } query_purpose;

/* A cast's box is where it starts. For the nearest, the box is rounded by radius. A slanted query
 * also lies within width of the line through middle that across is normal to. */
typedef struct query_bounds {
    alignas(64) float min_x[SET_QUERIES];
    float min_y[SET_QUERIES], max_x[SET_QUERIES], max_y[SET_QUERIES], radius[SET_QUERIES];
    float rate_x[SET_QUERIES], rate_y[SET_QUERIES]; /* 1 / move */
    float middle_x[SET_QUERIES], middle_y[SET_QUERIES];
    float across_x[SET_QUERIES], across_y[SET_QUERIES], width[SET_QUERIES];
    uint32_t layer[SET_QUERIES], mask[SET_QUERIES], group[SET_QUERIES];
} query_bounds;

/* One shape, or if that is NULL, count rows of a resolved view. */
typedef struct query_set {
    const volley_index *index;
    leaves all; /* the index's, less their extras for VOLLEY_BARE_ROWS */
    const volley_shape *shape;
    const batch_view *queries;
    size_t count;
    unsigned traits; /* of the queries and the rows together */
    query_purpose purpose;
    /* The bound loop sets the rest. */
    uint32_t valid; /* a bit for each query */
    bool slanted;   /* some query is much narrower than its box */
    query_bounds bounds;
} query_set;

/* Whether a set needs no more of the nodes than their boxes. */
static inline bool is_plain_set(const query_set *set) {
    return !set->slanted && !(set->traits & HAS_FILTER);
}

/* Where in the leaves' columns the row at a position lies. */
static inline size_t leaf_offset(const leaves *all, uint32_t position) {
    return position / GROUP_ROWS * all->stride + position % GROUP_ROWS;
}

/* Waiting for leaves is most of a query's time, once they outgrow the nearer caches. */
KERNEL void prefetch_leaf(const volley_index *index, size_t leaf) {
    const size_t stride = index->all.stride;
    for (size_t item = 0; item < stride; item += GROUP_ROWS) {
        PREFETCH(index->leaf_items + leaf * stride + item);
    }
}

/* ---- Overlap: breadth first ---- */

/* A job is a query's place in its set, above the number of a node or a leaf. */
enum { JOB_SHIFT = 27, LIST_JOBS = 128 };
static inline uint32_t job_query(uint32_t job) { return job >> JOB_SHIFT; }
static inline uint32_t job_target(uint32_t job) { return job & ((1U << JOB_SHIFT) - 1); }

/* Those from next on are still to be done. */
typedef struct job_list {
    size_t next, count;
    uint32_t jobs[LIST_JOBS + GROUP_ROWS];
} job_list;

/* For each job, a bit for each row of its leaf. */
typedef void row_test_loop(const query_set *set, const job_list *leaf_jobs, uint16_t *bits);

/* ---- Casts and nearest: the most promising child first ---- */

/* A key is the least time or distance of anything in a child, with the child's place in its lowest
 * four bits. So the keys of a node differ, and the least one names the next child. */
#define LEAST_KEY 0x1p-100f
/* Past any distance, yet short of a missing child's, whose square overflows: in some rounding modes
 * that gives the greatest float, not infinity. */
#define NO_KEY 0x1p62f

/* Whatever lies within limit has a key of at most this. */
static inline float key_limit(float limit) {
    const float padded = padded_distance(limit > LEAST_KEY ? limit : LEAST_KEY);
    return padded < NO_KEY / 2 ? padded : NO_KEY / 2;
}

/* At height 0 a query has a leaf open, whose children are rows; at 1 a block, and so on. */
enum { HEIGHTS = MOST_LEVELS + 1, KEY_GROUPS = 6 * SET_QUERIES };
typedef float key_group[GROUP_ROWS];

/* One query's way down the tree. */
typedef struct query_stack {
    alignas(32) float next[HEIGHTS]; /* the least key not yet taken, at each height */
    /* The number of the child last taken at each height. At 0, that is a row's position: its leaf
     * times 16 plus its place there. */
    uint32_t taken[HEIGHTS + 1];
    float limit;
    uint32_t query, height; /* where it took a child last */
    key_group *keys;        /* of the open node at each height */
} query_stack;

/* Between circles and points, a row's key is all but its distance. So a search for the nearest can
 * first pick k candidates by keys alone, and test only those. That proves them right unless the
 * next key is as near, or they are further than the limit that the keys were held to. */
enum { MOST_PICKED = 16 };
typedef struct candidate_list {
    /* In order from 1 on, after a key below all others. */
    float keys[1 + MOST_PICKED];
    uint32_t positions[1 + MOST_PICKED];
    float next_key;
    uint32_t rows_left; /* to take, before ties make it give up */
} candidate_list;

typedef struct descent {
    alignas(64) key_group keys[KEY_GROUPS];
    query_stack stacks[SET_QUERIES];
    candidate_list *candidates; /* one a query, only while picking: other searches need the stack */
    size_t top;                 /* the greatest height */
    size_t k;
    uint32_t first_own_row; /* the row that the first query passes over, or one past any */
    /* Those that wait for the row that they have taken to be tested. */
    size_t waiting_count;
    query_stack *waiting[SET_QUERIES + 1];
} descent;

typedef enum descent_step { START_DESCENT, GO_ON_DESCENDING, PICK_BY_DESCENT } descent_step;

/* A row of a small index of circles, as two quads. */
typedef struct few_circle {
    float x, y, radius;
    uint32_t row;
    float margin;
    uint32_t layer, mask, group;
} few_circle;

enum { MOST_FEW_ROWS = 128 };
typedef struct few_circles {
    size_t count;
    float furthest;
    bool is_plain;                      /* no margin, filter or own row bears on the answers */
    few_circle rows[MOST_FEW_ROWS + 1]; /* and then one numbered VOLLEY_NO_ROW */
} few_circles;

/* Writes the nearest row of each of count resolved queries, as a volley_neighbor. */
typedef void few_circles_loop(const few_circles *few, const batch_view *queries, size_t count,
                              uint32_t first_own_row, volley_impact *out);

typedef struct query_loops {
    void (*bound)(query_set *set);
    /* Takes jobs on the nodes of a level, and lists the children that they touch until that is
     * full.
     */
    void (*open_nodes)(const query_set *set, const node *level, job_list *parents,
                       job_list *children);
    /* The rows whose bounds a query touches, and where not NULL, the rows that it hits. */
    row_test_loop *touch_rows, *hit_rows[SPECIALISATIONS];
    /* Takes leaf jobs, and lists each bit as 16 times its job's place plus its own. */
    void (*list_rows)(job_list *leaf_jobs, const uint16_t *bits, job_list *rows);
    /* Moves the waiting queries on until each has ended or waits again. Picking never waits. */
    void (*descend)(const query_set *set, descent *state, descent_step step);
    /* Picks one candidate for a set of one, with no filter. */
    void (*pick_alone)(const query_set *set, descent *state);
    few_circles_loop *nearest_of_few;
    size_t few_rows; /* up to so many, that beats the tree */
} query_loops;

extern INTERNAL const query_loops *const volley_query_loops[];

void OWN(descend)(const query_set *set, descent *state, descent_step step);
few_circles_loop OWN(nearest_of_few);
void OWN(pick_alone)(const query_set *set, descent *state);
void OWN(bound_queries)(query_set *set);

#endif
