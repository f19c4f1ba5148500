/* The slide loop of a platform game, over rows that are both scanned and indexed. */
#ifndef SLIDE_H
#define SLIDE_H

#include "trial.h"
#include "vector.h"

/* The index is the caller's to create and destroy. */
typedef struct terrain {
    volley_batch batch;
    volley_index *index;
} terrain;

/* It borrows the rows. */
bool lay_terrain(terrain *ground, const volley_shape *rows, size_t count);

/* A cast with VOLLEY_SKIP_RECEDING. Fails unless the scan and the index agree. */
bool sliding_cast(const terrain *ground, const volley_shape *character, vector move,
                  volley_impact *impact);

/* Goes as far as it can, then spends what is left of the move along the surface it met. */
bool move_and_slide(const terrain *ground, volley_shape *character, vector move);

#endif
