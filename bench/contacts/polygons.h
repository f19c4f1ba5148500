/* The random polygons of the scenes of instances. */
#ifndef BENCH_SHAPES_POLYGONS_H
#define BENCH_SHAPES_POLYGONS_H

#include "engine/fail.h"
#include "engine/random.h"

enum { LEAST_CORNERS = 3, MOST_CORNERS = 8 };

/* The corners lie on an ellipse with half axes of size to twice that. Returns the geometry. */
static inline uint32_t add_polygon_of(volley_atlas *atlas, uint64_t *seed, float size,
                                      size_t count) {
    const float half_width = random_between(seed, size, 2 * size);
    const float half_height = random_between(seed, size, 2 * size);
    float points[2 * VOLLEY_MAX_CORNERS];
    for (size_t i = 0; i < count; i++) {
        const float turns = ((float)i + random_between(seed, 0, 0.4F)) / (float)count;
        const volley_rotation around = volley_degrees(360 * turns);
        points[2 * i] = half_width * around.cos;
        points[2 * i + 1] = half_height * around.sin;
    }
    uint32_t geometry = 0;
    require(volley_atlas_add_polygon(atlas, count, points, 0, &geometry));
    return geometry;
}

/* Its corners are few, and far enough apart that Box2D keeps them all. */
static inline uint32_t add_random_polygon(volley_atlas *atlas, uint64_t *seed, float size) {
    const size_t count = LEAST_CORNERS + random_bits(seed) % (MOST_CORNERS - LEAST_CORNERS + 1);
    return add_polygon_of(atlas, seed, size, count);
}

#endif
