/* A tracker follows the pairs of one batch from step to step. */
#ifndef VOLLEY_TRACKER_H
#define VOLLEY_TRACKER_H

#include "contacts.h"
#include "index.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct volley_handle_pair {
    uint64_t a, b;
} volley_handle_pair;

/* After an update, pairs and manifolds are what volley_overlap_pairs(batch, NULL) and
 * volley_manifolds give, bit for bit, whatever came before. previous and ended compare with the
 * last update, so after a rollback update once with the rows that were saved. The index's order
 * depends on all that came before. A row is known by its handle, so a store's rows may be added,
 * removed and reordered freely. In a batch without handles it is known by its number. Rows that
 * share a group other than 0, as a level's should, cost no pairs. The fields are read-only, and
 * good until the next update. An empty list may be NULL. */
typedef struct volley_tracker {
    size_t count;
    const volley_pair *pairs;         /* a < b, sorted by a then b */
    const uint32_t *previous;         /* a pair's place one update ago; VOLLEY_NO_ROW if it began */
    const volley_manifold *manifolds; /* one a pair; NULL without VOLLEY_WITH_MANIFOLDS */
    size_t ended_count;
    const volley_pair *ended;  /* the pairs that are gone, sorted, by their rows one update ago */
    const volley_index *index; /* of the batch, for queries; it borrows the batch's atlas */
    const volley_handle_pair *ended_handles; /* those of ended; NULL if the batch has none */
} volley_tracker;

enum {
    VOLLEY_WITH_MANIFOLDS = 1 << 8,
    VOLLEY_WITHOUT_INDEX = 1 << 10 /* index is NULL, which saves some time and memory */
};

/* An empty tracker; with is any of those two flags. NULL for an unknown flag, an allocator that
 * lacks a function, or no memory. */
VOLLEY_API volley_tracker *volley_tracker_create(unsigned with, const volley_allocator *allocator);
/* NULL is allowed. */
VOLLEY_API void volley_tracker_destroy(volley_tracker *tracker);
/* Reads every row, finds those that changed, and tests again only what they could affect. The
 * count, the kind, the columns and the atlas or its geometries may change too. It allocates only to
 * grow, and any failure leaves the tracker empty, as if new. No other thread may use the tracker or
 * its index meanwhile. Statuses: VOLLEY_NO_MEMORY, batch statuses; VOLLEY_TOO_MANY for more than
 * VOLLEY_MAX_ROWS pairs; VOLLEY_BAD_ROW if two rows have one handle; VOLLEY_BAD_ARGUMENT for
 * workers without run. */
VOLLEY_API volley_status volley_tracker_update(volley_tracker *tracker, const volley_batch *batch,
                                               const volley_workers *workers);
/* The same for a caller that knows which rows changed: it reads only those listed, and any past the
 * last count. List a row that another has moved into, as by volley_store_remove. A row may be
 * listed twice or needlessly. With another kind, set of columns or atlas, it reads every row.
 * Statuses: also VOLLEY_BAD_ROW for a row that neither this batch nor the last one has. */
VOLLEY_API volley_status volley_tracker_update_listed(volley_tracker *tracker,
                                                      const volley_batch *batch,
                                                      const uint32_t *rows, size_t count);

#ifdef __cplusplus
}
#endif
#endif
