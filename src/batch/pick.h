/* The one gatherer: copies listed rows of a view into plain columns. */
#ifndef VOLLEY_BATCH_PICK_H
#define VOLLEY_BATCH_PICK_H

#include "batch/view.h"

/* Room for a set of columns, in their order. Each starts pitch items, whole groups, after the last.
 */
typedef struct column_space {
    uint32_t *items;
    size_t pitch;
    uint32_t columns;
} column_space;

/* How many rows, in multiples of step, fit in so many items for either of two sets of columns. */
static inline size_t rows_that_fit(size_t items, const uint32_t columns[2], size_t step) {
    const size_t first = count_bits(columns[0] | 1), second = count_bits(columns[1] | 1);
    return items / (first > second ? first : second) / step * step;
}

/* Fills the wanted columns from count rows, at least one. The last row fills up the last group. */
void volley_pick_columns(const batch_view *from, uint32_t wanted, const size_t *rows, size_t count,
                         const column_space *to);

/* The same for all that the space has, as a resolved view. Other optional columns become neutral.
 * Rows of mixed kinds that prove to have one kind come as that. */
void volley_pick_rows(const batch_view *from, const size_t *rows, size_t count,
                      const column_space *space, batch_view *picked);

#endif
