/* The public calls that make single shapes. */
#include "volley.h"

/* Engines compare and hash shapes as bytes, and padding would hold whatever was on the stack. */
_Static_assert(sizeof(volley_shape) == offsetof(volley_shape, reserved) + sizeof(uint32_t),
               "volley_shape must not end in padding");

volley_shape volley_circle(float x, float y, float radius) {
    return (volley_shape){.kind = VOLLEY_CIRCLE,
                          .x = x,
                          .y = y,
                          .radius = radius,
                          .cos = 1,
                          .layer = UINT32_MAX,
                          .mask = UINT32_MAX};
}

volley_shape volley_aabb(float x, float y, float half_width, float half_height) {
    volley_shape shape = volley_circle(x, y, 0);
    shape.kind = VOLLEY_AABB;
    shape.half_width = half_width;
    shape.half_height = half_height;
    return shape;
}

volley_shape volley_obb(float x, float y, float half_width, float half_height,
                        volley_rotation rotation) {
    volley_shape shape = volley_aabb(x, y, half_width, half_height);
    shape.kind = VOLLEY_OBB;
    shape.cos = rotation.cos;
    shape.sin = rotation.sin;
    return shape;
}

volley_shape volley_capsule(float x, float y, float end_x, float end_y, float radius) {
    volley_shape shape = volley_circle(x, y, radius);
    shape.kind = VOLLEY_CAPSULE;
    shape.end_x = end_x;
    shape.end_y = end_y;
    return shape;
}

volley_shape volley_ellipse(float x, float y, float half_width, float half_height,
                            volley_rotation rotation) {
    volley_shape shape = volley_obb(x, y, half_width, half_height, rotation);
    shape.kind = VOLLEY_ELLIPSE;
    return shape;
}

volley_shape volley_taper(float x, float y, float end_x, float end_y, float radius,
                          float end_radius) {
    volley_shape shape = volley_capsule(x, y, end_x, end_y, radius);
    shape.kind = VOLLEY_TAPER;
    shape.end_radius = end_radius;
    return shape;
}

volley_shape volley_instance(const volley_atlas *atlas, uint32_t geometry, float x, float y,
                             volley_rotation rotation) {
    volley_shape shape = volley_obb(x, y, 0, 0, rotation);
    shape.kind = VOLLEY_INSTANCE;
    shape.geometry = geometry;
    shape.atlas = atlas;
    return shape;
}

volley_shape volley_ray(float x, float y, float move_x, float move_y) {
    volley_shape shape = volley_circle(x, y, 0);
    shape.move_x = move_x;
    shape.move_y = move_y;
    return shape;
}
