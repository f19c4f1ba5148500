/* Fills the atlas of samples. */
#undef NDEBUG
#include "samples.h"

#include <assert.h>

void make_ring(size_t count, float *points) {
    for (size_t i = 0; i < count; i++) {
        const volley_rotation way = volley_degrees(360 * (float)i / (float)count);
        points[2 * i] = way.cos;
        points[2 * i + 1] = way.sin;
    }
}

void add_samples(volley_atlas *atlas) {
    const volley_shape shapes[] = {
        volley_circle(0, 0, 1), volley_obb(0, 0, 0.75F, 0.5F, volley_degrees(20)),
        volley_capsule(-0.5F, 0, 0.5F, 0, 0.5F), volley_ellipse(0, 0, 1, 0.5F, volley_degrees(70)),
        volley_taper(-0.25F, 0, 0.75F, 0, 0.75F, 0.25F)};
    const size_t corners[] = {3, 8, VOLLEY_MAX_CORNERS};
    uint32_t number = 0;
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        assert(volley_atlas_add(atlas, &shapes[i], &number) == VOLLEY_OK);
    }
    for (size_t i = 0; i < sizeof corners / sizeof *corners; i++) {
        float points[2 * VOLLEY_MAX_CORNERS];
        make_ring(corners[i], points);
        assert(volley_atlas_add_polygon(atlas, corners[i], points, 0, &number) == VOLLEY_OK);
    }
    assert(volley_atlas_add_chain(atlas, 2, (float[]){1, 0, -1, 0}, false, &number) == VOLLEY_OK);
    assert(number == SAMPLE_COUNT);
}

const volley_atlas *sample_atlas(void) {
    static volley_atlas *atlas;
    if (atlas == NULL) {
        atlas = volley_atlas_create(NULL);
        add_samples(atlas);
    }
    return atlas;
}

volley_shape as_kind(volley_shape shape, volley_kind kind) {
    shape.kind = kind;
    if (kind == VOLLEY_INSTANCE) {
        shape.atlas = sample_atlas();
        shape.geometry = SAMPLE_OCTAGON;
    }
    return shape;
}

void set_size(volley_shape *shape, float size) {
    shape->radius = shape->end_radius = shape->half_width = shape->half_height = size;
    if (shape->kind == VOLLEY_INSTANCE) {
        shape->geometry = SAMPLE_OCTAGON;
        shape->cos = size;
        shape->sin = 0;
    }
}
