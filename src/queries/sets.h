/* Takes a caller's queries a set at a time. */
#ifndef VOLLEY_QUERIES_SETS_H
#define VOLLEY_QUERIES_SETS_H

#include "batch/view.h"
#include "queries/loops.h"

/* A set's worth of rows from anywhere in a view, as a resolved view. Tiles would not leave the
 * search enough of the stack. */
typedef struct picked_rows {
    alignas(64) uint32_t items[MOST_COLUMNS][SET_QUERIES];
    batch_view resolved;
    const batch_view *source;
} picked_rows;

/* The optional columns that are not among the traits become neutral. */
void volley_open_picked(picked_rows *own, const batch_view *source, unsigned traits);
const batch_view *volley_pick_rows(picked_rows *own, const size_t *rows, size_t count);

/* The lowest level that is one node. */
static inline size_t top_level(const volley_index *index) {
    return index->row_count > BLOCK_ROWS ? index->level_count - 1 : 0;
}

/* For an index with rows. traits are the queries'. */
void volley_open_set(query_set *set, const volley_index *index, query_purpose purpose,
                     unsigned traits, unsigned options);

/* Makes one valid shape the set. */
static inline void set_one_query(query_set *set, const query_loops *loops,
                                 const volley_shape *shape) {
    set->shape = shape;
    set->count = 1;
    loops->bound(set);
}

/* Makes count of the picked source's rows the set, from first on. */
void volley_set_queries(query_set *set, const query_loops *loops, picked_rows *queries,
                        size_t first, size_t count);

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
