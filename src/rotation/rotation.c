/* The public calls that turn angles into rotations, and join rotations. */
#include "base/vec2.h"
#include "rotation/loops.h"
#include "volley.h"

#include <math.h>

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

static volley_rotation or_no_turn(volley_rotation given) {
    return given.cos == 0 && given.sin == 0 ? (volley_rotation){1, 0} : given;
}

/* In double, where the products are exact and no finite length overflows or vanishes. */
volley_rotation volley_compose(volley_rotation a, volley_rotation b) {
    a = or_no_turn(a);
    b = or_no_turn(b);
    const double cos = (double)a.cos * (double)b.cos - (double)a.sin * (double)b.sin;
    const double sin = (double)a.sin * (double)b.cos + (double)a.cos * (double)b.sin;
    const double length = sqrt(cos * cos + sin * sin);
    if (!(length <= DBL_MAX)) {
        return (volley_rotation){splat_integer(NAN_BITS), splat_integer(NAN_BITS)};
    }
    return (volley_rotation){(float)(cos / length) + 0.0f, (float)(sin / length) + 0.0f};
}
