/* The one list of columns, and the library's view of a batch as an array of them. */
#ifndef VOLLEY_SHAPES_COLUMNS_H
#define VOLLEY_SHAPES_COLUMNS_H

#include "base/items.h"
#include "volley.h"

/* Applies APPLY(NAME, field, type) to each. The optional ones follow the geometry, and otherwise
 * the order need not be that of the public structs. A shape has all but the kinds by the same name.
 */
// clang-format off
#define EACH_COLUMN(APPLY) EACH_SHAPE_FIELD(APPLY) APPLY(KINDS, kinds, uint32_t)
#define EACH_SHAPE_FIELD(APPLY)                                                                    \
    APPLY(X, x, float)                                                                             \
    APPLY(Y, y, float)                                                                             \
    APPLY(RADIUS, radius, float)                                                                   \
    APPLY(HALF_WIDTH, half_width, float)                                                           \
    APPLY(HALF_HEIGHT, half_height, float)                                                         \
    APPLY(COS, cos, float)                                                                         \
    APPLY(SIN, sin, float)                                                                         \
    APPLY(END_X, end_x, float)                                                                     \
    APPLY(END_Y, end_y, float)                                                                     \
    APPLY(END_RADIUS, end_radius, float)                                                           \
    APPLY(GEOMETRY, geometry, uint32_t)                                                            \
    APPLY(MOVE_X, move_x, float)                                                                   \
    APPLY(MOVE_Y, move_y, float)                                                                   \
    APPLY(TURN, turn, float)                                                                       \
    APPLY(MARGIN, margin, float)                                                                   \
    APPLY(LAYER, layer, uint32_t)                                                                  \
    APPLY(MASK, mask, uint32_t)                                                                    \
    APPLY(GROUP, group, uint32_t)
// clang-format on

#define NUMBER_COLUMN(name, field, type) COLUMN_##name,
enum { EACH_COLUMN(NUMBER_COLUMN) COLUMNS };

/* Sets of columns, a bit for each. */
enum {
    POSITION_COLUMNS = 1 << COLUMN_X | 1 << COLUMN_Y,
    HALF_COLUMNS = 1 << COLUMN_HALF_WIDTH | 1 << COLUMN_HALF_HEIGHT,
    ROTATION_COLUMNS = 1 << COLUMN_COS | 1 << COLUMN_SIN,
    END_COLUMNS = 1 << COLUMN_END_X | 1 << COLUMN_END_Y,
    MOTION_COLUMNS = 1 << COLUMN_MOVE_X | 1 << COLUMN_MOVE_Y,
    TURN_COLUMNS = 1 << COLUMN_TURN,
    MARGIN_COLUMNS = 1 << COLUMN_MARGIN,
    FILTER_COLUMNS = 1 << COLUMN_LAYER | 1 << COLUMN_MASK | 1 << COLUMN_GROUP,
    OPTIONAL_COLUMNS = MOTION_COLUMNS | TURN_COLUMNS | MARGIN_COLUMNS | FILTER_COLUMNS,
    /* A negative value in one of the first set is invalid. */
    RADIUS_COLUMNS = 1 << COLUMN_RADIUS | 1 << COLUMN_END_RADIUS | MARGIN_COLUMNS,
    SIZE_COLUMNS = RADIUS_COLUMNS | HALF_COLUMNS,
    INTEGER_COLUMNS = FILTER_COLUMNS | 1 << COLUMN_GEOMETRY | 1 << COLUMN_KINDS,
    ALL_COLUMNS = (1 << COLUMNS) - 1
};

static inline bool has_column(uint32_t set, size_t number) { return (set >> number & 1) != 0; }

/* Visits each column of a set, in order. */
#define FOR_COLUMNS(column, set)                                                                   \
    for (uint32_t left_ = (set), (column) = 0; left_ != 0 && ((column) = lowest_bit(left_), true); \
         left_ &= left_ - 1)

/* Traits: what a shape or a batch has beyond plain geometry. A loop gets those of both sides. */
enum {
    HAS_MOTION = 1, /* a move */
    HAS_TURN = 2,
    HAS_MARGIN = 4,
    HAS_EXTRAS = HAS_MOTION | HAS_TURN | HAS_MARGIN,
    HAS_FILTER = 8
};

static inline uint32_t columns_of_traits(unsigned traits) {
    return (traits & HAS_MOTION ? MOTION_COLUMNS : 0U) | (traits & HAS_TURN ? TURN_COLUMNS : 0U) |
           (traits & HAS_MARGIN ? MARGIN_COLUMNS : 0U) |
           (traits & HAS_FILTER ? FILTER_COLUMNS : 0U);
}

static inline unsigned traits_of_columns(uint32_t set) {
    return (set & MOTION_COLUMNS ? HAS_MOTION : 0U) | (set & TURN_COLUMNS ? HAS_TURN : 0U) |
           (set & MARGIN_COLUMNS ? HAS_MARGIN : 0U) | (set & FILTER_COLUMNS ? HAS_FILTER : 0U);
}

/* The bits of what an absent column stands for, and of a store's new row. */
static inline uint32_t neutral_item(size_t number) {
    const uint32_t one = 0x3f800000;
    if (number == COLUMN_LAYER || number == COLUMN_MASK) {
        return UINT32_MAX;
    }
    return number == COLUMN_COS ? one : 0;
}

_Static_assert(sizeof(volley_kind) == sizeof(uint32_t), "volley needs enums of 32 bits");

/* Where a column's field lies in a volley_shape. */
#define OFFSET_OF_FIELD(name, field, type) offsetof(volley_shape, field),
KERNEL size_t field_offset(size_t number) {
    static const uint8_t offsets[COLUMNS] = {EACH_SHAPE_FIELD(OFFSET_OF_FIELD)
                                                 offsetof(volley_shape, kind)};
    return offsets[number];
}

KERNEL const void *field_of(const volley_shape *shape, size_t number) {
    return (const unsigned char *)shape + field_offset(number);
}

KERNEL void set_field(volley_shape *shape, size_t number, uint32_t item) {
    memcpy((unsigned char *)shape + field_offset(number), &item, sizeof item);
}

/* With no filter columns on the other side, only a switched-off shape matters. */
static inline unsigned shape_traits(const volley_shape *shape) {
    return (shape->move_x != 0 || shape->move_y != 0 ? HAS_MOTION : 0U) |
           (shape->turn != 0 ? HAS_TURN : 0U) | (shape->margin != 0 ? HAS_MARGIN : 0U) |
           (shape->layer == 0 || shape->mask == 0 ? HAS_FILTER : 0U);
}

/* The same for the extras alone, in fewer steps. It takes -0 for one. */
KERNEL bool has_extras(const volley_shape *shape) {
    return (read_item(&shape->move_x) | read_item(&shape->move_y) | read_item(&shape->turn) |
            read_item(&shape->margin)) != 0;
}

/* A column of floats or of integers, with a stride as in volley_floats. */
typedef struct column {
    const unsigned char *data;
    size_t stride;
} column;

/* The bytes from row to row. */
static inline size_t step_of_stride(size_t stride) {
    if (stride == VOLLEY_SHARED) {
        return 0;
    }
    return stride == 0 ? sizeof(uint32_t) : stride;
}

static inline size_t step_of(column from) { return step_of_stride(from.stride); }

static inline uint32_t item_of(column from, size_t row) {
    return read_item(from.data + row * step_of(from));
}

/* Each column of the kind is there, and so is each optional one: those that are not given are
 * shared and neutral.
 *
 * The loops take resolved views (batch/tile.h), in which a column is a plain array, or is shared
 * and repeats its value for a word of rows. Those can be read up to the next whole group. */
typedef struct batch_view {
    volley_kind kind;
    uint32_t given; /* a set of columns */
    uint32_t kinds; /* a bit for each kind that a valid row of a mixed view may have */
    size_t count;
    column columns[COLUMNS];
    const volley_atlas *atlas; /* goes with the geometry column */
} batch_view;

static inline unsigned batch_traits(const batch_view *batch) {
    return traits_of_columns(batch->given);
}

static inline void set_column(batch_view *batch, size_t number, const void *data, size_t stride) {
    batch->columns[number] = (column){data, stride};
}

#endif
