/* The loops that a backend provides for the index, and the data that they work on. */
#ifndef VOLLEY_INDEX_LOOPS_H
#define VOLLEY_INDEX_LOOPS_H

#include "batch/view.h"
#include "narrow/specialisations.h"
#include "shapes/bounds.h"

#include <stdalign.h>

/* A row on its way through the sort: its centre and its first size column travel with it. */
typedef struct record {
    float x, y, size;
    uint32_t row;
} record;

/* A grid of last + 1 cells a side: a record's cell is first + step_x * column + step_y *
 * line. Whatever lies outside goes to the nearest cell. */
typedef struct grid {
    float min_x, min_y, scale_x, scale_y, last, first, step_x, step_y;
} grid;

/* A leaf is a group of rows, a block the node over a group of leaves. */
enum { BLOCK_ROWS = GROUP_ROWS * GROUP_ROWS };

/* The bounds of each child; its rows' layers and masks joined; and their group, if they all share
 * one. A missing child has no layers, and bounds turned inside out. */
typedef struct node {
    alignas(64) float min_x[GROUP_ROWS];
    float min_y[GROUP_ROWS], max_x[GROUP_ROWS], max_y[GROUP_ROWS];
    uint32_t layer[GROUP_ROWS], mask[GROUP_ROWS], group[GROUP_ROWS];
    uint32_t copies[GROUP_ROWS]; /* see index/copies.h */
} node;

/* The same for one child, or for a query. */
typedef struct summary {
    box bounds;
    uint32_t layer, mask, group;
} summary;

static inline void set_child_bounds(node *parent, size_t child, box bounds) {
    parent->min_x[child] = bounds.min_x;
    parent->min_y[child] = bounds.min_y;
    parent->max_x[child] = bounds.max_x;
    parent->max_y[child] = bounds.max_y;
}

static inline summary child_of(const node *parent, size_t child) {
    return (summary){
        {parent->min_x[child], parent->min_y[child], parent->max_x[child], parent->max_y[child]},
        parent->layer[child],
        parent->mask[child],
        parent->group[child]};
}

/* A move that most rows share, as in a scrolling level. All of an index's bounds are those of an
 * observer who moves so, or they would be as long as the move. */
typedef struct drift {
    float x, y;
} drift;

static inline bool is_same_frame(drift a, drift b) { return a.x == b.x && a.y == b.y; }

KERNEL void enter_frame(placed *body, drift frame) {
    body->move = vec2_sub(body->move, vec2_splat(frame.x, frame.y));
}

/* Without extras the body has no move, and its frame must have none. */
KERNEL placed load_in_frame(cursor at, volley_kind kind, bool extras, drift frame) {
    placed body;
    load_into(&body, at, kind, extras);
    if (extras) {
        enter_frame(&body, frame);
    }
    return body;
}

/* What covers bounds that were taken in one frame, in another. */
static inline box box_in_frame(box bounds, drift from, drift to) {
    if (LIKELY(is_same_frame(from, to)) || bounds.max_x < bounds.min_x) {
        return bounds;
    }
    const float x = from.x - to.x, y = from.y - to.y;
    const float place = fabsf(bounds.min_x) + fabsf(bounds.min_y) + half_perimeter(bounds);
    const float padding = (fabsf(x) + fabsf(y)) * SIZE_PADDING + place * PLACE_PADDING;
    return (box){
        bounds.min_x + ((x < 0 ? x : 0) - padding), bounds.min_y + ((y < 0 ? y : 0) - padding),
        bounds.max_x + ((x > 0 ? x : 0) + padding), bounds.max_y + ((y > 0 ? y : 0) + padding)};
}

/* Leaves lie one after another, each a group of every column, so leaf i is the rows from
 * i * stride on. The last is filled up with copies of its last row, numbered VOLLEY_NO_ROW. So is
 * what remains of a row that has left a tracker's leaf. */
typedef struct leaves {
    batch_view columns;
    const uint32_t *row_numbers;
    const node *blocks;
    size_t stride;
    unsigned traits;
    bool has_bounds, has_copies;
    drift frame;
    uint64_t atlas_changes; /* the atlas's count of them when the rows were taken */
} leaves;

/* Around all that each of a leaf's rows touches during the step, padded for rounding. */
typedef struct leaf_bounds {
    alignas(64) float min_x[GROUP_ROWS];
    float min_y[GROUP_ROWS], max_x[GROUP_ROWS], max_y[GROUP_ROWS];
} leaf_bounds;

/* Leaves keep those where finding them again would cost the most: an instance must be placed. A
 * tracker's keep them for every kind, with room to move. */
KERNEL bool keeps_bounds(volley_kind kind) { return !is_simple_kind(kind); }

/* They come just before the rows' numbers. */
KERNEL const leaf_bounds *kept_bounds_at(const leaves *all, size_t first) {
    return (const leaf_bounds *)(const void *)(all->row_numbers + first) - 1;
}
KERNEL const leaf_bounds *kept_bounds_of(const leaves *all, size_t leaf) {
    return kept_bounds_at(all, leaf * all->stride);
}

KERNEL void store_row_bounds(leaf_bounds *rows, size_t first, upright bounds) {
    const vec2 half = vec2_grow(bounds.half, place_padding(bounds.middle));
    store(rows->min_x + first, subtract(bounds.middle.x, half.x));
    store(rows->min_y + first, subtract(bounds.middle.y, half.y));
    store(rows->max_x + first, add(bounds.middle.x, half.x));
    store(rows->max_y + first, add(bounds.middle.y, half.y));
}

static inline const uint32_t *leaf_column(const leaves *all, size_t number) {
    return (const void *)all->columns.columns[number].data;
}

static inline void note_atlas_changes(leaves *all) {
    all->atlas_changes = all->columns.atlas != NULL ? all->columns.atlas->changes : 0;
}

static inline bool atlas_has_changed(const leaves *all) {
    return all->columns.atlas != NULL && all->columns.atlas->changes != all->atlas_changes;
}

/* Whether the geometry of the row at an offset has been removed since. Its number may stand for
 * another by now, which the row must not take on. */
static inline bool lost_its_geometry(const leaves *all, size_t offset) {
    return UNLIKELY(atlas_has_changed(all)) && kind_of_row(&all->columns, offset) != 0 &&
           needs_atlas(kind_of_row(&all->columns, offset)) &&
           entry_of(all->columns.atlas, leaf_column(all, COLUMN_GEOMETRY)[offset])->generation >
               all->atlas_changes;
}

typedef struct block_pair {
    const node *a, *b;
    summary b_all; /* in a's frame */
    drift a_frame, b_frame;
    uint32_t a_first_leaf, b_first_leaf;
    bool same, plain; /* plain: with no filter, and in one frame */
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

/* Drops those of count entries that have no hits, and returns how many are left. */
static inline size_t close_up_hits(uint32_t *hits, size_t count) {
    size_t kept = 0;
    memset(hits + count, 0, LOADED_TOGETHER * sizeof *hits);
    for (size_t first = 0; first < count; first += LOADED_TOGETHER) {
        uint32_t entries[LOADED_TOGETHER];
        UNROLLED for (size_t i = 0; i < LOADED_TOGETHER; i++) { entries[i] = hits[first + i]; }
        UNROLLED for (size_t i = 0; i < LOADED_TOGETHER; i++) {
            hits[kept] = entries[i];
            kept += (uint16_t)entries[i] != 0;
        }
    }
    return kept;
}

/* These pairs' tests cost too much to spend on a whole leaf, so their hits only have bounds that
 * meet. */
static inline bool is_costly(size_t pair) { return pair == GENERAL_PAIR || pair == COSTLY_PAIR; }

/* Fills work from the numbers of its pair_count leaves. With b_leaves NULL, each leaf of a is
 * tested against itself. */
typedef void leaf_loop(leaf_work *work, const uint32_t *a_leaves, const uint32_t *b_leaves);
/* The same for any kinds, by bounds alone. Returns the count of hits. */
size_t OWN(meet_row_bounds)(leaf_work *work, const uint32_t *a_leaves, const uint32_t *b_leaves);

typedef struct build_loops {
    /* Gives each row its cell, or left_out if it is invalid or switched off, and its record unless
     * records is NULL. Both outputs have room for whole groups. */
    void (*classify)(const batch_view *batch, unsigned traits, size_t count, uint32_t first_row,
                     const grid *over, uint32_t left_out, uint32_t *cells, record *records);
    box (*extent)(const record *records, size_t count);
    /* The records lie within the grid. cells has room for whole groups. */
    void (*cells)(const record *records, size_t count, const grid *over, uint32_t *cells);
    /* Spreads whole groups of records over the first three columns and the last of each leaf, in
     * place if need be. */
    void (*unpack)(const record *records, size_t leaf_count, size_t stride, uint32_t *first_leaf);
    /* Also writes the bounds that the leaves keep. items is what all points into. */
    void (*bound)(const leaves *all, uint32_t *items, size_t first_leaf, size_t leaf_count,
                  node *block);
} build_loops;

typedef struct node_loops {
    /* A bit for each child that the query might hit. */
    uint32_t (*touched)(const node *parent, const summary *query);
    /* Lists the pairs of leaves of two blocks that might hit: up to BLOCK_ROWS, with a group's room
     * to spare. Within one block, only those with a before b. */
    size_t (*pair_leaves)(const block_pair *blocks, uint32_t *a_leaves, uint32_t *b_leaves);
} node_loops;

typedef struct index_loops {
    const build_loops *build;
    const node_loops *nodes;
    leaf_loop *test_leaves[SPECIALISATIONS];
    /* Clears hits of a costly pair that only long, slanted rows' boxes gave. */
    void (*thin_slanted)(leaf_work *work);
} index_loops;

extern INTERNAL const index_loops *const volley_index_loops[];

void OWN(thin_slanted)(leaf_work *work);
extern const build_loops OWN(build_loops);
extern const node_loops OWN(node_loops);

#endif
