/* The moving colliders of the pairs scenes. */
#ifndef BENCH_PAIRS_CROWD_H
#define BENCH_PAIRS_CROWD_H

#include "baselines/pairs.h"

/* With radii of 1 to 2, this gives about one pair a row. */
#define CROWD_AREA_PER_ROW 14.6F

typedef enum crowd_layout {
    CROWD_UNIFORM,
    CROWD_MIXED,
    CROWD_CLUSTERED,
    CROWD_RESTING, /* 1% move */
    CROWD_ASLEEP,  /* 0.1% move */
    CROWD_OUTLIER,
    CROWD_FAR_APART,
    CROWD_LINE,
    CROWD_RUN_TWICE,
    CROWD_NAN_ROWS,
    CROWD_IDENTICAL_BOXES
} crowd_layout;

typedef struct crowd {
    volley_batch batch;
    circle_rows rows; /* for the baselines; empty if the crowd comes from a file */
    float *x, *y, *move_x, *move_y;
    size_t steps;
} crowd;

/* count valid rows, in random order unless the layout is an order. */
crowd *create_crowd(arena *memory, crowd_layout layout, size_t count);
/* Equal circles at random in a square of this side, with so many neighbours each. In order, they
 * lie line by line. */
float fluid_side(size_t count, size_t neighbours);
crowd *create_fluid(arena *memory, size_t count, size_t neighbours, bool in_order);
void advance_crowd(void *input);

#endif
