/* The loops that a backend provides for the tracker, and the data that they work on. */
#ifndef VOLLEY_TRACKER_LOOPS_H
#define VOLLEY_TRACKER_LOOPS_H

#include "narrow/record.h"

/* Around all that a row touches during the step. x is NaN for a row that is not live. */
typedef struct tight_bounds {
    float x, y, half_width, half_height;
} tight_bounds;

/* Fat bounds are kept at this scale, at which those of any valid row make a valid AABB. */
#define FAT_SCALE 0x1p-4f

/* What is known of each row, in arrays with room for whole words of rows. */
typedef struct row_states {
    uint32_t *columns[COLUMNS]; /* a copy of those that the batch has */
    tight_bounds *bounds;
    placed_record *records; /* NULL but for instances and mixed kinds */
    /* At least how far any part of the row has moved since the last update, with its margin and its
     * motion. It is 0 exactly when nothing of the row changed. */
    float *travel;
    float *allowance; /* what its margin, its motion and rounding take off a distance */
    float *fat_x, *fat_y, *fat_half_width, *fat_half_height;
    uint64_t *live; /* valid and switched on */
    uint64_t *changed, *escaped;
} row_states;

typedef struct change_counts {
    size_t rows;
    size_t fast;      /* those that fat bounds would not hold for long */
    uint32_t columns; /* a set */
    bool came_or_went;
} change_counts;

/* A candidate's gap is how far its rows must travel before they could hit, or one of these. */
#define GAP_OF_HIT (-1.0f)
#define GAP_UNKNOWN 0.0f
#define LEAST_GAP (LEAST_PADDING / 2) /* less than any travel */

typedef struct tracker_loops {
    /* Brings the states from first on, which starts a word, up to date with the rows of a resolved
     * view, and adds to counts. */
    void (*compare)(const batch_view *rows, size_t first, size_t count, const row_states *states,
                    change_counts *counts);
    /* Gives new fat bounds to all, or to those that left theirs. Marks them as escaped, and returns
     * how many. */
    size_t (*fatten)(const row_states *states, size_t first, size_t end, bool all);
    /* Takes the rows' travel off the gaps, and lists those that are not positive then. It reads
     * whole groups of candidates, and may write to as many entries of listed. */
    size_t (*close_gaps)(const row_states *states, const volley_pair *candidates, float *gaps,
                         size_t first, size_t end, uint32_t *listed);
} tracker_loops;

extern INTERNAL const tracker_loops *const volley_tracker_loops[];

size_t OWN(close_gaps)(const row_states *states, const volley_pair *candidates, float *gaps,
                       size_t first, size_t end, uint32_t *listed);

#endif
