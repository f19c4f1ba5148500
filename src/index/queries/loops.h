/* The loops that a backend provides for queries of an index, and the data that they work on. */
#ifndef VOLLEY_INDEX_QUERIES_LOOPS_H
#define VOLLEY_INDEX_QUERIES_LOOPS_H

#include "index/index.h"
#include "index/queries/ranking.h"

/* Queries go in sets, which are checked and bounded in lanes, and whose rows are tested together.
 */
enum { SET_QUERIES = 16 };

typedef enum query_purpose { FOR_OVERLAP, FOR_CAST, FOR_NEAREST } query_purpose;

typedef float query_floats[SET_QUERIES];

typedef struct query_bounds {
    /* The box in the world. For the nearest it lacks its radius. A cast's is where it starts, with
     * its leading sides as max. */
    alignas(64) query_floats min_x;
    query_floats min_y, max_x, max_y;
    /* Casts and the nearest hold rows against the same box from a position, since far from the
     * origin that rounds much less. Its middle is at offset. */
    query_floats x, y, offset_x, offset_y, half_x, half_y, radius;
    union {
        struct { /* A slanted area also lies within width of a line through middle. */
            query_floats middle_x, middle_y, across_x, across_y, width;
        };
        struct { /* A cast's 1 / move, and where in a node the sides lie that it enters by. */
            query_floats rate_x, rate_y;
            uint32_t entry_x[SET_QUERIES], entry_y[SET_QUERIES];
        };
        struct { /* The envelope of a slanted search for the nearest. */
            query_floats axis_x, axis_y, core_x, core_y, rounding;
        };
    };
    uint32_t layer[SET_QUERIES], mask[SET_QUERIES], group[SET_QUERIES];
} query_bounds;

/* One shape, or if that is NULL, count rows of a resolved view. */
typedef struct query_set {
    const volley_index *index;
    const leaves *all; /* the index's, or edited */
    const volley_shape *shape;
    const batch_view *queries;
    size_t count;
    unsigned traits; /* of the queries and the rows together */
    query_purpose purpose;
    /* The bound loop sets the rest. */
    uint32_t valid, ellipses; /* a bit for each query */
    bool slanted;             /* some query leaves much of its box empty */
    query_bounds bounds;
    leaves edited; /* as by VOLLEY_BARE_ROWS */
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

/* ---- Overlap ----
 *
 * A set goes down the tree a level at a time, over lists that are filled without branching. */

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

/* volley_index_overlap, for an index with rows and no extras. Unless the shape is valid and has
 * none either, it returns what otherwise does. */
typedef volley_status area_query(const volley_index *index, const volley_shape *shape,
                                 volley_rows *hits);
typedef volley_status plain_area_loop(const volley_index *index, const volley_shape *shape,
                                      volley_rows *hits, area_query *otherwise);

/* ---- Casts and nearest ----
 *
 * Each query descends depth first, with a stack, and takes the most promising child first. Alone,
 * it waits on each node that it loads and each branch that it takes. So a set's queries take their
 * steps in turns, over lists that are filled without branching. */

/* A key is the least time or distance of anything in a child, with the child's place in its lowest
 * four bits. So the keys of a node differ, and the least one names the next child. */
#define LEAST_KEY 0x1p-100f
#define NO_KEY 0x1p100f
/* Past any distance, yet short of a missing child's, whose square overflows: in some rounding modes
 * that gives the greatest float, not infinity. */
#define MOST_KEY 0x1p40f

/* Whatever lies within limit has a key of at most this. */
static inline float key_limit(float limit) {
    const float padded = padded_distance(limit > LEAST_KEY ? limit : LEAST_KEY);
    return padded < MOST_KEY ? padded : MOST_KEY;
}

/* At height 0 a query has a leaf open, whose children are rows; at 1 a block, and so on. */
enum { HEIGHTS = MOST_LEVELS + 1 };
typedef float key_group[GROUP_ROWS];

/* The queries of a set share room for so many open nodes. Past a million rows, sets are smaller. */
enum { KEY_GROUPS = 5 * SET_QUERIES };

typedef struct query_stack {
    alignas(64) float next[HEIGHTS]; /* the least key not yet taken, at each height */
    key_group *keys;                 /* of the open node there */
    float limit;
    uint32_t query;
    uint32_t height, number; /* of the lowest open node; each height up divides that by 16 */
    uint32_t position;       /* of the row last taken: its leaf times 16 plus its place there */
} query_stack;

/* It is about to open the root. Later it waits at height 0. */
KERNEL void start_stack(query_stack *stack, size_t query, key_group *all_keys, size_t top,
                        float limit) {
    UNROLLED for (size_t height = 0; height < HEIGHTS; height++) { stack->next[height] = NO_KEY; }
    stack->keys = all_keys + query * (top + 1);
    stack->limit = limit;
    stack->query = (uint32_t)query;
    stack->height = (uint32_t)top;
    stack->number = 0;
}

/* What is wanted of each query of a set. */
typedef struct search_terms {
    size_t top; /* the greatest height */
    size_t k;
    uint32_t most_copies;           /* a child with so many copies is passed over; 0 for none */
    uint32_t own_rows[SET_QUERIES]; /* the rows to pass over, or VOLLEY_NO_ROW */
} search_terms;

typedef struct descent_loops {
    /* Moves a query on until it has taken quota rows whose keys are within its limit, or has ended.
     * Lists their positions, with a group's room to spare, and returns how many. */
    size_t (*alone)(const query_set *set, const search_terms *terms, query_stack *stack,
                    size_t quota, uint32_t *positions);
    /* Moves count queries on to a row each, and keeps those that did not end. Returns how many. The
     * list has room for one more. */
    size_t (*in_turns)(const query_set *set, const search_terms *terms, query_stack **stacks,
                       size_t count);
} descent_loops;

/* The whole search of circles among circles, whose exact test costs no more than a key. The set
 * need not be bounded. It leaves the rankings finished. */
enum { MOST_GATHERED = 512 }; /* the greatest k */
typedef void circles_loop(const query_set *set, const search_terms *terms, ranking *rankings);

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
    plain_area_loop *plain_area[SPECIALISATIONS]; /* where hit_rows has one */
    descent_loops (*descent_for)(const query_set *set,
                                 const search_terms *terms); /* once bounded */
    circles_loop *rank_circles;
    few_circles_loop *nearest_of_few;
    size_t few_rows; /* up to so many, that beats the tree */
} query_loops;

extern INTERNAL const query_loops *const volley_query_loops[];

descent_loops OWN(descent_for)(const query_set *set, const search_terms *terms);
circles_loop OWN(rank_circles);
few_circles_loop OWN(nearest_of_few);
void OWN(bound_queries)(query_set *set);

#endif
