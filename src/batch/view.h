/* The boundary: checks the batches that callers pass, and makes views of them. */
#ifndef VOLLEY_BATCH_VIEW_H
#define VOLLEY_BATCH_VIEW_H

#include "shapes/status.h"

/* It has only the optional columns, each a word of rows that hold the neutral item. */
extern INTERNAL const batch_view volley_neutral_view;

static inline column zero_column(void) { return volley_neutral_view.columns[COLUMN_MARGIN]; }

/* This checks nothing, and costs no more than reading the caller's struct would. */
#define VIEW_COLUMN(name, field, type)                                                             \
    set_column(&view, COLUMN_##name, batch->field.data, batch->field.stride);
KERNEL batch_view view_unchecked(const volley_batch *batch) {
    batch_view view;
    EACH_COLUMN(VIEW_COLUMN)
    return view;
}

/* Compilers clear or copy a struct as large as a batch with a string instruction, which takes
 * longer than a short scan does. So those who make one name every field, and copy the absent from
 * here. */
extern INTERNAL const volley_batch volley_no_columns;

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
    } else if (has_column(OPTIONAL_COLUMNS | 1 << COLUMN_KINDS, COLUMN_##name)) {                  \
        unusual |= (uintptr_t)batch->field.data;                                                   \
    }
KERNEL bool is_plain_batch(const volley_batch *batch, volley_kind kind) {
    const uint32_t own = facts_of(kind).columns;
    uintptr_t unusual = 0;
    EACH_COLUMN(CHECK_PLAIN)
    return unusual == 0;
}

/* Whole items, and no further than an object can reach. The first test spares most a division. */
static inline bool is_stride(size_t stride, size_t count) {
    return stride == 0 || stride == VOLLEY_SHARED ||
           (stride % sizeof(uint32_t) == 0 &&
            ((uint64_t)stride <= (uint64_t)PTRDIFF_MAX / VOLLEY_MAX_ROWS || count < 2 ||
             stride <= PTRDIFF_MAX / (count - 1)));
}

/* The view is good if the status is VOLLEY_OK. All of a batch is checked but its values. */
volley_status volley_view_batch(const volley_batch *batch, batch_view *view);

/* Makes a view of mixed kinds one of a single kind, for which it has the columns. */
static inline void take_one_kind(batch_view *view, volley_kind kind) {
    view->kind = kind;
    view->given &= facts_of(kind).columns | OPTIONAL_COLUMNS;
    view->kinds = 0;
    view->atlas = needs_atlas(kind) ? view->atlas : NULL;
}

/* The one kind of count rows of a mixed view, from first on, or else 0. */
volley_kind volley_only_kind(const batch_view *view, size_t first, size_t count);

static inline void settle_kind(batch_view *view) {
    const volley_kind only = volley_only_kind(view, 0, view->count);
    if (only != 0) {
        take_one_kind(view, only);
    }
}

/* The same as volley_view_batch, for a call that reads every row anyway. */
static inline volley_status view_whole_batch(const volley_batch *batch, batch_view *view) {
    const volley_status status = volley_view_batch(batch, view);
    if (status == VOLLEY_OK) {
        settle_kind(view);
    }
    return status;
}

/* The kind of a row, or 0 if it is none that the view has the columns for. */
static inline volley_kind kind_of_row(const batch_view *view, size_t row) {
    if (view->kind != MIXED_KINDS) {
        return view->kind;
    }
    const uint32_t kind = item_of(view->columns[COLUMN_KINDS], row);
    return (volley_kind)(kind <= KINDS && has_column(view->kinds, kind) ? kind : 0);
}

/* A row, which may be invalid, and whether it is. */
volley_status volley_read_row(const batch_view *batch, size_t row, volley_shape *shape);

/* The traits of a batch with rows, less those whose columns hold only neutral items. */
unsigned volley_traits_in_use(const batch_view *batch);

/* Starts a view of another's rows, with a set of its columns that is yet to be pointed anywhere. */
static inline void start_view(batch_view *view, const batch_view *of, uint32_t columns) {
    view->kind = of->kind;
    view->kinds = of->kinds;
    view->atlas = of->atlas;
    view->given = columns;
    memcpy(&view->columns[COLUMN_MOVE_X], &volley_neutral_view.columns[COLUMN_MOVE_X],
           (COLUMN_GROUP + 1 - COLUMN_MOVE_X) * sizeof(column));
}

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

static inline volley_status view_whole_pair(const volley_batch *a, const volley_batch *b,
                                            pair_views *views) {
    return first_failure(view_whole_batch(a, &views->a), view_whole_batch(b, &views->b));
}

#endif
