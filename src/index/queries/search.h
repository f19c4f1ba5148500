/* A search of an index for the earliest or the nearest rows of a set of queries. */
#ifndef VOLLEY_INDEX_QUERIES_SEARCH_H
#define VOLLEY_INDEX_QUERIES_SEARCH_H

#include "index/queries/sets.h"

typedef struct index_search {
    query_set set;
    search_terms terms;
    const query_loops *loops;
    answer_loop *answer;
    unsigned options;
    float furthest;
    ranking rankings[SET_QUERIES];
    uint32_t answered; /* the queries whose entries are their whole answers */
} index_search;

/* For a query with a number, whose k entries of output start at entries. */
static inline void start_ranking(index_search *search, size_t query, size_t number, void *entries) {
    search->rankings[query] = (ranking){entries, 0, {search->furthest, VOLLEY_NO_ROW, 0}};
    search->terms.own_rows[query] =
        search->options & VOLLEY_SKIP_OWN_ROW ? (uint32_t)number : VOLLEY_NO_ROW;
}

/* Writes the entries of each query of the set, whose rankings are started. */
void volley_search_set(index_search *search);

/* The whole of a search for each query's one nearest row, in an index with rows. Returns false, and
 * does nothing, unless both sides are circles and the rows are few. */
bool volley_search_few(const volley_index *index, const batch_view *queries, size_t first,
                       unsigned options, float furthest, void *out);

#endif
