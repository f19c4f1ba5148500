/* The loops that a backend provides for the tracker, and the data that they work on. */
#ifndef VOLLEY_TRACKER_LOOPS_H
#define VOLLEY_TRACKER_LOOPS_H

#include "index/loops.h"
#include "narrow/record.h"

/* What is known of each row, in arrays with room for whole words of rows. A row is live if it is
 * valid and switched on. Any other has no bounds, and so have those past the count. */
typedef struct row_states {
    uint32_t *columns[COLUMNS]; /* a copy of those that the batch has */
    batch_view view;            /* of that copy, resolved */
    placed_record *records;
    uint32_t *keys;
    const void **corners;   /* NULL without an atlas */
    box *bounds;            /* around all that the row touches during the step */
    drift frame;            /* in which those are taken */
    box *fat;               /* the same with room to move, for a live row */
    float *step_x, *step_y; /* how far its bounds went when it last changed */
    /* A bit for each row. One has escaped if it left its fat bounds, has another filter, or became
     * or ceased to be live. */
    uint64_t *changed, *escaped;
    uint64_t *unrepaired; /* it escaped in an earlier update, and has yet to get its candidates */
} row_states;

/* A row that moves further in a step than this share of its bounds would soon escape. */
#define FAST_STEP 0.12f

typedef struct tracker_loops {
    /* Copies whole words of a resolved view's rows to those from first on, and marks the rows that
     * differ. Returns the set of columns that did. */
    uint32_t (*copy)(const batch_view *rows, size_t first, size_t count, const row_states *states);
    /* Places a word's changed rows, and marks those that escape. Returns whether any ceased to be
     * live. */
    bool (*place)(const row_states *states, size_t word);
    /* Gives some of a word's rows new fat bounds. Without a skin those are their bounds. */
    void (*fatten)(const row_states *states, size_t word, uint64_t rows, bool with_skin);
    /* Transposes a group of boxes, and returns the one around them. */
    box (*gather_bounds)(const void *const boxes[GROUP_ROWS], leaf_bounds *to);
} tracker_loops;

extern INTERNAL const tracker_loops *const volley_tracker_loops[];

static inline const tracker_loops *current_tracker_loops(void) {
    return volley_tracker_loops[current_backend()];
}

#endif
