/* Which rows hit, by reading every one. Rows come out ascending. */
#ifndef VOLLEY_OVERLAP_H
#define VOLLEY_OVERLAP_H

#include "batches.h"
#include "outputs.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Whether two shapes hit. False for NULL or an invalid shape. */
VOLLEY_API bool volley_test(const volley_shape *a, const volley_shape *b);

/* The rows that shape hits. Statuses: VOLLEY_FULL, query and batch statuses. */
VOLLEY_API volley_status volley_overlap(const volley_shape *shape, const volley_batch *batch,
                                        volley_rows *hits);
/* The same as VOLLEY_WORDS(batch->count) words. Statuses: query and batch statuses. */
VOLLEY_API volley_status volley_overlap_bits(const volley_shape *shape, const volley_batch *batch,
                                             uint64_t *bits);
/* The lowest row that shape hits, or VOLLEY_NO_ROW. Statuses: query and batch statuses. */
VOLLEY_API volley_status volley_overlap_first(const volley_shape *shape, const volley_batch *batch,
                                              uint32_t *row);
/* Row i of a against row i of b, as VOLLEY_WORDS(a->count) words.
 * Statuses: batch statuses; VOLLEY_BAD_ARGUMENT if the counts differ. */
VOLLEY_API volley_status volley_overlap_rowwise(const volley_batch *a, const volley_batch *b,
                                                uint64_t *bits);
/* Those of the count candidates that hit, in their order. b NULL means a. hits->items may be
 * candidates itself, provided that make_room does not move it.
 * Statuses: VOLLEY_FULL, VOLLEY_BAD_ROW, batch statuses. */
VOLLEY_API volley_status volley_overlap_listed(const volley_batch *a, const volley_batch *b,
                                               const volley_pair *candidates, size_t count,
                                               volley_pairs *hits);
/* Every row of a against every row of b, sorted by a then b. With b NULL, a against itself, a < b.
 * It tries every pair: when both sides are long, use an index.
 * Statuses: VOLLEY_FULL, batch statuses. */
VOLLEY_API volley_status volley_overlap_pairs(const volley_batch *a, const volley_batch *b,
                                              volley_pairs *hits);

#ifdef __cplusplus
}
#endif
#endif
