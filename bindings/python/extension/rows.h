/* Reads a Python shape or batch for one call. A shape is a batch whose columns are all shared. */
#ifndef VOLLEY2D_ROWS_H
#define VOLLEY2D_ROWS_H

#include "owner.h"

/* Applies APPLY(NAME, field) to each column of a volley_batch that Python can set. The positions
 * come first, x before y, and the integers last. */
// clang-format off
#define EACH_COLUMN(APPLY)                                                                         \
    APPLY(X, x) APPLY(Y, y) APPLY(END_X, end_x) APPLY(END_Y, end_y)                                \
    APPLY(RADIUS, radius) APPLY(END_RADIUS, end_radius)                                            \
    APPLY(HALF_WIDTH, half_width) APPLY(HALF_HEIGHT, half_height) APPLY(COS, cos) APPLY(SIN, sin)  \
    APPLY(MOVE_X, move_x) APPLY(MOVE_Y, move_y) APPLY(TURN, turn) APPLY(MARGIN, margin)            \
    APPLY(GEOMETRY, geometry) APPLY(LAYER, layer) APPLY(MASK, mask) APPLY(GROUP, group)            \
    APPLY(HANDLE, handle)
// clang-format on

#define NUMBER_COLUMN(name, field) name,
/* The pivot is where an atlas has moved a far geometry from, to keep its precision. */
enum { EACH_COLUMN(NUMBER_COLUMN) BATCH_COLUMNS, PIVOT_X = BATCH_COLUMNS, PIVOT_Y, COLUMNS };

typedef enum item_type { FLOAT32, FLOAT64, UINT32, UINT64 } item_type;

typedef struct column {
    const char *data;
    ptrdiff_t step; /* in bytes; 0 if the rows share one value */
    item_type type;
    union {
        double real;
        float rounded;
        uint32_t whole;
    } value; /* of a column that is not in an array */
} column;

typedef struct rows {
    PyObject *object;
    volley_kind kind;
    size_t count;
    const char *counted; /* the field that gave the count; NULL if all are shared, as one row */
    uint32_t given;      /* a bit for each column */
    column columns[COLUMNS];
    Py_buffer views[COLUMNS];
    size_t view_count;
    void *copies[COLUMNS];
    size_t copy_count;
    PyObject *atlas; /* its capsule, or NULL */
    volley_batch batch;
} rows;

/* The names of the fields, in the order of their bits in a class's _layout, whose lowest
 * KIND_BITS are its kind. Call it once, before any rows are read. */
enum { KIND_BITS = 4 };
PyObject *name_fields(void);

/* Takes hold of the object's columns, and checks their types and lengths. On failure it returns
 * false with an exception. close_rows must follow either way. */
bool open_rows(rows *self, PyObject *object);
void close_rows(rows *self);

#endif
