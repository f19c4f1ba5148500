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
                                                    [COLUMN_TURN] = SHARED_COLUMN(no_bits),
                                                    [COLUMN_MARGIN] = SHARED_COLUMN(no_bits),
                                                    [COLUMN_LAYER] = SHARED_COLUMN(every_bit),
                                                    [COLUMN_MASK] = SHARED_COLUMN(every_bit),
                                                    [COLUMN_GROUP] = SHARED_COLUMN(no_bits)}};

const volley_batch volley_no_columns = {.count = 0};

/* ---- Batches ---- */

/* Returns false for a bad one. volley_one points to every field, but neutral ones should cost
 * nothing. */
KERNEL bool take_column(batch_view *view, size_t number, const void *data, size_t stride) {
    if (has_column(OPTIONAL_COLUMNS, number) &&
        (data == NULL || (stride == VOLLEY_SHARED && read_item(data) == neutral_item(number)))) {
        return true;
    }
    if (data == NULL && view->kinds != 0) {
        data = no_bits; /* no valid row reads it */
        stride = VOLLEY_SHARED;
    }
    set_column(view, number, data, stride);
    view->given |= 1U << number;
    return data != NULL && is_stride(stride, view->count);
}

/* The kinds that a batch has the columns for. */
#define NOTE_COLUMN(name, field, type)                                                             \
    present |= (uint32_t)(batch->field.data != NULL) << COLUMN_##name;
static uint32_t kinds_served(const volley_batch *batch) {
    uint32_t present = 0, kinds = 0;
    EACH_COLUMN(NOTE_COLUMN)
    for (uint32_t kind = 1; kind <= KINDS; kind++) {
        const bool served = (facts_of((volley_kind)kind).columns & ~present) == 0 &&
                            (batch->atlas != NULL || !needs_atlas((volley_kind)kind));
        kinds |= (uint32_t)served << kind;
    }
    return kinds;
}

/* One kind for every row counts as the batch's own. */
static volley_kind kind_of_batch(const volley_batch *batch) {
    if (batch->kinds.data != NULL && batch->kinds.stride != VOLLEY_SHARED) {
        return MIXED_KINDS;
    }
    const volley_kind kind =
        batch->kinds.data != NULL ? (volley_kind)read_item(batch->kinds.data) : batch->kind;
    return is_kind(kind) ? kind : (volley_kind)0;
}

#define TAKE_COLUMN(name, field, type)                                                             \
    if (has_column(wanted, COLUMN_##name)) {                                                       \
        good &= take_column(view, COLUMN_##name, batch->field.data, batch->field.stride);          \
    } else {                                                                                       \
        set_column(view, COLUMN_##name, NULL, 0);                                                  \
    }
volley_status volley_view_batch(const volley_batch *batch, batch_view *view) {
    const volley_kind kind = batch != NULL ? kind_of_batch(batch) : (volley_kind)0;
    if (kind == 0 || batch->count - 1 >= VOLLEY_MAX_ROWS) {
        *view = volley_neutral_view;
        view->kind = kind;
        return kind == 0 ? VOLLEY_BAD_ARGUMENT : batch->count > 0 ? VOLLEY_TOO_MANY : VOLLEY_OK;
    }
    start_view(view, &volley_neutral_view, 0);
    view->kind = kind;
    view->count = batch->count;
    view->atlas = needs_atlas(view->kind) ? batch->atlas : NULL;
    view->kinds = view->kind == MIXED_KINDS ? kinds_served(batch) : 0;
    bool good = view->kind == MIXED_KINDS ? view->kinds != 0
                                          : view->atlas != NULL || !needs_atlas(view->kind);
    const uint32_t wanted = facts_of(view->kind).columns | OPTIONAL_COLUMNS;
    EACH_COLUMN(TAKE_COLUMN)
    return good ? VOLLEY_OK : VOLLEY_BAD_ARGUMENT;
}

/* Whether a column has one item in each of count rows from first on. */
static bool holds_only(column from, size_t first, size_t count, uint32_t item) {
    const size_t step = step_of(from);
    const size_t end = first + (step > 0 ? count : 1);
    UNROLLED_BY_4 for (size_t row = first; row < end; row++) {
        if (read_item(from.data + row * step) != item) {
            return false;
        }
    }
    return true;
}

volley_kind volley_only_kind(const batch_view *view, size_t first, size_t count) {
    const volley_kind kind =
        view->kind == MIXED_KINDS && count > 0 ? kind_of_row(view, first) : (volley_kind)0;
    return kind != 0 && holds_only(view->columns[COLUMN_KINDS], first, count, kind)
               ? kind
               : (volley_kind)0;
}

unsigned volley_traits_in_use(const batch_view *batch) {
    unsigned traits = 0;
    FOR_COLUMNS (number, batch->given & OPTIONAL_COLUMNS) {
        const unsigned trait = traits_of_columns(1U << number);
        if (!(traits & trait) &&
            !holds_only(batch->columns[number], 0, batch->count, neutral_item(number))) {
            traits |= trait;
        }
    }
    return traits;
}

/* ---- Rows ---- */

#define NEUTRAL_FIELD(name, field, type)                                                           \
    set_field(shape, COLUMN_##name, neutral_item(COLUMN_##name));
volley_status volley_read_row(const batch_view *batch, size_t row, volley_shape *shape) {
    shape->kind = kind_of_row(batch, row);
    shape->atlas = needs_atlas(shape->kind) ? batch->atlas : NULL;
    EACH_SHAPE_FIELD(NEUTRAL_FIELD)
    const uint32_t used = facts_of(shape->kind).columns | OPTIONAL_COLUMNS;
    FOR_COLUMNS (number, batch->given & used & ~(1U << COLUMN_KINDS)) {
        set_field(shape, number, item_of(batch->columns[number], row));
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
