/* The manifolds of a tracker's pairs. */
#ifndef VOLLEY_TRACKER_MANIFOLDS_H
#define VOLLEY_TRACKER_MANIFOLDS_H

#include "tracker/loops.h"
#include "tracker/update.h"

typedef struct manifold_source {
    volley_batch bare; /* without the columns that contacts ignore, and would fetch all the same */
    const placed_row *placed;
    const tracker_loops *loops;
} manifold_source;

static inline manifold_source manifold_source_of(const row_update *rows, const row_states *states) {
    return (manifold_source){volley_unfiltered(volley_still(rows->batch)), states->placed,
                             volley_tracker_loops[current_backend()]};
}

/* The two may be one. Compilers copy a struct of this size in twice as many pieces. */
KERNEL void move_manifold(volley_manifold *to, const volley_manifold *from) {
    enum { LAST = sizeof *to - sizeof(four_items) };
    four_items start[2], end;
    memcpy(start, from, sizeof start);
    memcpy(&end, (const char *)from + LAST, sizeof end);
    memcpy(to, start, sizeof start);
    memcpy((char *)to + LAST, &end, sizeof end);
}

/* What volley_manifolds gives, for pairs of live rows. */
void volley_find_manifolds(const manifold_source *from, const volley_pair *pairs, size_t count,
                           volley_manifold *out);

#endif
