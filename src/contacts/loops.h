/* The loops that a backend provides for listed pairs and for searches. */
#ifndef VOLLEY_CONTACTS_LOOPS_H
#define VOLLEY_CONTACTS_LOOPS_H

#include "geometry/pairing.h"
#include "geometry/specialisations.h"

/* An entry of out for each pair, which are row by row. */
typedef void contact_loop(const pairing *pairs, void *out);

/* A key for each pair, in room for whole groups, by which a search ranks it: +infinity where
 * nothing is found, else the distance, or the time of the impact, which a sliding cast may delay.
 * Unless found is NULL, it gets the whole answers too, with row 0 for a find. */
typedef void search_loop(const pairing *pairs, float *keys, volley_impact *found);

/* How many of the rows, in whole vectors, have bounds further than limit from the shape's. */
typedef size_t skip_loop(const pairing *pairs, float limit);

typedef struct contact_loops {
    /* Row by row. A pair of kinds has an entry in one order only: see test_rowwise. */
    test_loop *const *tests;
    contact_loop *separations, *manifolds;
    search_loop *impacts, *neighbors;
    skip_loop *skip_far_rows;
    size_t lane_count;
} contact_loops;

extern INTERNAL const contact_loops *const volley_contact_loops[];

static inline const contact_loops *current_contact_loops(void) {
    return volley_contact_loops[current_backend()];
}

/* Sets a bit for each of count rows of a that hits the same row of b. */
static inline void test_rowwise(const contact_loops *loops, const batch_view *a,
                                const batch_view *b, unsigned traits, size_t count,
                                uint64_t *bits) {
    const bool listed = specialisation_of(a->kind, b->kind, traits) < FIRST_MIRRORED_PAIR;
    const pairing pairs = pair_rowwise(listed ? a : b, listed ? b : a, traits, count);
    loops->tests[specialisation_of(pairs.a->kind, pairs.b->kind, traits)](&pairs, bits);
}

extern test_loop *const OWN(rowwise_tests)[FIRST_MIRRORED_PAIR];
contact_loop OWN(separations), OWN(manifolds), NARROW(figure_separations), NARROW(figure_manifolds);
search_loop NARROW(figure_impacts), NARROW(figure_neighbors);

#endif
