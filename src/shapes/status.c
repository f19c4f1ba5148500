/* Finds what is wrong with an invalid shape, on one lane. */
#include "shapes/status.h"

static volley_status why_invalid_instance(const shape_view *shape) {
    placement own;
    load_placement(at_shape(shape), &own);
    if (!is_scale(scale_of_placement(&own))) {
        return VOLLEY_BAD_ROTATION;
    }
    return is_free(own.entries[0]) ? VOLLEY_BAD_GEOMETRY : VOLLEY_BAD_NUMBER;
}

volley_status volley_why_invalid(const shape_view *shape) {
    bool negative_size = false;
    FOR_COLUMNS (number, ALL_COLUMNS - INTEGER_COLUMNS) {
        const float value = read_column(at_shape(shape), number);
        if (!(fabsf(value) <= NUMBER_LIMIT)) {
            return VOLLEY_BAD_NUMBER;
        }
        negative_size |= has_column(SIZE_COLUMNS, number) && value < 0;
    }
    if (negative_size) {
        return VOLLEY_BAD_SIZE;
    }
    return shape->atlas != NULL ? why_invalid_instance(shape) : VOLLEY_BAD_ROTATION;
}
