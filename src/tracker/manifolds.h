/* The contacts of a tracker's pairs. */
#ifndef VOLLEY_TRACKER_MANIFOLDS_H
#define VOLLEY_TRACKER_MANIFOLDS_H

#include "narrow/loops.h"
#include "tracker/loops.h"
#include "tracker/update.h"

typedef struct contact_source {
    batch_view bare; /* without the columns that contacts ignore, and would fetch all the same */
    const placed_record *records;
    const narrow_loops *loops;
} contact_source;

static inline contact_source contact_source_of(const row_update *rows, const row_states *states) {
    contact_source source = {rows->view, states->records, current_narrow_loops()};
    keep_only_traits(&source.bare, HAS_MARGIN);
    return source;
}

/* What volley_separations or volley_manifolds gives, for pairs of live rows. */
static inline void find_contacts(const contact_source *from, const volley_pair *pairs, size_t count,
                                 question asked, void *out) {
    const pair_side rows = {.view = &from->bare, .records = from->records};
    const pairing sides = {rows, rows, count, batch_traits(&from->bare), 0};
    volley_find_contacts(from->loops, sides, pairs, asked, out);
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

#endif
