/* Columns by number: which a kind uses, and checking the shapes and batches that callers pass. */
#ifndef VOLLEY_COLUMNS_H
#define VOLLEY_COLUMNS_H

#include "backend.h"

#include <math.h>
#include <string.h>

/* In the order of the fields of a shape, a batch and a store. */
enum {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_RADIUS,
    COLUMN_HALF_WIDTH,
    COLUMN_HALF_HEIGHT,
    COLUMN_COS,
    COLUMN_SIN,
    COLUMN_END_X,
    COLUMN_END_Y,
    COLUMN_MOVE_X,
    COLUMN_MOVE_Y,
    COLUMN_MARGIN,
    COLUMN_LAYER,
    COLUMN_MASK,
    COLUMN_GROUP,
    COLUMNS
};

/* Sets of columns, a bit for each. */
enum {
    POSITION_COLUMNS = 1 << COLUMN_X | 1 << COLUMN_Y,
    HALF_COLUMNS = 1 << COLUMN_HALF_WIDTH | 1 << COLUMN_HALF_HEIGHT,
    ROTATION_COLUMNS = 1 << COLUMN_COS | 1 << COLUMN_SIN,
    END_COLUMNS = 1 << COLUMN_END_X | 1 << COLUMN_END_Y,
    MOTION_COLUMNS = 1 << COLUMN_MOVE_X | 1 << COLUMN_MOVE_Y,
    MARGIN_COLUMNS = 1 << COLUMN_MARGIN,
    FILTER_COLUMNS = 1 << COLUMN_LAYER | 1 << COLUMN_MASK | 1 << COLUMN_GROUP,
    OPTIONAL_COLUMNS = MOTION_COLUMNS | MARGIN_COLUMNS | FILTER_COLUMNS,
    MOST_COLUMNS = 12 /* an OBB with every option */
};

/* Visits each column of a set, in order. */
#define FOR_COLUMNS(column, set)                                                                   \
    for (uint32_t left_ = (set), (column) = 0; left_ != 0 && ((column) = lowest_bit(left_), true); \
         left_ &= left_ - 1)

static inline bool is_kind(volley_kind kind) { return (unsigned)kind - 1 < KINDS; }

static inline uint32_t geometry_columns(volley_kind kind) {
    switch (kind) {
    case VOLLEY_CIRCLE:
        return POSITION_COLUMNS | 1 << COLUMN_RADIUS;
    case VOLLEY_AABB:
        return POSITION_COLUMNS | HALF_COLUMNS;
    case VOLLEY_OBB:
        return POSITION_COLUMNS | HALF_COLUMNS | ROTATION_COLUMNS;
    case VOLLEY_CAPSULE:
        return POSITION_COLUMNS | 1 << COLUMN_RADIUS | END_COLUMNS;
    default:
        return 0;
    }
}

static inline uint32_t columns_with(volley_kind kind, unsigned traits) {
    return geometry_columns(kind) | (traits & HAS_MOTION ? MOTION_COLUMNS : 0U) |
           (traits & HAS_MARGIN ? MARGIN_COLUMNS : 0U) |
           (traits & HAS_FILTER ? FILTER_COLUMNS : 0U);
}

/* The bits of what an absent optional column stands for. */
static inline uint32_t neutral_value(size_t number) {
    return number == COLUMN_LAYER || number == COLUMN_MASK ? UINT32_MAX : 0;
}

/* A column of floats or of integers, moved about as 32-bit words. */
typedef struct column {
    const unsigned char *data;
    size_t stride;
} column;

_Static_assert(offsetof(volley_batch, group) - offsetof(volley_batch, x) ==
                   COLUMN_GROUP * sizeof(column),
               "a batch's columns can be indexed");
_Static_assert(offsetof(volley_shape, group) - offsetof(volley_shape, x) ==
                   COLUMN_GROUP * sizeof(uint32_t),
               "a shape's fields can be indexed");

static inline column column_of(const volley_batch *batch, size_t number) {
    column found;
    memcpy(&found, (const char *)batch + offsetof(volley_batch, x) + number * sizeof found,
           sizeof found);
    return found;
}

static inline void set_column(volley_batch *batch, size_t number, const void *data, size_t stride) {
    const column given = {data, stride};
    memcpy((char *)batch + offsetof(volley_batch, x) + number * sizeof given, &given, sizeof given);
}

/* The bytes from row to row. */
static inline size_t step_of(column from) {
    if (from.stride == VOLLEY_SHARED) {
        return 0;
    }
    return from.stride == 0 ? sizeof(uint32_t) : from.stride;
}

static inline uint32_t word_at(const void *address) {
    uint32_t word;
    memcpy(&word, address, sizeof word);
    return word;
}

static inline uint32_t field_of(const volley_shape *shape, size_t number) {
    return word_at((const char *)shape + offsetof(volley_shape, x) + number * sizeof(uint32_t));
}

/* Its optional columns are a word of rows that all hold the neutral value. It has no others. */
extern const volley_batch volley_neutral_batch;

/* The columns of a batch that are worth a look: most have no optional ones at all. */
static inline uint32_t given_columns(const volley_batch *batch) {
    uintptr_t optional = 0;
    UNROLLED for (size_t number = COLUMN_MOVE_X; number < COLUMNS; number++) {
        optional |= (uintptr_t)column_of(batch, number).data;
    }
    return geometry_columns(batch->kind) | (optional != 0 ? OPTIONAL_COLUMNS : 0U);
}

static inline bool are_numbers(float a, float b) {
    return fabsf(a) <= NUMBER_LIMIT && fabsf(b) <= NUMBER_LIMIT;
}

static inline volley_status shape_status(const volley_shape *shape) {
    if (shape == NULL || !is_kind(shape->kind)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    const bool round = shape->kind == VOLLEY_CIRCLE || shape->kind == VOLLEY_CAPSULE;
    const float width = round ? shape->radius : shape->half_width;
    const float height = round ? shape->radius : shape->half_height;
    if (!are_numbers(shape->x, shape->y) || !are_numbers(width, height) ||
        !are_numbers(shape->move_x, shape->move_y) || !are_numbers(shape->margin, 0) ||
        (shape->kind == VOLLEY_OBB && !are_numbers(shape->cos, shape->sin)) ||
        (shape->kind == VOLLEY_CAPSULE && !are_numbers(shape->end_x, shape->end_y))) {
        return VOLLEY_BAD_NUMBER;
    }
    if (width < 0 || height < 0 || shape->margin < 0) {
        return VOLLEY_BAD_SIZE;
    }
    if (shape->kind == VOLLEY_OBB &&
        fabsf((shape->cos * shape->cos + shape->sin * shape->sin) - 1) > ROTATION_LIMIT) {
        return VOLLEY_BAD_ROTATION;
    }
    return VOLLEY_OK;
}

/* Whatever touches a shape within this limit, and is no larger itself, has a valid position. */
#define MODEST (NUMBER_LIMIT / 8)
enum { MODEST_BITS = 0x4cffffff }; /* the float below it: all that its top byte allows */

static inline bool is_modest(const volley_shape *shape) {
    const float size =
        shape->kind == VOLLEY_CIRCLE ? shape->radius : shape->half_width + shape->half_height;
    return fabsf(shape->x) + fabsf(shape->y) + size <= MODEST;
}

/* For a valid shape. With no filter columns on the other side, only a switched-off shape matters.
 */
static inline unsigned shape_traits(const volley_shape *shape) {
    return (shape->move_x != 0 || shape->move_y != 0 ? HAS_MOTION : 0U) |
           (shape->margin != 0 ? HAS_MARGIN : 0U) |
           (shape->layer == 0 || shape->mask == 0 ? HAS_FILTER : 0U);
}

/* Checks all of a batch but its values, and finds its traits. */
volley_status volley_batch_status(const volley_batch *batch, unsigned *traits);

/* The traits of a checked batch with rows, less those whose columns hold only neutral values. */
unsigned volley_traits_in_use(const volley_batch *batch);

static inline volley_status first_failure(volley_status one, volley_status other) {
    return one != VOLLEY_OK ? one : other;
}

static inline volley_status query_status(const volley_shape *shape, const volley_batch *batch,
                                         unsigned *traits) {
    return first_failure(shape_status(shape), volley_batch_status(batch, traits));
}

static inline volley_status batches_status(const volley_batch *a, const volley_batch *b,
                                           unsigned *a_traits, unsigned *b_traits) {
    return first_failure(volley_batch_status(a, a_traits), volley_batch_status(b, b_traits));
}

/* A row of a checked batch, which may be invalid. */
volley_shape volley_row_shape(const volley_batch *batch, size_t row);

#endif
