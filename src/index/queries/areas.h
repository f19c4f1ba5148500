/* Queries of an index by bounds, for callers within the library. */
#ifndef VOLLEY_INDEX_QUERIES_AREAS_H
#define VOLLEY_INDEX_QUERIES_AREAS_H

#include "index/queries/loops.h"

/* Appends a pair of a query's place and a row, for each row whose kept bounds one of up to
 * SET_QUERIES meets, if the filter lets it. Returns false if the output filled. */
bool volley_meet_bounds(const volley_index *index, const summary *queries, size_t count,
                        volley_pairs *hits);

#endif
