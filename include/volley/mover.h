/* Moves characters, crowds and bouncing shots through the rows of an index. */
#ifndef VOLLEY_MOVER_H
#define VOLLEY_MOVER_H

#include "index.h"

#ifdef __cplusplus
extern "C" {
#endif

/* NULL, or all zeros, slides as in a game seen from above. */
typedef struct volley_mover {
    float up_x, up_y; /* the up of a side view, of any length; 0, 0 has no floors */
    float max_slope;  /* the steepest floor, in degrees up to 90; 0 means 45 */
    float step;       /* the highest ledge that it walks up, from its lowest point */
    float snap;       /* the furthest drop that it follows while it walks */
    float bounce;     /* from 0, which slides along what it meets, to 1, which reflects off it */
    uint32_t one_way; /* a row whose layer has no other bits stops only feet that land on it */
} volley_mover;

typedef struct volley_moved {
    float move_x, move_y;          /* add this to the position */
    float next_x, next_y;          /* the move asked for, less what was blocked, or as reflected */
    float normal_x, normal_y;      /* of the floor; without one, of what it met last; or 0, 0 */
    uint32_t floor, wall, ceiling; /* rows, or VOLLEY_NO_ROW. Without an up, all are walls */
    uint32_t stuck;                /* 1 if it overlaps and has no way out: it is crushed */
} volley_moved;

/* Takes each row of movers along its move through the index's rows. It first leaves what it
 * overlaps, rides a floor that moves, and is pushed by rows that move into it. On a floor it keeps
 * its speed across up. floor is the row that it ends on; wall and ceiling are the last that it met.
 * A jump gains the speed of a floor that rises. A mover's own turn is made before it sets off, and
 * nothing blocks that; turn your shape by as much.
 *
 * It keeps a gap of about 2^-10 of its size plus 2^-20 of its coordinates, or the pair's margins if
 * they are larger. So not even a point catches on a joint, sinks, jitters in a corner, creeps down
 * a floor or passes through a wall. It keeps no state, and an invalid mover stays where it is.
 *
 * first and options are as for volley_index_overlap_many; out holds movers->count entries.
 * Statuses: as for the _many calls; VOLLEY_BAD_NUMBER or VOLLEY_BAD_SIZE for a field of how. */
VOLLEY_API volley_status volley_index_move(const volley_index *index, const volley_batch *movers,
                                           size_t first, unsigned options, const volley_mover *how,
                                           volley_moved *out);

#ifdef __cplusplus
}
#endif
#endif
