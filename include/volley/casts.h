/* Casts, which find the earliest touch, and searches for the nearest row. */
#ifndef VOLLEY_CASTS_H
#define VOLLEY_CASTS_H

#include "batches.h"
#include "outputs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* row is the row that was found (b's, for a pair); ties go to the lowest. x, y is on that row's
 * true surface, where it is at that time, and the unit normal points out of it. With nothing found,
 * row is VOLLEY_NO_ROW, time or distance is +infinity, and the rest is 0.
 * Where two sharp corners meet, an impact's normal is that of the face that is easiest to slide
 * along. To slide or bounce on from there, use volley_index_move. */
typedef struct volley_impact {
    uint32_t row;
    float time; /* in 0..1; 0 exactly when the pair hits before it moves */
    float x, y, normal_x, normal_y;
} volley_impact;

typedef struct volley_neighbor {
    uint32_t row;
    float distance; /* as in volley_separation, but the true one from an edge that is apart */
    float x, y, normal_x, normal_y;
} volley_neighbor;

/* Cast option: pass over rows that are touched but not approached, so that a shape which rests on
 * a floor of tiles still finds the wall. That includes tiles ahead whose tops it only grazes,
 * unless it has no width: a point could slip between them. A row that is met only corner to corner
 * yields to one whose face is met at the same time, to within rounding, even a higher row. */
enum { VOLLEY_SKIP_RECEDING = 1 << 0 };

/* More options. No option or VOLLEY_WITH_ flag shares a bit with another, and a call refuses those
 * that are not for it with VOLLEY_BAD_ARGUMENT. */
enum {
    VOLLEY_SKIP_INSIDE = 1 << 1,  /* casts: pass over rows that are hit at time 0 */
    VOLLEY_SKIP_OWN_ROW = 1 << 2, /* the _many calls: a query passes over the row with its number */
    VOLLEY_BARE_ROWS = 1 << 3     /* every call with options: ignore the rows' margins and motion */
};

/* The first touch of each listed pair that hits. pairs and out hold count entries. b NULL means a.
 * Statuses: VOLLEY_BAD_ROW, batch statuses. */
VOLLEY_API volley_status volley_impacts(const volley_batch *a, const volley_batch *b,
                                        const volley_pair *pairs, size_t count, volley_impact *out);
/* The earliest impact of shape on any row. options is 0, or cast options joined with |.
 * Statuses: query and batch statuses. */
VOLLEY_API volley_status volley_cast(const volley_shape *shape, const volley_batch *batch,
                                     unsigned options, volley_impact *earliest);
/* Of the rows that pass the filter, the one at the least distance at time 0, if that is at most
 * max_distance, which may be +infinity. Statuses: query and batch statuses; VOLLEY_BAD_NUMBER if
 * max_distance is NaN, VOLLEY_BAD_SIZE if it is negative. */
VOLLEY_API volley_status volley_nearest(const volley_shape *shape, const volley_batch *batch,
                                        float max_distance, volley_neighbor *nearest);

#ifdef __cplusplus
}
#endif
#endif
