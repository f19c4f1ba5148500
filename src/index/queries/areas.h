/* Overlap queries of an index, for callers within the library. */
#ifndef VOLLEY_INDEX_QUERIES_AREAS_H
#define VOLLEY_INDEX_QUERIES_AREAS_H

#include "shapes/columns.h"

/* volley_index_overlap_many, with its arguments checked. Returns false if the output filled. */
bool volley_find_overlaps(const volley_index *index, const batch_view *queries, size_t first,
                          unsigned options, volley_pairs *hits);

#endif
