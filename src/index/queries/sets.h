/* Takes a caller's queries a set at a time. */
#ifndef VOLLEY_INDEX_QUERIES_SETS_H
#define VOLLEY_INDEX_QUERIES_SETS_H

#include "batch/pick.h"
#include "index/queries/loops.h"

/* A set's worth of a caller's queries, as a resolved view. A tile would not leave the search enough
 * of the stack. */
typedef struct picked_queries {
    alignas(64) uint32_t items[COLUMNS * SET_QUERIES];
    batch_view resolved;
} picked_queries;

/* The lowest level that is one node. */
static inline size_t top_level(const volley_index *index) {
    return index->row_count > BLOCK_ROWS ? index->level_count - 1 : 0;
}

/* For an index with rows. traits are the queries'. */
void volley_open_set(query_set *set, const volley_index *index, query_purpose purpose,
                     unsigned traits, unsigned options);

/* These two make the set one valid shape, or count rows from first on, which have only the traits
 * that are in use. */
static inline void set_one_query(query_set *set, const volley_shape *shape) {
    set->shape = shape;
    set->count = 1;
}
void volley_set_queries(query_set *set, const batch_view *queries, size_t first, size_t count,
                        picked_queries *picked);

/* The shape of a valid query, which may be put in room. */
static inline const volley_shape *query_shape(const query_set *set, size_t query,
                                              volley_shape *room) {
    if (set->shape != NULL) {
        return set->shape;
    }
    (void)volley_read_row(set->queries, query, room);
    return room;
}

/* Checks what the calls for many queries share. Each query's number must be a row number. */
volley_status volley_view_queries(const volley_index *index, const volley_batch *queries,
                                  size_t first, batch_view *view);

#endif
