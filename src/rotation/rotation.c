/* The public calls that turn angles into rotations. */
#include "rotation/loops.h"
#include "volley.h"

static volley_status convert_many(rotation_loop *loop, size_t count, const float *angles,
                                  float *cos, float *sin) {
    if (count > VOLLEY_MAX_ROWS) {
        return VOLLEY_TOO_MANY;
    }
    if (count > 0 && (angles == NULL || cos == NULL || sin == NULL)) {
        return VOLLEY_BAD_ARGUMENT;
    }
    loop(count, angles, cos, sin);
    return VOLLEY_OK;
}

static volley_rotation convert_one(rotation_loop *loop, float angle) {
    volley_rotation rotation;
    loop(1, &angle, &rotation.cos, &rotation.sin);
    return rotation;
}

volley_rotation volley_degrees(float angle) {
    return convert_one(volley_scalar_rotation_loops.degrees, angle);
}

volley_rotation volley_radians(float angle) {
    return convert_one(volley_scalar_rotation_loops.radians, angle);
}

volley_status volley_degrees_many(size_t count, const float *angles, float *cos, float *sin) {
    return convert_many(volley_rotation_loops[current_backend()]->degrees, count, angles, cos, sin);
}

volley_status volley_radians_many(size_t count, const float *angles, float *cos, float *sin) {
    return convert_many(volley_rotation_loops[current_backend()]->radians, count, angles, cos, sin);
}
