/* The column of a batch or a store that belongs to a field. */
#ifndef COLUMNS_H
#define COLUMNS_H

#include "../geometry/fields.h"

enum { WITH_EVERYTHING = VOLLEY_WITH_MOTION | VOLLEY_WITH_MARGIN | VOLLEY_WITH_FILTER };

/* The subsets of those flags, by number. */
enum { FLAG_SETS = 8 };
static inline unsigned flag_set(size_t number) {
    return (number & 1 ? VOLLEY_WITH_MOTION : 0U) | (number & 2 ? VOLLEY_WITH_MARGIN : 0U) |
           (number & 4 ? VOLLEY_WITH_FILTER : 0U);
}

void set_column(volley_batch *batch, const field *which, const void *data, size_t stride);
/* Of a filter's field, the items are not floats. */
float *store_column(const volley_store *store, const field *which);
/* The VOLLEY_WITH_ flag that gives a store this column, or 0. */
unsigned flag_for(const field *which);

#endif
