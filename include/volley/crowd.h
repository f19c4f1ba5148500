/* A crowd finds who touches whom, afresh at every step: for particles and flocks. */
#ifndef VOLLEY_CROWD_H
#define VOLLEY_CROWD_H

#include "contacts.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct volley_span {
    uint32_t first, count;
} volley_span;

/* After an update it has the pairs of volley_overlap_pairs(batch, NULL), in an order that is fixed
 * by its input. Any batch serves, and still circles are the fastest. The fields are read-only, and
 * good until the next update. Those that were not asked for are NULL. */
typedef struct volley_crowd {
    size_t count;                         /* of pairs; each is in the lists of both its rows */
    const volley_pair *pairs;             /* a < b */
    const volley_separation *separations; /* one a pair, as volley_separations gives */
    const volley_span *spans;             /* one a row: where its list lies in neighbors */
    const uint32_t *neighbors;
    /* Always there: every row, near ones together, for volley_store_reorder. Those that are invalid
     * or switched off come last. */
    const uint32_t *order;
} volley_crowd;

enum {
    VOLLEY_WITH_PAIRS = 1 << 13,
    VOLLEY_WITH_SEPARATIONS = 1 << 14, /* and pairs */
    VOLLEY_WITH_NEIGHBORS = 1 << 15    /* and spans */
};

/* An empty crowd; with is one or more of those flags. A period above 0 wraps that axis: a pair is
 * judged, and separated, where its rows are nearest. Rows may lie anywhere, even many periods out.
 * NULL for no flag or an unknown one, a period that is not in 0..2^30, an allocator that lacks a
 * function, or no memory. */
VOLLEY_API volley_crowd *volley_crowd_create(unsigned with, float period_x, float period_y,
                                             const volley_allocator *allocator);
/* NULL is allowed. */
VOLLEY_API void volley_crowd_destroy(volley_crowd *crowd);
/* It allocates only to grow. Any failure leaves the crowd empty, with no pairs, spans or order.
 * Statuses: VOLLEY_NO_MEMORY, batch statuses; VOLLEY_TOO_MANY for more than VOLLEY_MAX_ROWS pairs;
 * VOLLEY_BAD_SIZE if a row that can hit has bounds wider than half a period, with its margin and
 * its motion; VOLLEY_BAD_ARGUMENT for workers without run. */
VOLLEY_API volley_status volley_crowd_update(volley_crowd *crowd, const volley_batch *batch,
                                             const volley_workers *workers);

#ifdef __cplusplus
}
#endif
#endif
