/* An index is a sorted copy of one batch, cheap enough to rebuild every frame. */
#ifndef VOLLEY_INDEX_H
#define VOLLEY_INDEX_H

#include "casts.h"

#ifdef __cplusplus
extern "C" {
#endif

/* It finds exactly what the scans find. The order of its rows and pairs is fixed by its input,
 * and otherwise unspecified. Threads may query one index at once, but not during a build. */
typedef struct volley_index volley_index;

/* An empty index, or NULL if memory ran out or the allocator lacks a function. */
VOLLEY_API volley_index *volley_index_create(const volley_allocator *allocator);
/* NULL is allowed. */
VOLLEY_API void volley_index_destroy(volley_index *index);
/* Replaces the contents with a copy of batch, its motion, margins and filter included. It allocates
 * only to grow, and any failure leaves the index empty. Statuses: VOLLEY_NO_MEMORY, batch statuses;
 * VOLLEY_BAD_ARGUMENT for workers without run. */
VOLLEY_API volley_status volley_index_build(volley_index *index, const volley_batch *batch,
                                            const volley_workers *workers);

/* As volley_overlap, in the index's order. Statuses: VOLLEY_FULL, query statuses. */
VOLLEY_API volley_status volley_index_overlap(const volley_index *index, const volley_shape *shape,
                                              volley_rows *hits);
/* As volley_nearest. Statuses: query statuses, and those for max_distance. */
VOLLEY_API volley_status volley_index_nearest(const volley_index *index, const volley_shape *shape,
                                              float max_distance, volley_neighbor *nearest);
/* As volley_cast for each row of queries; earliest holds queries->count entries. An invalid row
 * finds nothing. Statuses: as for the _many calls. */
VOLLEY_API volley_status volley_index_cast(const volley_index *index, const volley_batch *queries,
                                           unsigned options, volley_impact *earliest);
/* As volley_overlap_pairs, in the index's order. With b NULL, a against itself, a < b.
 * Statuses: VOLLEY_FULL. */
VOLLEY_API volley_status volley_index_pairs(const volley_index *a, const volley_index *b,
                                            volley_pairs *hits);
/* One share of that work, for one thread: parts 0 to parts - 1, joined in order, equal
 * volley_index_pairs. Statuses: VOLLEY_FULL; VOLLEY_BAD_ARGUMENT unless part < parts. */
VOLLEY_API volley_status volley_index_pairs_part(const volley_index *a, const volley_index *b,
                                                 size_t part, size_t parts, volley_pairs *hits);
/* Every row of the batch that the index was built from, once: near ones together, and those that
 * are invalid or switched off last. Statuses: VOLLEY_FULL unless order has room for them all. */
VOLLEY_API volley_status volley_index_order(const volley_index *index, volley_rows *order);

/* ---- Many queries of an index at once, which is faster than one by one ----
 *
 * Row i of queries has the number first + i, so that a thread can take a slice. An invalid query
 * finds nothing. Statuses: batch statuses; VOLLEY_TOO_MANY if a number would be past the rows';
 * VOLLEY_BAD_ARGUMENT if all share a layer and a mask of 0, as volley_one of a zeroed shape has. */

/* In each pair, a is a query's number and b a row that it hits. They ascend by a, so they serve as
 * neighbour lists, and then follow the index's order. Statuses: also VOLLEY_FULL. */
VOLLEY_API volley_status volley_index_overlap_many(const volley_index *index,
                                                   const volley_batch *queries, size_t first,
                                                   unsigned options, volley_pairs *hits);
/* The output holds k entries for each query: its earliest or nearest rows in order, then entries of
 * "nothing found". Statuses: also those for max_distance, and VOLLEY_BAD_ARGUMENT if k is 0. */
VOLLEY_API volley_status volley_index_cast_many(const volley_index *index,
                                                const volley_batch *queries, size_t first,
                                                unsigned options, size_t k,
                                                volley_impact *earliest);
VOLLEY_API volley_status volley_index_nearest_many(const volley_index *index,
                                                   const volley_batch *queries, size_t first,
                                                   unsigned options, size_t k, float max_distance,
                                                   volley_neighbor *nearest);

#ifdef __cplusplus
}
#endif
#endif
