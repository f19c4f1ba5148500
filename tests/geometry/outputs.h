/* Runs a query into guarded, marked outputs of several capacities, and compares what it writes. */
#ifndef OUTPUTS_H
#define OUTPUTS_H

#include "trial.h"

typedef volley_status rows_query(const void *context, volley_rows *hits);
typedef volley_status pairs_query(const void *context, volley_pairs *hits);

/* With room to spare, an exact fit and too little room; pairs also through make_room. */
bool gives_rows(rows_query *query, const void *context, const volley_rows *expected, dice *random);
bool gives_pairs(pairs_query *query, const void *context, const volley_pairs *expected,
                 dice *random);
bool bits_name_rows(const uint64_t *bits, size_t count, const volley_rows *expected);

/* Empty pairs that grow on the heap. The caller frees items. */
volley_pairs growing_pairs(void);
void append_pair(volley_pairs *pairs, size_t a, size_t b);
bool same_pairs(const volley_pairs *found, const volley_pairs *expected);
/* The order of volley_sort_pairs, as qsort takes it. */
int compare_pairs(const void *one, const void *other);
bool holds_pair(const volley_pairs *sorted, volley_pair pair);

/* Guarded room for count rows. */
volley_rows room_for_rows(size_t count);
/* count guarded pairs: most name the same row of both sides, where the generators put the hits. */
volley_pair *random_pairs(size_t count, size_t a_count, size_t b_count, dice *random);

#endif
