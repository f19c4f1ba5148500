/* The public call that lists an index's rows in its order. */
#include "batch/outputs.h"
#include "index/index.h"

static bool list_leaves(const volley_index *index, volley_rows *order) {
    for (size_t leaf = 0; leaf < leaf_count_of(index->row_count); leaf++) {
        const uint32_t *const numbers = index->all.row_numbers + leaf * index->all.stride;
        const bool is_whole =
            index->positions == NULL && (leaf + 1) * GROUP_ROWS <= index->row_count;
        if (is_whole && order->capacity - order->count >= GROUP_ROWS) {
            memcpy(order->items + order->count, numbers, GROUP_ROWS * sizeof *numbers);
            order->count += GROUP_ROWS;
            continue;
        }
        for (size_t i = 0; i < GROUP_ROWS; i++) {
            if (numbers[i] != VOLLEY_NO_ROW && !emit_row(order, numbers[i])) {
                return false;
            }
        }
    }
    return true;
}

static bool list_the_rest(const volley_index *index, volley_rows *order) {
    bool fitted = true;
    for (size_t i = 0; fitted && i < index->left_out_count; i++) {
        fitted = emit_row(order, index->left_out[i]);
    }
    for (uint32_t row = 0; fitted && row < index->position_count; row++) {
        fitted = index->positions[row] != VOLLEY_NO_ROW || emit_row(order, row);
    }
    return fitted;
}

volley_status volley_index_order(const volley_index *index, volley_rows *order) {
    if (!start_rows(order) || index == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    return list_leaves(index, order) && list_the_rest(index, order) ? VOLLEY_OK : VOLLEY_FULL;
}
