/* The table of a shape's fields, and small changes to shapes. */
#include "fields.h"

#include <string.h>

enum {
    ENDED = 1 << VOLLEY_CAPSULE | 1 << VOLLEY_TAPER,
    ROUND = 1 << VOLLEY_CIRCLE | ENDED,
    BOXES = 1 << VOLLEY_AABB | 1 << VOLLEY_OBB | 1 << VOLLEY_ELLIPSE,
    TURNED = 1 << VOLLEY_OBB | 1 << VOLLEY_ELLIPSE | 1 << VOLLEY_INSTANCE,
    ALL = ROUND | BOXES | TURNED,
};

#define PLACE(name) #name, offsetof(volley_shape, name), offsetof(volley_batch, name)

const field fields[FIELD_COUNT] = {
    {PLACE(x), POSITION, ALL, 0},
    {PLACE(y), POSITION, ALL, 0},
    {PLACE(radius), SIZE, ROUND, 0},
    {PLACE(half_width), SIZE, BOXES, 0},
    {PLACE(half_height), SIZE, BOXES, 0},
    {PLACE(cos), ROTATION, TURNED, 0x3f800000},
    {PLACE(sin), ROTATION, TURNED, 0},
    {PLACE(end_x), POSITION, ENDED, 0},
    {PLACE(end_y), POSITION, ENDED, 0},
    {PLACE(move_x), MOTION, ALL, 0},
    {PLACE(move_y), MOTION, ALL, 0},
    {PLACE(margin), MARGIN, ALL, 0},
    {PLACE(layer), FILTER, ALL, UINT32_MAX},
    {PLACE(mask), FILTER, ALL, UINT32_MAX},
    {PLACE(group), FILTER, ALL, 0},
    {PLACE(end_radius), SIZE, 1 << VOLLEY_TAPER, 0},
    {PLACE(geometry), GEOMETRY, 1 << VOLLEY_INSTANCE, 0},
    {PLACE(turn), MOTION, ALL, 0},
};

uint32_t field_bits(const volley_shape *shape, const field *which) {
    uint32_t bits = 0;
    memcpy(&bits, (const char *)shape + which->in_shape, sizeof bits);
    return bits;
}

void set_field_bits(volley_shape *shape, const field *which, uint32_t bits) {
    memcpy((char *)shape + which->in_shape, &bits, sizeof bits);
}

double field_value(const volley_shape *shape, const field *which) {
    float value = 0;
    memcpy(&value, (const char *)shape + which->in_shape, sizeof value);
    return (double)value;
}

void set_field_value(volley_shape *shape, const field *which, double value) {
    const float rounded = (float)value;
    memcpy((char *)shape + which->in_shape, &rounded, sizeof rounded);
}

void translate(volley_shape *shape, double x, double y) {
    shape->x = (float)((double)shape->x + x);
    shape->y = (float)((double)shape->y + y);
    if (has_end(shape->kind)) {
        shape->end_x = (float)((double)shape->end_x + x);
        shape->end_y = (float)((double)shape->end_y + y);
    }
}

volley_shape held_still(volley_shape shape) {
    shape.turn = 0;
    return moving(shape, 0, 0);
}

volley_shape unfiltered(volley_shape shape) {
    shape.layer = shape.mask = UINT32_MAX;
    shape.group = 0;
    return shape;
}

volley_shape moving(volley_shape shape, float move_x, float move_y) {
    shape.move_x = move_x;
    shape.move_y = move_y;
    return shape;
}

volley_shape with_margin(volley_shape shape, float margin) {
    shape.margin = margin;
    return shape;
}
