/* Contacts of listed pairs, at time 0, near or far, whatever the filter. */
#ifndef VOLLEY_CONTACTS_H
#define VOLLEY_CONTACTS_H

#include "batches.h"
#include "outputs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* distance is between the true shapes, without margins, and is negative when they overlap: moving
 * b by -distance along the unit normal, which points from a to b, is the shortest way to make them
 * just touch. distance <= the sum of the margins exactly when the pair, held still, hits.
 * atlas.h says how the contacts of a chain's edges and a solid's parts differ. */
typedef struct volley_separation {
    float distance, normal_x, normal_y;
} volley_separation;

/* x, y is midway between the surfaces, which are distance apart there along the normal. feature
 * differs within a manifold and lasts while the same corner and face touch: key warm starts by it
 * and the pair. It is only a label, which other corners and faces may get later. Without handles,
 * features swap when a and b do, so list a pair in the same order at every step. */
typedef struct volley_contact {
    float x, y, distance;
    uint32_t feature;
} volley_contact;

/* points[0] is the deeper, with the separation's distance. Two faces give a second point if it is
 * within the margins or they are within 7 degrees of parallel, so its distance may be positive.
 * Unused points are zero. */
typedef struct volley_manifold {
    float normal_x, normal_y;
    uint32_t count;
    volley_contact points[2];
} volley_manifold;

/* pairs and out hold count entries. b NULL means a. A pair with an invalid row gets +infinity and
 * a zero normal, or a manifold of zeros. Statuses: VOLLEY_BAD_ROW, batch statuses. */
VOLLEY_API volley_status volley_separations(const volley_batch *a, const volley_batch *b,
                                            const volley_pair *pairs, size_t count,
                                            volley_separation *out);
VOLLEY_API volley_status volley_manifolds(const volley_batch *a, const volley_batch *b,
                                          const volley_pair *pairs, size_t count,
                                          volley_manifold *out);

#ifdef __cplusplus
}
#endif
#endif
