/* The k best rows that a query has found so far. They are kept in the caller's k entries of output,
 * so that any k needs no memory. */
#ifndef VOLLEY_INDEX_QUERIES_RANKING_H
#define VOLLEY_INDEX_QUERIES_RANKING_H

#include "scan/search.h"

#include <string.h>

typedef struct ranked_row {
    float key;
    uint32_t row, position;
} ranked_row;

/* An entry is a volley_impact or a volley_neighbor. */
enum { ENTRY_SIZE = sizeof(volley_impact) };
_Static_assert(sizeof(volley_neighbor) == ENTRY_SIZE, "both answers have one layout");

typedef struct ranking {
    unsigned char *entries;
    size_t count;
    ranked_row to_beat; /* the limit, and once there are k rows, the worst of them */
} ranking;

static inline bool ranks_before(ranked_row a, ranked_row b) {
    return (a.key < b.key) | ((a.key == b.key) & (a.row < b.row));
}

static inline ranked_row ranked_at(const ranking *best, size_t place) {
    ranked_row found;
    memcpy(&found, best->entries + place * ENTRY_SIZE, sizeof found);
    return found;
}

static inline void put_ranked(const ranking *best, size_t place, ranked_row row) {
    memcpy(best->entries + place * ENTRY_SIZE, &row, sizeof row);
}

static inline void write_answer(const ranking *best, size_t place, const void *answer,
                                uint32_t row) {
    unsigned char *const entry = best->entries + place * ENTRY_SIZE;
    memcpy(entry, answer, ENTRY_SIZE);
    memcpy(entry + offsetof(volley_impact, row), &row, sizeof row);
}

static inline void write_no_answer(const ranking *best, size_t place) {
    const volley_impact none = no_impact();
    write_answer(best, place, &none, none.row);
}

/* For a row that ranks before to_beat. */
void volley_rank_row(ranking *best, size_t k, ranked_row found);

/* Puts the rows in order, after which no more may be ranked. */
void volley_finish_ranking(ranking *best, size_t k);

#endif
