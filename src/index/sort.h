/* Puts records in the order of a Hilbert curve, with no keys: counting sorts over small grids,
 * whose cells are laid out in the curve's order. A crowded cell gets a grid of its own, fitted to
 * its rows, so clusters and outliers cost a pass or two more and nothing else. */
#ifndef VOLLEY_INDEX_SORT_H
#define VOLLEY_INDEX_SORT_H

#include "index/loops.h"

enum { GRID_BITS = 5, GRID_SIDE = 1 << GRID_BITS, GRID_CELLS = GRID_SIDE * GRID_SIDE };

/* The cells of the largest grid in order. Its first quarter is the next smaller, transposed. */
typedef struct hilbert_curve {
    uint16_t cells[GRID_CELLS];
} hilbert_curve;

void volley_trace_curve(hilbert_curve *curve);

/* Records that are yet to be sorted among themselves, and how the curve lies in their cell. */
typedef struct run {
    uint32_t first, count, turn;
} run;

/* Up to this many rows in a cell stay in the order they came in. */
enum { UNSORTED_ROWS = 20 };

/* A grid fitted to some records. */
typedef struct partition {
    grid over;
    uint32_t bits, turn; /* the side is 2^bits */
} partition;

/* How many times its length each axis counts. One is 1, and the other no less. */
typedef struct axis_weights {
    float x, y;
} axis_weights;

/* The finest grid that has rows_per_cell or more, on average. If the records all but coincide,
 * bits is 0, and every record falls in cell 0. */
partition volley_fit_grid(box extent, axis_weights weights, size_t count, size_t rows_per_cell,
                          uint32_t turn);

/* How the curve lies in the cell that comes at position along it. */
uint32_t volley_turn_in(const partition *outer, size_t position);

static inline size_t cell_count_of(const partition *parts) { return (size_t)1 << 2 * parts->bits; }
/* Tables of cells have rows of GRID_SIDE whatever the side, and so this many entries. */
static inline size_t table_size_of(const partition *parts) {
    return (size_t)GRID_SIDE << parts->bits;
}

static inline void tally(const uint32_t *cells, size_t count, uint32_t *counts) {
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) { counts[cells[i]]++; }
}

/* Moves each record to the next place of its cell, which keeps their order within a cell. Where to
 * is out of cache, it has too many streams for the CPU to follow, so each asks for its next line.
 */
KERNEL void scatter(const uint32_t *restrict cells, const record *restrict from, size_t count,
                    uint32_t *restrict places, record *restrict to, bool to_is_cached) {
    UNROLLED_BY_4 for (size_t i = 0; i < count; i++) {
        record *const place = &to[places[cells[i]]++];
        *place = from[i];
        if (!to_is_cached) {
            PREFETCH_TO_WRITE(place + CACHE_LINE / sizeof *place);
        }
    }
}

/* Rows that come in spatial order fall in one cell many times over, and each would wait for the
 * count of the one before. These two take such rows a streak at a time. count is whole streaks. */
enum { STREAK_ROWS = 8 };

KERNEL bool is_streak(const uint32_t *cells) {
    uint32_t differing = 0;
    for (size_t i = 0; i < STREAK_ROWS; i++) {
        differing |= cells[i] ^ cells[0];
    }
    return differing == 0;
}

static inline void tally_streaks(const uint32_t *cells, size_t count, uint32_t *counts) {
    for (size_t i = 0; i < count; i += STREAK_ROWS) {
        if (is_streak(cells + i)) {
            counts[cells[i]] += STREAK_ROWS;
        } else {
            tally(cells + i, STREAK_ROWS, counts);
        }
    }
}

static inline void scatter_streaks(const uint32_t *restrict cells, const record *restrict from,
                                   size_t count, uint32_t *restrict places, record *restrict to) {
    for (size_t i = 0; i < count; i += STREAK_ROWS) {
        if (is_streak(cells + i)) {
            memcpy(to + places[cells[i]], from + i, STREAK_ROWS * sizeof *from);
            places[cells[i]] += STREAK_ROWS;
        } else {
            scatter(cells + i, from + i, STREAK_ROWS, places, to, false);
        }
    }
}

/* Trying three pairs of neighbours spares shuffled rows the search for streaks. */
static inline bool has_streaks(const uint32_t *cells, size_t count) {
    return count >= STREAK_ROWS &&
           (cells[0] == cells[1] || cells[count / 2] == cells[count / 2 + 1] ||
            cells[count - 2] == cells[count - 1]);
}

/* A step of a first pass, over rows in any order: without records it only counts them. */
KERNEL void tally_or_scatter(const uint32_t *cells, const record *records, size_t count,
                             uint32_t *table, record *to) {
    const size_t in_streaks = has_streaks(cells, count) ? count - count % STREAK_ROWS : 0;
    if (records != NULL) {
        scatter_streaks(cells, records, in_streaks, table, to);
        scatter(cells + in_streaks, records + in_streaks, count - in_streaks, table, to, false);
    } else {
        tally_streaks(cells, in_streaks, table);
        tally(cells + in_streaks, count - in_streaks, table);
    }
}

typedef struct sorter {
    const build_loops *loops;
    const hilbert_curve *curve;
    axis_weights weights;
    record *records;
    record *spare;          /* as long as the longest run */
    run *pending;           /* a place for every UNSORTED_ROWS of those */
    const batch_view *rows; /* that the records are of */
} sorter;

/* Sorts a run of the records in place. */
void volley_sort_run(const sorter *sorting, run whole);

#endif
