/* The kinds of shape that a file can hold: their words, and the columns that they take. */
#include "kinds.h"

enum {
    POSITION = FIELD_BIT(FIELD_X) | FIELD_BIT(FIELD_Y),
    RADIUS = FIELD_BIT(FIELD_RADIUS),
    HALVES = FIELD_BIT(FIELD_HALF_WIDTH) | FIELD_BIT(FIELD_HALF_HEIGHT),
    END = FIELD_BIT(FIELD_END_X) | FIELD_BIT(FIELD_END_Y),
    END_RADIUS = FIELD_BIT(FIELD_END_RADIUS),
    ANGLE = FIELD_BIT(FIELD_DEGREES) | FIELD_BIT(FIELD_COS) | FIELD_BIT(FIELD_SIN),
    CORNERS = FIELD_BIT(FIELD_WKT),
    ANY = FIELD_BIT(FIELD_MOVE_X) | FIELD_BIT(FIELD_MOVE_Y) | FIELD_BIT(FIELD_MARGIN) |
          FIELD_BIT(FIELD_LAYER) | FIELD_BIT(FIELD_MASK) | FIELD_BIT(FIELD_GROUP)
};

const kind_format kind_formats[KIND_COUNT] = {
    {VOLLEY_CIRCLE, "circle", "circles", POSITION | RADIUS, ANY | ANGLE},
    {VOLLEY_AABB, "aabb", "upright boxes", POSITION | HALVES, ANY},
    {VOLLEY_OBB, "obb", "turned boxes", POSITION | HALVES, ANY | ANGLE},
    {VOLLEY_CAPSULE, "capsule", "capsules", POSITION | END | RADIUS, ANY},
    {VOLLEY_ELLIPSE, "ellipse", "ellipses", POSITION | HALVES, ANY | ANGLE},
    {VOLLEY_TAPER, "taper", "tapers", POSITION | END | RADIUS, ANY | END_RADIUS},
    {VOLLEY_INSTANCE, "polygon", "polygons", CORNERS, ANY | POSITION | ANGLE | RADIUS},
};

const kind_format *kind_format_of(volley_kind kind) {
    const kind_format *format = kind_formats;
    while (format->kind != kind) {
        format++;
    }
    return format;
}

const kind_format *kind_named(span text, bool has_angles) {
    for (size_t i = 0; i < KIND_COUNT; i++) {
        if (is_word(text, kind_formats[i].word)) {
            return &kind_formats[i];
        }
    }
    return is_word(text, "box") ? kind_format_of(has_angles ? VOLLEY_OBB : VOLLEY_AABB) : NULL;
}
