/* The public calls that make single shapes. */
#include "volley.h"

/* Engines compare and hash shapes as bytes, and padding would hold whatever was on the stack. */
_Static_assert(sizeof(volley_shape) == offsetof(volley_shape, reserved) + sizeof(uint32_t),
               "volley_shape must not end in padding");

/* Each shape is written once, in place. Calls between these could not be inlined. */
#define PLAIN_SHAPE(its_kind, ...)                                                                 \
    (volley_shape) {                                                                               \
        .kind = (its_kind), .x = x, .y = y, .layer = UINT32_MAX, .mask = UINT32_MAX, __VA_ARGS__   \
    }

volley_shape volley_circle(float x, float y, float radius) {
    return PLAIN_SHAPE(VOLLEY_CIRCLE, .radius = radius, .cos = 1);
}

volley_shape volley_aabb(float x, float y, float half_width, float half_height) {
    return PLAIN_SHAPE(VOLLEY_AABB, .half_width = half_width, .half_height = half_height, .cos = 1);
}

volley_shape volley_obb(float x, float y, float half_width, float half_height,
                        volley_rotation rotation) {
    return PLAIN_SHAPE(VOLLEY_OBB, .half_width = half_width, .half_height = half_height,
                       .cos = rotation.cos, .sin = rotation.sin);
}

volley_shape volley_capsule(float x, float y, float end_x, float end_y, float radius) {
    return PLAIN_SHAPE(VOLLEY_CAPSULE, .radius = radius, .cos = 1, .end_x = end_x, .end_y = end_y);
}

volley_shape volley_ellipse(float x, float y, float half_width, float half_height,
                            volley_rotation rotation) {
    return PLAIN_SHAPE(VOLLEY_ELLIPSE, .half_width = half_width, .half_height = half_height,
                       .cos = rotation.cos, .sin = rotation.sin);
}

volley_shape volley_taper(float x, float y, float end_x, float end_y, float radius,
                          float end_radius) {
    return PLAIN_SHAPE(VOLLEY_TAPER, .radius = radius, .cos = 1, .end_x = end_x, .end_y = end_y,
                       .end_radius = end_radius);
}

volley_shape volley_instance(const volley_atlas *atlas, uint32_t geometry, float x, float y,
                             volley_rotation rotation) {
    return PLAIN_SHAPE(VOLLEY_INSTANCE, .cos = rotation.cos, .sin = rotation.sin,
                       .geometry = geometry, .atlas = atlas);
}

volley_shape volley_ray(float x, float y, float move_x, float move_y) {
    return PLAIN_SHAPE(VOLLEY_CIRCLE, .cos = 1, .move_x = move_x, .move_y = move_y);
}
