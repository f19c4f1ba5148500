/* The boundary: checks the batches that callers pass, and makes views of them. */
#ifndef VOLLEY_BATCH_VIEW_H
#define VOLLEY_BATCH_VIEW_H

#include "shapes/status.h"

/* It has only the optional columns, each a word of rows that hold the neutral item. */
extern INTERNAL const batch_view volley_neutral_view;

/* This checks nothing, and costs no more than reading the caller's struct would. */
#define VIEW_COLUMN(name, field, type)                                                             \
    set_column(&view, COLUMN_##name, batch->field.data, batch->field.stride);
KERNEL batch_view view_unchecked(const volley_batch *batch) {
    batch_view view;
    EACH_COLUMN(VIEW_COLUMN)
    return view;
}

/* What a call that makes a batch gives for NULL: it lacks its columns. */
static inline volley_batch refused_batch(void) {
    return (volley_batch){.kind = VOLLEY_CIRCLE, .count = 1};
}

/* Whether a batch has a plain array for each column of its kind, and no other column. */
#define CHECK_PLAIN(name, field, type)                                                             \
    if (has_column(own, COLUMN_##name)) {                                                          \
        if (batch->field.data == NULL) {                                                           \
            return false;                                                                          \
        }                                                                                          \
        unusual |= batch->field.stride;                                                            \
    } else if (has_column(OPTIONAL_COLUMNS, COLUMN_##name)) {                                      \
        unusual |= (uintptr_t)batch->field.data;                                                   \
    }
KERNEL bool is_plain_batch(const volley_batch *batch, volley_kind kind) {
    const uint32_t own = facts_of(kind).columns;
    uintptr_t unusual = 0;
    EACH_COLUMN(CHECK_PLAIN)
    return unusual == 0;
}

/* The view is good if the status is VOLLEY_OK. All of a batch is checked but its values. */
volley_status volley_view_batch(const volley_batch *batch, batch_view *view);

/* A row, which may be invalid, and whether it is. */
volley_status volley_read_row(const batch_view *batch, size_t row, volley_shape *shape);

/* The traits of a batch with rows, less those whose columns hold only neutral items. */
unsigned volley_traits_in_use(const batch_view *batch);

/* Makes the optional columns neutral, but for those of some traits. */
static inline void keep_only_traits(batch_view *view, unsigned traits) {
    const uint32_t dropped = view->given & OPTIONAL_COLUMNS & ~columns_of_traits(traits);
    FOR_COLUMNS (number, dropped) {
        view->columns[number] = volley_neutral_view.columns[number];
    }
    view->given -= dropped;
}

static inline volley_status first_failure(volley_status one, volley_status other) {
    return one != VOLLEY_OK ? one : other;
}

/* One shape against a batch. */
static inline volley_status view_query(const volley_shape *shape, const volley_batch *batch,
                                       batch_view *view) {
    return first_failure(query_status(shape), volley_view_batch(batch, view));
}

/* Two batches, each against the other. */
typedef struct pair_views {
    batch_view a, b;
} pair_views;

static inline volley_status view_pair(const volley_batch *a, const volley_batch *b,
                                      pair_views *views) {
    return first_failure(volley_view_batch(a, &views->a), volley_view_batch(b, &views->b));
}

#endif
