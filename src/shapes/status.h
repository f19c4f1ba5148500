/* Views a caller's shape, and tells why one is invalid. */
#ifndef VOLLEY_SHAPES_STATUS_H
#define VOLLEY_SHAPES_STATUS_H

#include "shapes/kinds.h"

/* This checks nothing, and reads only the columns of a set. With a constant kind and set, it costs
 * no more than reading the caller's struct would. */
#define VIEW_FIELD(name, field, type)                                                              \
    view.items[COLUMN_##name] =                                                                    \
        has_column(set, COLUMN_##name) ? read_item(&shape->field) : neutral_item(COLUMN_##name);
KERNEL shape_view view_fields(const volley_shape *shape, volley_kind kind, uint32_t set) {
    shape_view view;
    view.kind = kind;
    EACH_COLUMN(VIEW_FIELD)
    view.atlas = has_column(set, COLUMN_GEOMETRY) ? shape->atlas : NULL;
    return view;
}

/* The kind's file says whether a shape is valid; this finds the cause. */
volley_status volley_why_invalid(const shape_view *shape);

KERNEL volley_status shape_status(const shape_view *shape, volley_kind kind) {
    if (has_column(facts_of(kind).columns, COLUMN_GEOMETRY) && shape->atlas == NULL) {
        return VOLLEY_BAD_ARGUMENT;
    }
    return any(load_bodies(at_shape(shape), kind, true).valid) ? VOLLEY_OK
                                                               : volley_why_invalid(shape);
}

#endif
