/* Checks batches, and reads single rows. */
#include "batch/view.h"

#include <stdalign.h>

#define FOUR(value) value, value, value, value
alignas(64) static const uint32_t every_bit[WORD_ROWS] = {
    FOUR(FOUR(UINT32_MAX)), FOUR(FOUR(UINT32_MAX)), FOUR(FOUR(UINT32_MAX)), FOUR(FOUR(UINT32_MAX))};
alignas(64) static const uint32_t no_bits[WORD_ROWS] = {0};

#define SHARED_COLUMN(items)                                                                       \
    { (const unsigned char *)(items), VOLLEY_SHARED }
const batch_view volley_neutral_view = {.columns = {[COLUMN_MOVE_X] = SHARED_COLUMN(no_bits),
                                                    [COLUMN_MOVE_Y] = SHARED_COLUMN(no_bits),
                                                    [COLUMN_MARGIN] = SHARED_COLUMN(no_bits),
                                                    [COLUMN_LAYER] = SHARED_COLUMN(every_bit),
                                                    [COLUMN_MASK] = SHARED_COLUMN(every_bit),
                                                    [COLUMN_GROUP] = SHARED_COLUMN(no_bits)}};

/* ---- Batches ---- */

/* Whole items, and no further than an object can reach. */
static bool is_stride(size_t stride, size_t count) {
    return stride == 0 || stride == VOLLEY_SHARED ||
           (stride % sizeof(uint32_t) == 0 && (count < 2 || stride <= PTRDIFF_MAX / (count - 1)));
}

/* Returns false for a bad one. volley_one points to every field, but neutral ones should cost
 * nothing. */
KERNEL bool take_column(batch_view *view, size_t number, const void *data, size_t stride) {
    if (has_column(OPTIONAL_COLUMNS, number) &&
        (data == NULL || (stride == VOLLEY_SHARED && read_item(data) == neutral_item(number)))) {
        return true;
    }
    set_column(view, number, data, stride);
    view->given |= 1U << number;
    return data != NULL && is_stride(stride, view->count);
}

#define TAKE_COLUMN(name, field, type)                                                             \
    if (has_column(wanted, COLUMN_##name)) {                                                       \
        good &= take_column(view, COLUMN_##name, batch->field.data, batch->field.stride);          \
    }
volley_status volley_view_batch(const volley_batch *batch, batch_view *view) {
    *view = volley_neutral_view;
    if (batch == NULL || !is_kind(batch->kind)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    if (batch->count > VOLLEY_MAX_ROWS) {
        return VOLLEY_TOO_MANY;
    }
    view->kind = batch->kind;
    view->count = batch->count;
    const uint32_t wanted = batch->count > 0 ? facts_of(batch->kind).columns | OPTIONAL_COLUMNS : 0;
    view->atlas = has_column(wanted, COLUMN_GEOMETRY) ? batch->atlas : NULL;
    bool good = view->atlas != NULL || !has_column(wanted, COLUMN_GEOMETRY);
    EACH_COLUMN(TAKE_COLUMN)
    return good ? VOLLEY_OK : VOLLEY_BAD_ARGUMENT;
}

static bool is_neutral(column own, size_t count, uint32_t neutral) {
    const size_t step = step_of(own);
    for (size_t row = 0; row < (step > 0 ? count : 1); row++) {
        if (read_item(own.data + row * step) != neutral) {
            return false;
        }
    }
    return true;
}

unsigned volley_traits_in_use(const batch_view *batch) {
    unsigned traits = 0;
    FOR_COLUMNS (number, batch->given & OPTIONAL_COLUMNS) {
        const unsigned trait = traits_of_columns(1U << number);
        if (!(traits & trait) &&
            !is_neutral(batch->columns[number], batch->count, neutral_item(number))) {
            traits |= trait;
        }
    }
    return traits;
}

/* ---- Rows ---- */

#define NEUTRAL_FIELD(name, field, type)                                                           \
    set_field(shape, COLUMN_##name, neutral_item(COLUMN_##name));
volley_status volley_read_row(const batch_view *batch, size_t row, volley_shape *shape) {
    shape->kind = batch->kind;
    shape->atlas = batch->atlas;
    EACH_COLUMN(NEUTRAL_FIELD)
    FOR_COLUMNS (number, batch->given) {
        const column from = batch->columns[number];
        set_field(shape, number, read_item(from.data + row * step_of(from)));
    }
    return volley_shape_status(shape);
}

volley_shape volley_row(const volley_batch *batch, size_t row) {
    volley_shape shape = volley_circle(0, 0, 0);
    shape.kind = (volley_kind)0;
    batch_view rows;
    if (volley_view_batch(batch, &rows) == VOLLEY_OK && row < rows.count) {
        (void)volley_read_row(&rows, row, &shape);
    }
    return shape;
}

volley_status volley_check(const volley_batch *batch, uint32_t *bad_row) {
    batch_view rows;
    uint32_t found = VOLLEY_NO_ROW;
    volley_status status = volley_view_batch(batch, &rows);
    for (uint32_t row = 0; status == VOLLEY_OK && row < rows.count; row++) {
        volley_shape shape;
        status = volley_read_row(&rows, row, &shape);
        found = status == VOLLEY_OK ? VOLLEY_NO_ROW : row;
    }
    if (bad_row != NULL) {
        *bad_row = found;
    }
    return status;
}
