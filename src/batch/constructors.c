/* The public calls that make batches, and take parts of them. */
#include "batch/handles.h"

volley_batch volley_circles(size_t count, const float *x, const float *y, const float *radius) {
    return (volley_batch){
        .kind = VOLLEY_CIRCLE, .count = count, .x.data = x, .y.data = y, .radius.data = radius};
}

volley_batch volley_aabbs(size_t count, const float *x, const float *y, const float *half_width,
                          const float *half_height) {
    volley_batch batch = volley_circles(count, x, y, NULL);
    batch.kind = VOLLEY_AABB;
    batch.half_width.data = half_width;
    batch.half_height.data = half_height;
    return batch;
}

volley_batch volley_obbs(size_t count, const float *x, const float *y, const float *half_width,
                         const float *half_height, const float *cos, const float *sin) {
    volley_batch batch = volley_aabbs(count, x, y, half_width, half_height);
    batch.kind = VOLLEY_OBB;
    batch.cos.data = cos;
    batch.sin.data = sin;
    return batch;
}

volley_batch volley_capsules(size_t count, const float *x, const float *y, const float *end_x,
                             const float *end_y, const float *radius) {
    volley_batch batch = volley_circles(count, x, y, radius);
    batch.kind = VOLLEY_CAPSULE;
    batch.end_x.data = end_x;
    batch.end_y.data = end_y;
    return batch;
}

volley_batch volley_ellipses(size_t count, const float *x, const float *y, const float *half_width,
                             const float *half_height, const float *cos, const float *sin) {
    volley_batch batch = volley_obbs(count, x, y, half_width, half_height, cos, sin);
    batch.kind = VOLLEY_ELLIPSE;
    return batch;
}

volley_batch volley_tapers(size_t count, const float *x, const float *y, const float *end_x,
                           const float *end_y, const float *radius, const float *end_radius) {
    volley_batch batch = volley_capsules(count, x, y, end_x, end_y, radius);
    batch.kind = VOLLEY_TAPER;
    batch.end_radius.data = end_radius;
    return batch;
}

volley_batch volley_instances(size_t count, const volley_atlas *atlas, const uint32_t *geometry,
                              const float *x, const float *y, const float *cos, const float *sin) {
    volley_batch batch = volley_obbs(count, x, y, NULL, NULL, cos, sin);
    batch.kind = VOLLEY_INSTANCE;
    batch.geometry.data = geometry;
    batch.atlas = atlas;
    return batch;
}

/* Gives a batch the atlas of its instances. Returns false unless they all have the same one. */
static bool find_atlas(volley_batch *batch, const volley_shape *shapes, size_t step) {
    bool seen = false;
    for (size_t row = 0; row < (step > 0 ? batch->count : 1); row++) {
        const unsigned char *const shape = (const unsigned char *)shapes + row * step;
        if (read_item(shape + offsetof(volley_shape, kind)) == VOLLEY_INSTANCE) {
            const volley_atlas *const earlier = batch->atlas;
            memcpy(&batch->atlas, shape + offsetof(volley_shape, atlas), sizeof(void *));
            if (seen && earlier != batch->atlas) {
                return false;
            }
            seen = true;
        }
    }
    return true;
}

#define POINT_INTO_SHAPES(name, field, type)                                                       \
    batch.field.data = &shapes->field;                                                             \
    batch.field.stride = spacing;
volley_batch volley_shapes(size_t count, const volley_shape *shapes, size_t stride) {
    volley_batch batch = volley_circles(count, NULL, NULL, NULL);
    const size_t spacing = stride == 0 ? sizeof *shapes : stride;
    if (shapes == NULL || count == 0) {
        return batch;
    }
    /* Queries refuse such a count or stride, and the rows may not be there to read. */
    const bool readable = count <= VOLLEY_MAX_ROWS && is_stride(spacing, count);
    if (!readable || find_atlas(&batch, shapes, step_of_stride(spacing))) {
        batch.kind = shapes->kind;
        batch.kinds = (volley_uints){(const void *)&shapes->kind, spacing};
        EACH_SHAPE_FIELD(POINT_INTO_SHAPES)
    }
    return batch;
}

volley_batch volley_one(const volley_shape *shape) {
    return volley_shapes(1, shape, VOLLEY_SHARED);
}

#define SKIP_ROWS(name, field, type)                                                               \
    if (slice.field.data != NULL) {                                                                \
        slice.field.data += start * (step_of_stride(slice.field.stride) / sizeof(type));           \
    }
volley_batch volley_slice(const volley_batch *batch, size_t first, size_t count) {
    if (batch == NULL) {
        return refused_batch();
    }
    const size_t rest = first < batch->count ? batch->count - first : 0;
    const size_t start = rest > 0 ? first : 0;
    volley_batch slice = *batch;
    slice.count = smaller(count, rest);
    EACH_COLUMN(SKIP_ROWS)
    if (slice.handle.data != NULL) {
        slice.handle.data = (const void *)address_of_handle(slice.handle, start);
    }
    return slice;
}

volley_batch volley_still(volley_batch batch) {
    batch.move_x.data = batch.move_y.data = batch.turn.data = NULL;
    return batch;
}

volley_batch volley_unfiltered(volley_batch batch) {
    batch.layer.data = batch.mask.data = batch.group.data = NULL;
    return batch;
}
