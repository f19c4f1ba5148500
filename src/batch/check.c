/* Finds a batch's first invalid row. */
#include "batch/view.h"

enum { CHECKED_AT_ONCE = 1024 };

/* Floats are ordered as their bits are, with NaN above all. So the sign bit of the result is set
 * exactly if an item's magnitude is above most, or it has a bit of refused. */
KERNEL uint32_t signs_of_excess(const unsigned char *items, size_t step, size_t count,
                                uint32_t most, uint32_t refused) {
    uint32_t signs = 0;
    for (size_t row = 0; row < count; row++) {
        const uint32_t item = read_item(items + row * step);
        signs |= (most - (item & INT32_MAX)) | (item & refused);
    }
    return signs;
}

static bool is_in_range(const batch_view *rows, size_t number, size_t first, size_t count) {
    const uint32_t sign = 1U << 31;
    const float limit = number == COLUMN_TURN ? TURN_LIMIT : NUMBER_LIMIT;
    const uint32_t most = read_item(&limit), refused = has_column(RADIUS_COLUMNS, number) * sign;
    const size_t step = step_of(rows->columns[number]);
    const unsigned char *const items = rows->columns[number].data + first * step;
    /* Plain arrays and arrays of points get a constant step, which compilers vectorise. */
    switch (step) {
    case sizeof(float):
        return signs_of_excess(items, sizeof(float), count, most, refused) < sign;
    case 2 * sizeof(float):
        return signs_of_excess(items, 2 * sizeof(float), count, most, refused) < sign;
    default:
        return signs_of_excess(items, step, step > 0 ? count : 1, most, refused) < sign;
    }
}

/* A prefilter, column by column: rows of one plain kind are valid if each number is in range. */
static bool are_plainly_valid(const batch_view *rows, size_t first, size_t count) {
    if (rows->kind == MIXED_KINDS || needs_atlas(rows->kind)) {
        return false;
    }
    FOR_COLUMNS (number, rows->given & ~(uint32_t)INTEGER_COLUMNS) {
        if (!is_in_range(rows, number, first, count)) {
            return false;
        }
    }
    return true;
}

static volley_status check_rows(const batch_view *rows, uint32_t *bad_row) {
    for (size_t first = 0; first < rows->count; first += CHECKED_AT_ONCE) {
        const size_t count = smaller(rows->count - first, CHECKED_AT_ONCE);
        if (are_plainly_valid(rows, first, count)) {
            continue;
        }
        for (size_t row = first; row < first + count; row++) {
            volley_shape shape;
            const volley_status status = volley_read_row(rows, row, &shape);
            if (status != VOLLEY_OK) {
                *bad_row = (uint32_t)row;
                return status;
            }
        }
    }
    return VOLLEY_OK;
}

volley_status volley_check(const volley_batch *batch, uint32_t *bad_row) {
    batch_view rows;
    uint32_t found = VOLLEY_NO_ROW;
    volley_status status = volley_view_batch(batch, &rows);
    if (status == VOLLEY_OK) {
        status = check_rows(&rows, &found);
    }
    if (bad_row != NULL) {
        *bad_row = found;
    }
    return status;
}
