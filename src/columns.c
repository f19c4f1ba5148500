/* Checks shapes and batches, and reads single rows. */
#include "columns.h"

#define FOUR(value) value, value, value, value
alignas(64) static const uint32_t every_bit[WORD_ROWS] = {
    FOUR(FOUR(UINT32_MAX)), FOUR(FOUR(UINT32_MAX)), FOUR(FOUR(UINT32_MAX)), FOUR(FOUR(UINT32_MAX))};
alignas(64) static const uint32_t no_bits[WORD_ROWS];
alignas(64) static const float zeros[WORD_ROWS];

const volley_batch volley_neutral_batch = {.move_x = {zeros, VOLLEY_SHARED},
                                           .move_y = {zeros, VOLLEY_SHARED},
                                           .margin = {zeros, VOLLEY_SHARED},
                                           .layer = {every_bit, VOLLEY_SHARED},
                                           .mask = {every_bit, VOLLEY_SHARED},
                                           .group = {no_bits, VOLLEY_SHARED}};

static unsigned trait_of(size_t number) {
    if (number >= COLUMN_LAYER) {
        return HAS_FILTER;
    }
    if (number == COLUMN_MARGIN) {
        return HAS_MARGIN;
    }
    return number >= COLUMN_MOVE_X ? HAS_MOTION : 0;
}

/* Whole words, and no further than an object can reach. */
static bool is_stride(size_t stride, size_t count) {
    return stride % sizeof(uint32_t) == 0 && (count < 2 || stride <= PTRDIFF_MAX / (count - 1));
}

volley_status volley_batch_status(const volley_batch *batch, unsigned *traits) {
    *traits = 0;
    if (batch == NULL || !is_kind(batch->kind)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    if (batch->count > VOLLEY_MAX_ROWS) {
        return VOLLEY_TOO_MANY;
    }
    FOR_COLUMNS (number, batch->count > 0 ? given_columns(batch) : 0) {
        const column own = column_of(batch, number);
        const bool optional = number >= COLUMN_MOVE_X;
        if (own.data == NULL) {
            if (!optional) {
                return VOLLEY_BAD_ARGUMENT;
            }
        } else if (own.stride == VOLLEY_SHARED) {
            /* volley_one points to every field, but neutral ones should cost nothing. */
            if (!optional || word_at(own.data) != neutral_value(number)) {
                *traits |= trait_of(number);
            }
        } else if (own.stride == 0 || is_stride(own.stride, batch->count)) {
            *traits |= trait_of(number);
        } else {
            return VOLLEY_BAD_ARGUMENT;
        }
    }
    return VOLLEY_OK;
}

static bool is_neutral(column own, size_t count, uint32_t neutral) {
    const size_t step = step_of(own);
    for (size_t row = 0; row < (step > 0 ? count : 1); row++) {
        if (word_at(own.data + row * step) != neutral) {
            return false;
        }
    }
    return true;
}

unsigned volley_traits_in_use(const volley_batch *batch) {
    unsigned traits = 0;
    FOR_COLUMNS (number, OPTIONAL_COLUMNS) {
        const column own = column_of(batch, number);
        if (!(traits & trait_of(number)) && own.data != NULL &&
            !is_neutral(own, batch->count, neutral_value(number))) {
            traits |= trait_of(number);
        }
    }
    return traits;
}

static void read_row(const volley_batch *batch, size_t row, volley_shape *shape) {
    shape->kind = batch->kind;
    const uint32_t used = geometry_columns(batch->kind) | OPTIONAL_COLUMNS;
#define READ_FIELD(name)                                                                           \
    if (used >> (offsetof(volley_shape, name) - offsetof(volley_shape, x)) / sizeof(float) & 1 &&  \
        batch->name.data != NULL) {                                                                \
        shape->name = batch->name.data[volley_items_before_(row, batch->name.stride)];             \
    }
    VOLLEY_EACH_COLUMN_(READ_FIELD)
}

volley_shape volley_row_shape(const volley_batch *batch, size_t row) {
    volley_shape shape = volley_circle(0, 0, 0);
    read_row(batch, row, &shape);
    return shape;
}

void volley_read_row_(const volley_batch *batch, size_t row, volley_shape *shape) {
    unsigned traits = 0;
    if (volley_batch_status(batch, &traits) == VOLLEY_OK && row < batch->count) {
        read_row(batch, row, shape);
    }
}

volley_status volley_check(const volley_batch *batch, uint32_t *bad_row) {
    unsigned traits = 0;
    uint32_t found = VOLLEY_NO_ROW;
    volley_status status = volley_batch_status(batch, &traits);
    for (uint32_t row = 0; status == VOLLEY_OK && row < batch->count; row++) {
        const volley_shape shape = volley_row_shape(batch, row);
        status = shape_status(&shape);
        found = status == VOLLEY_OK ? VOLLEY_NO_ROW : row;
    }
    if (bad_row != NULL) {
        *bad_row = found;
    }
    return status;
}
