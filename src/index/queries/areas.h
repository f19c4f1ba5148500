/* Overlap queries of an index, for callers within the library. */
#ifndef VOLLEY_INDEX_QUERIES_AREAS_H
#define VOLLEY_INDEX_QUERIES_AREAS_H

#include "index/queries/loops.h"

/* Appends a pair of a query's place and a row, for each row whose kept bounds one of up to
 * SET_QUERIES meets, if the filter lets it. Returns false if the output filled. */
bool volley_meet_bounds(const volley_index *index, const summary *queries, size_t count,
                        volley_pairs *hits);

/* Appends the pairs of two indexes that some leaves of one have, with each of their rows as a query
 * of the other. Returns false if the output filled. */
bool volley_ask_by_leaves(const volley_index *a, const volley_index *b, bool b_asks,
                          size_t first_leaf, size_t end_leaf, volley_pairs *hits);

#endif
