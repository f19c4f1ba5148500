/* Checks a shape on one lane. The kind's file says whether it is valid; this finds the cause. */
#include "shapes/status.h"

static volley_status why_invalid_instance(const volley_shape *shape) {
    if (!is_scale(square_root(length_squared((vec2){shape->cos, shape->sin})))) {
        return VOLLEY_BAD_ROTATION;
    }
    return is_free(entry_of(shape->atlas, shape->geometry)) ? VOLLEY_BAD_GEOMETRY
                                                            : VOLLEY_BAD_NUMBER;
}

static OUT_OF_LINE volley_status why_invalid(const volley_shape *shape) {
    bool negative_size = false;
    FOR_COLUMNS (number, columns_with(shape->kind, HAS_EXTRAS) & ~(uint32_t)INTEGER_COLUMNS) {
        const float value = read_column(at_shape(shape), number);
        const bool is_direction = has_column(ROTATION_COLUMNS, number) && !needs_atlas(shape->kind);
        const float limit = number == COLUMN_TURN ? TURN_LIMIT : NUMBER_LIMIT;
        if (!(fabsf(value) <= (is_direction ? FLT_MAX : limit))) {
            return VOLLEY_BAD_NUMBER;
        }
        negative_size |= has_column(RADIUS_COLUMNS, number) && value < 0;
    }
    return negative_size ? VOLLEY_BAD_SIZE : why_invalid_instance(shape);
}

KERNEL volley_status status_of_kind(const volley_shape *shape, volley_kind kind) {
    if (needs_atlas(kind) && shape->atlas == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    return load_placed(at_shape(shape), kind, true).valid ? VOLLEY_OK : why_invalid(shape);
}

#define STATUS_OF_KIND(name, kind)                                                                 \
    case kind:                                                                                     \
        return status_of_kind(shape, kind);
volley_status volley_shape_status(const volley_shape *shape) {
    if (shape != NULL) {
        switch (shape->kind) { EACH_KIND(STATUS_OF_KIND) }
    }
    return VOLLEY_BAD_ARGUMENT;
}
