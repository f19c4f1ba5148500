/* The public calls that make batches, and take parts of them. */
#include "batch/handles.h"

#define COLUMN_OF_float volley_floats
#define COLUMN_OF_uint32_t volley_uints
#define GIVEN_COLUMN(name, field, type)                                                            \
    .field = has_column(columns, COLUMN_##name) ? (COLUMN_OF_##type){given.field, 0}               \
                                                : volley_no_columns.field,
#define RETURN_BATCH(its_kind, its_atlas, ...)                                                     \
    const given_columns given = {__VA_ARGS__};                                                     \
    const uint32_t columns = facts_of(its_kind).columns;                                           \
    return (volley_batch) {                                                                        \
        .kind = (its_kind), .count = count, .atlas = (its_atlas),                                  \
        .handle = volley_no_columns.handle, EACH_COLUMN(GIVEN_COLUMN)                              \
    }

#define DECLARE_GIVEN(name, field, type) const type *field;
typedef struct given_columns {
    EACH_COLUMN(DECLARE_GIVEN)
} given_columns;

volley_batch volley_circles(size_t count, const float *x, const float *y, const float *radius) {
    RETURN_BATCH(VOLLEY_CIRCLE, NULL, .x = x, .y = y, .radius = radius);
}

volley_batch volley_aabbs(size_t count, const float *x, const float *y, const float *half_width,
                          const float *half_height) {
    RETURN_BATCH(VOLLEY_AABB, NULL, .x = x, .y = y, .half_width = half_width,
                 .half_height = half_height);
}

volley_batch volley_obbs(size_t count, const float *x, const float *y, const float *half_width,
                         const float *half_height, const float *cos, const float *sin) {
    RETURN_BATCH(VOLLEY_OBB, NULL, .x = x, .y = y, .half_width = half_width,
                 .half_height = half_height, .cos = cos, .sin = sin);
}

volley_batch volley_capsules(size_t count, const float *x, const float *y, const float *end_x,
                             const float *end_y, const float *radius) {
    RETURN_BATCH(VOLLEY_CAPSULE, NULL, .x = x, .y = y, .end_x = end_x, .end_y = end_y,
                 .radius = radius);
}

volley_batch volley_ellipses(size_t count, const float *x, const float *y, const float *half_width,
                             const float *half_height, const float *cos, const float *sin) {
    RETURN_BATCH(VOLLEY_ELLIPSE, NULL, .x = x, .y = y, .half_width = half_width,
                 .half_height = half_height, .cos = cos, .sin = sin);
}

volley_batch volley_tapers(size_t count, const float *x, const float *y, const float *end_x,
                           const float *end_y, const float *radius, const float *end_radius) {
    RETURN_BATCH(VOLLEY_TAPER, NULL, .x = x, .y = y, .end_x = end_x, .end_y = end_y,
                 .radius = radius, .end_radius = end_radius);
}

volley_batch volley_instances(size_t count, const volley_atlas *atlas, const uint32_t *geometry,
                              const float *x, const float *y, const float *cos, const float *sin) {
    RETURN_BATCH(VOLLEY_INSTANCE, atlas, .x = x, .y = y, .cos = cos, .sin = sin,
                 .geometry = geometry);
}

/* Returns false unless all the instances have the same one. */
static bool find_atlas(const volley_shape *shapes, size_t count, size_t step,
                       const volley_atlas **atlas) {
    bool seen = false;
    for (size_t row = 0; row < (step > 0 ? count : 1); row++) {
        const unsigned char *const shape = (const unsigned char *)shapes + row * step;
        if (read_item(shape + offsetof(volley_shape, kind)) == VOLLEY_INSTANCE) {
            const volley_atlas *const earlier = *atlas;
            memcpy(atlas, shape + offsetof(volley_shape, atlas), sizeof(void *));
            if (seen && earlier != *atlas) {
                return false;
            }
            seen = true;
        }
    }
    return true;
}

#define POINT_INTO_SHAPES(name, field, type) .field = {&shapes->field, spacing},
volley_batch volley_shapes(size_t count, const volley_shape *shapes, size_t stride) {
    const size_t spacing = stride == 0 ? sizeof *shapes : stride;
    const volley_atlas *atlas = NULL;
    /* Queries refuse such a count or stride, and the rows may not be there to read. */
    const bool readable = count <= VOLLEY_MAX_ROWS && is_stride(spacing, count);
    if (shapes == NULL || count == 0 ||
        (readable && !find_atlas(shapes, count, step_of_stride(spacing), &atlas))) {
        return volley_circles(count, NULL, NULL, NULL);
    }
    return (volley_batch){.kind = shapes->kind,
                          .count = count,
                          .atlas = atlas,
                          .kinds = {(const void *)&shapes->kind, spacing},
                          .handle = volley_no_columns.handle,
                          EACH_SHAPE_FIELD(POINT_INTO_SHAPES)};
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
