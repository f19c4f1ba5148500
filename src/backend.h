/* The table of loops that a backend fills, and the data that they work on.
 *
 * Loops take resolved batches (see tile.h): each column that the traits call for is a plain array,
 * or has stride VOLLEY_SHARED and repeats its value. Columns can be read up to the next whole
 * group. */
#ifndef VOLLEY_BACKEND_H
#define VOLLEY_BACKEND_H

#include "compiler.h"
#include "volley.h"

#include <stdalign.h>
#include <stdatomic.h>

/* Rows are tested a group at a time, and reported a word at a time, whatever the lane count. */
enum { GROUP_ROWS = 16, WORD_ROWS = 64 };

/* The greatest valid magnitude, and how far cos^2 + sin^2 may stray from 1. */
#define NUMBER_LIMIT 0x1p30f
#define ROTATION_LIMIT 0x1p-10f
/* A squared length up to this has lost bits to underflow, and gives no direction. */
#define TINY_SQUARE 0x1p-124f
/* A vector is scaled by this before it is squared for its direction. Otherwise a CPU that flushes
 * subnormal numbers could drop one of two similar squares, and the direction would not be unit. */
#define DIRECTION_SCALE 0x1p16f

/* Bounds must hold every hit that rounding allows, so they grow by a share of the shape's size, a
 * share of its coordinates, and a floor. */
#define SIZE_PADDING 0x1p-16f
#define PLACE_PADDING 0x1p-21f
#define LEAST_PADDING 0x1p-59f

/* Rows whose bounds are further apart than this cannot be within distance. */
static inline float padded_distance(float distance) {
    return distance > 0 ? distance * (1 + SIZE_PADDING) : 0;
}

/* Traits: what a shape or a batch has beyond plain geometry. A loop gets those of both sides. */
enum { HAS_MOTION = 1, HAS_MARGIN = 2, HAS_EXTRAS = HAS_MOTION | HAS_MARGIN, HAS_FILTER = 4 };

/* A form is one compiled copy of a loop: one for each ordered pair of kinds without extras, one for
 * circles with them, and one for the rest that reads the kinds at run time. */
enum {
    KINDS = 4,
    PLAIN_FORMS = KINDS * KINDS,
    FORM_CIRCLES_WITH_EXTRAS = PLAIN_FORMS,
    FORM_GENERAL,
    FORMS
};

#define PLAIN_FORM(a, b) ((size_t)((a)-1) * KINDS + (size_t)((b)-1))

static inline size_t form_of(volley_kind a, volley_kind b, unsigned traits) {
    if (traits & HAS_EXTRAS) {
        return a == VOLLEY_CIRCLE && b == VOLLEY_CIRCLE ? FORM_CIRCLES_WITH_EXTRAS : FORM_GENERAL;
    }
    return PLAIN_FORM(a, b);
}

typedef struct box {
    float min_x, min_y, max_x, max_y;
} box;

/* A padded box around a query shape, with an axis of its own if turned, and a padded disc. */
typedef struct probe {
    float x, y, half_width, half_height, cos, sin, radius;
    bool turned, round; /* round: the disc is the smaller */
} probe;

/* ---- Overlap ---- */

/* Rows as bit masks: bit i of bits[w] stands for row first[w] + i. Words from next on are unread.
 */
enum { LIST_WORDS = 128 };
typedef struct word_list {
    size_t next, count;
    size_t rows; /* in the unread words; the sieve does not count them */
    uint64_t bits[LIST_WORDS];
    uint32_t first[LIST_WORDS];
} word_list;

typedef struct sieve_job {
    const volley_shape *shape;
    bool exact; /* two circles or two AABBs without extras, whose test costs no more than bounds */
    probe around; /* unless exact */
    unsigned batch_traits;
} sieve_job;

/* Sets a bit for each of count rows from first on that is valid and hits, and returns how many. */
typedef size_t scan_loop(const volley_shape *shape, const volley_batch *batch, unsigned traits,
                         size_t first, size_t count, uint64_t *bits);
typedef void rowwise_loop(const volley_batch *a, const volley_batch *b, unsigned traits,
                          size_t count, uint64_t *bits);

/* For a modest shape and up to LIST_WORDS whole words: sets a bit for each row that surely hits,
 * and returns how many. The other rows that might hit fill rim, numbered from first_row. */
typedef size_t split_loop(const volley_shape *shape, const volley_batch *batch, unsigned traits,
                          size_t count, uint32_t first_row, uint64_t *hits, word_list *rim);

/* volley_overlap for a batch of a group to SHORT_ROWS, with only the kinds and hits checked. Unless
 * shape is valid and both have only plain geometry, it returns what otherwise does. */
enum { SHORT_ROWS = 256 };
typedef volley_status row_query(const volley_shape *shape, const volley_batch *batch,
                                volley_rows *hits);
typedef volley_status glance_loop(const volley_shape *shape, const volley_batch *batch,
                                  volley_rows *hits, row_query *otherwise);

typedef struct overlap_loops {
    scan_loop *scan[FORMS];
    rowwise_loop *rowwise[FORMS];
    /* Appends the rows that might hit, numbered from first_row, until the list is full. Returns how
     * many of the count (whole words) it got through: none if the first word is crowded. It reads
     * no rotation or filter. NULL in the reference, which takes no short cuts. */
    size_t (*sieve)(const sieve_job *job, const volley_batch *batch, size_t count,
                    uint32_t first_row, word_list *found);
    split_loop *const *splits;   /* for the forms that gain by it; NULL likewise */
    glance_loop *const *glances; /* for each plain form; NULL likewise */
} overlap_loops;

/* ---- Contacts ---- */

/* The best row so far in a cast, or in a search for the nearest, where time is the distance. */
typedef struct search {
    const volley_batch *shape; /* one shape in shared columns */
    unsigned traits, options;
    volley_impact best; /* with its rank for a time, which bounds the search */
    float time_found;
} search;

/* The rows that a search looks at: count of them from first on. Their numbers are listed in names,
 * or count up from first_name. */
typedef struct search_rows {
    const volley_batch *batch;
    size_t first, count;
    const uint32_t *names;
    uint32_t first_name;
} search_rows;

typedef void search_loop(search *state, const search_rows *rows);
/* Row i of a against row i of b, into count entries of out. */
typedef void contact_loop(const volley_batch *a, const volley_batch *b, unsigned traits,
                          size_t count, void *out);

typedef struct contact_loops {
    contact_loop *separations, *manifolds;
    contact_loop *impacts; /* row is 0 for a hit */
    search_loop *earliest, *nearest;
} contact_loops;

/* ---- Index ---- */

/* A row on its way through the sort: its centre and its first size column travel with it. */
typedef struct record {
    float x, y, size;
    uint32_t row;
} record;

/* A square grid of last + 1 cells a side: a record's cell is first + step_x * column + step_y *
 * line. Whatever lies outside goes to the nearest cell. */
typedef struct grid {
    float min_x, min_y, scale, last, first, step_x, step_y;
} grid;

/* A leaf is a group of rows, a block the node over a group of leaves. */
enum { BLOCK_ROWS = GROUP_ROWS * GROUP_ROWS };

/* The bounds of each child; its rows' layers and masks joined; and their group, if they all share
 * one. A missing child has no layers, and bounds turned inside out. */
typedef struct node {
    alignas(64) float min_x[GROUP_ROWS];
    float min_y[GROUP_ROWS], max_x[GROUP_ROWS], max_y[GROUP_ROWS];
    uint32_t layer[GROUP_ROWS], mask[GROUP_ROWS], group[GROUP_ROWS];
} node;

/* The same for one child, or for a query. */
typedef struct summary {
    box bounds;
    uint32_t layer, mask, group;
} summary;

static inline summary child_of(const node *parent, size_t child) {
    return (summary){
        {parent->min_x[child], parent->min_y[child], parent->max_x[child], parent->max_y[child]},
        parent->layer[child],
        parent->mask[child],
        parent->group[child]};
}

/* Leaves lie one after another, each a group of every column, so leaf i is the rows from
 * i * stride on. The last is filled up with copies of its last row, named VOLLEY_NO_ROW. */
typedef struct leaves {
    volley_batch columns;
    const uint32_t *names;
    const node *blocks;
    size_t stride;
    unsigned traits;
} leaves;

/* A box that moves; an axis with no motion has a huge rate. */
typedef struct path {
    summary start;
    float rate_x, rate_y; /* 1 / move */
} path;

typedef struct block_pair {
    const node *a, *b;
    summary b_all;
    uint32_t a_first_leaf, b_first_leaf;
    bool same, filtered;
} block_pair;

/* A batch of pairs of leaves, each given by its first row, on its way to pairs of rows. An entry of
 * hits holds a pair's number, a row of its a, and a bit for each row of its b which that row hits.
 */
enum { LEAF_PAIRS = 96, HIT_ROW_SHIFT = 16, HIT_PAIR_SHIFT = 20 };
typedef struct leaf_work {
    const leaves *a, *b;
    unsigned traits;
    size_t pair_count, hit_count;
    size_t a_first[LEAF_PAIRS], b_first[LEAF_PAIRS];
    uint32_t hits[(LEAF_PAIRS + 1) * GROUP_ROWS];
} leaf_work;

/* These forms' tests cost too much to spend on a whole leaf, so their hits only have bounds that
 * meet. */
static inline bool is_costly(size_t form) {
    return form == FORM_GENERAL || form == form_of(VOLLEY_CAPSULE, VOLLEY_CAPSULE, 0);
}

/* Fills work from the numbers of its pair_count leaves. With b_leaves NULL, each leaf of a is
 * tested against itself. */
typedef void leaf_loop(leaf_work *work, const uint32_t *a_leaves, const uint32_t *b_leaves);

typedef struct build_loops {
    /* Gives each row its cell, or left_out if it is invalid or switched off, and its record unless
     * records is NULL. Both outputs have room for whole groups. */
    void (*classify)(const volley_batch *batch, unsigned traits, size_t count, uint32_t first_row,
                     const grid *over, uint32_t left_out, uint32_t *cells, record *records);
    box (*extent)(const record *records, size_t count);
    /* The records lie within the grid. cells has room for whole groups. */
    void (*cells)(const record *records, size_t count, const grid *over, uint32_t *cells);
    /* Spreads whole groups of records over the first three columns and the last of each leaf, in
     * place if need be. */
    void (*unpack)(const record *records, size_t leaf_count, size_t stride, uint32_t *first_leaf);
    void (*bound)(const leaves *all, size_t first_leaf, size_t leaf_count, node *block);
} build_loops;

typedef struct node_loops {
    /* These return a bit for each child that the query might hit, with the least time, or squared
     * distance, at which it might. */
    uint32_t (*touched)(const node *parent, const summary *query);
    uint32_t (*entered)(const node *parent, const path *query, float limit, float *times);
    uint32_t (*neared)(const node *parent, const summary *query, float limit, float *squares);
    /* Lists the pairs of leaves of two blocks that might hit: up to BLOCK_ROWS, with a group's room
     * to spare. Within one block, only those with a before b. */
    size_t (*pair_leaves)(const block_pair *blocks, uint32_t *a_leaves, uint32_t *b_leaves);
} node_loops;

typedef struct leaf_loops {
    leaf_loop *test[FORMS];
} leaf_loops;

/* ---- The rest ---- */

typedef struct list_loops {
    /* Takes up to room row numbers out of list. */
    size_t (*take_rows)(word_list *list, uint32_t *rows, size_t room);
} list_loops;

/* These read and write exactly count floats. */
typedef void rotation_loop(size_t count, const float *angles, float *cos, float *sin);
typedef struct rotation_loops {
    rotation_loop *degrees, *radians;
} rotation_loops;

typedef struct backend {
    const overlap_loops *overlap;
    const list_loops *lists;
    const contact_loops *contacts;
    const build_loops *build;
    const node_loops *nodes;
    const leaf_loops *leaves;
    const rotation_loops *rotations;
} backend;

/* The reference, and the one in use. A call reads the latter once, since it may change. */
extern const backend volley_scalar_backend;
const backend *volley_current_backend(void);

/* The one in use without a call, or NULL until the first is chosen. It points to constants, so no
 * ordering is needed. Only the dispatcher writes it. */
extern _Atomic(const backend *) volley_chosen_backend;
static inline const backend *backend_if_chosen(void) {
    return atomic_load_explicit(&volley_chosen_backend, memory_order_relaxed);
}

#endif
