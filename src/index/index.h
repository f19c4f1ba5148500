/* The index: a packed tree over rows in the order of a Hilbert curve, 16 to a leaf and a node. */
#ifndef VOLLEY_INDEX_INDEX_H
#define VOLLEY_INDEX_INDEX_H

#include "index/sort.h"
#include "narrow/loops.h"

/* Level 0 holds the blocks, whose children are leaves. 16^8 rows is past VOLLEY_MAX_ROWS. */
enum { MOST_LEVELS = 7 };

struct volley_index {
    leaves all;
    size_t row_count, level_count; /* 0 when empty; the last level is the root alone */
    node *levels[MOST_LEVELS];
    float leaf_size;          /* half the perimeter of a typical leaf */
    uint32_t *leaf_items;     /* what all points into */
    const uint32_t *left_out; /* the rows that are invalid or switched off */
    size_t left_out_count;
    /* A tracker's leaves may have holes, which row_count includes. In place of left_out it has the
     * position of each of its rows, or VOLLEY_NO_ROW. */
    const uint32_t *positions;
    size_t position_count;

    volley_allocator allocator;
    unsigned char *memory;
    uint64_t memory_size;
    hilbert_curve curve;
};

static inline size_t leaf_count_of(size_t rows) { return divide_up(rows, GROUP_ROWS); }
static inline size_t block_count_of(size_t rows) { return divide_up(rows, BLOCK_ROWS); }

static inline void empty_index(volley_index *index) {
    index->row_count = index->level_count = index->left_out_count = index->position_count = 0;
    index->positions = NULL;
}

/* volley_index_build, with its arguments checked. Returns false if memory ran out. */
bool volley_build_index(volley_index *index, const batch_view *batch,
                        const volley_workers *workers);

/* The same for volley_index_pairs_part, but it appends to hits, and returns false if they filled.
 * By bounds, it tests only the filter and the bounds that the leaves keep. */
bool volley_pair_rows(const volley_index *a, const volley_index *b, bool by_bounds, size_t part,
                      size_t parts, volley_pairs *hits);

/* Drops the hits of work that fail the exact test. */
void volley_confirm_hits(leaf_work *work, const narrow_loops *loops);

/* Visits, in order, the leaves or the blocks whose bounds a query touches. */
typedef struct walk {
    const volley_index *index;
    const node_loops *loops;
    const summary *query;
    size_t level, lowest_level, from;
    size_t parent;              /* the open node of the current level */
    uint32_t left[MOST_LEVELS]; /* the children still to visit, in each open node */
} walk;

typedef enum walk_target { WALK_LEAVES, WALK_BLOCKS } walk_target;

/* Skips those numbered below from. The index is not empty. */
void volley_walk_start(walk *walker, const volley_index *index, const node_loops *loops,
                       const summary *query, walk_target target, size_t from);
/* Returns false at the end. */
bool volley_walk_next(walk *walker, size_t *found);

#endif
