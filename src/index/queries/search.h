/* A search of an index for the earliest or the nearest rows of a set of queries. */
#ifndef VOLLEY_INDEX_QUERIES_SEARCH_H
#define VOLLEY_INDEX_QUERIES_SEARCH_H

#include "index/queries/ranking.h"
#include "index/queries/sets.h"
#include "scan/search.h"

typedef struct index_search {
    query_set set;
    descent down;
    const query_loops *loops;
    answer_loop *answer;
    unsigned options;
    float furthest;
    ranking rankings[SET_QUERIES];
    size_t tested[SET_QUERIES]; /* the rows that each query has waited at */
    uint32_t answered;          /* the queries whose entries are their whole answers */
} index_search;

/* Pairs of a query and a row, on their way to the lanes. The descent has applied the filter. */
typedef struct pending_pairs {
    size_t count;
    size_t queries[SET_QUERIES], offsets[SET_QUERIES];
    float keys[SET_QUERIES];
    volley_impact found[SET_QUERIES];
} pending_pairs;

static inline void add_pair(const index_search *search, pending_pairs *pairs, size_t query,
                            uint32_t position) {
    pairs->queries[pairs->count] = query;
    pairs->offsets[pairs->count++] = leaf_offset(&search->set.all, position);
}

/* Finds the pairs' keys, and if in_full their answers. */
void volley_test_pending(index_search *search, pending_pairs *pairs, bool in_full);

/* Tries to answer the waiting queries by candidates, and leaves waiting those that it could not. */
void volley_try_candidates(index_search *search);

/* The whole of a search for each query's one nearest row, in an index with rows. Returns false, and
 * does nothing, unless both sides are circles and the rows are few. */
bool volley_search_few(const volley_index *index, const batch_view *queries, size_t first,
                       unsigned options, float furthest, void *out);

/* Writes k entries for each query of the set. */
void volley_search_set(index_search *search, void *entries);

#endif
