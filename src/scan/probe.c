/* Fits a probe to a shape, on one lane. */
#include "scan/probe.h"

#include "shapes/swept_cores.h"

static probe box_along(const swept_core *own, vec2 axis) {
    return (probe){.x = own->middle.x,
                   .y = own->middle.y,
                   .half_width = swept_shadow(own, axis),
                   .half_height = swept_shadow(own, perpendicular(axis)),
                   .cos = axis.x,
                   .sin = axis.y};
}

static float area_of(const probe *around) { return 4 * around->half_width * around->half_height; }

probe volley_probe(const volley_shape *shape) {
    const placed body = load_placed(at_shape(shape), shape->kind, true);
    const swept_core own = sweep_core(&body);
    probe around = box_along(&own, vec2_splat(1, 0));
    const probe turned = box_along(&own, long_axis(&own));
    /* A turned box costs every row more, so it has to save a good many candidates. */
    if (4 * area_of(&turned) < area_of(&around)) {
        around = turned;
        around.turned = true;
    }
    around.radius =
        sqrtf(length_squared(own.core.half)) + sqrtf(length_squared(own.halfway)) + own.rounding;
    around.round = 3 * around.radius * around.radius < area_of(&around);
    return around;
}
