/* The public call that lists an index's rows in its order. */
#include "batch/outputs.h"
#include "index/index.h"

/* Returns false if some did not fit. */
static bool append_rows(volley_rows *order, const uint32_t *rows, size_t count) {
    const size_t fitting = smaller(count, order->capacity - order->count);
    if (fitting > 0) {
        memcpy(order->items + order->count, rows, fitting * sizeof *rows);
        order->count += fitting;
    }
    return fitting == count;
}

volley_status volley_index_order(const volley_index *index, volley_rows *order) {
    if (!start_rows(order) || index == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    for (size_t leaf = 0; leaf < leaf_count_of(index->row_count); leaf++) {
        if (!append_rows(order, index->all.row_numbers + leaf * index->all.stride,
                         rows_in_leaf(index, leaf))) {
            return VOLLEY_FULL;
        }
    }
    return append_rows(order, index->left_out, index->left_out_count) ? VOLLEY_OK : VOLLEY_FULL;
}
