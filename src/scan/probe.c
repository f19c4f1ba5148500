/* Fits a probe to a shape, on one lane. */
#include "scan/probe.h"

#include "shapes/swept_cores.h"

static probe box_along(const swept_core *swept, vec2 axis) {
    return (probe){.x = swept->middle.x,
                   .y = swept->middle.y,
                   .half_width = swept_shadow(swept, axis),
                   .half_height = swept_shadow(swept, perpendicular(axis)),
                   .cos = axis.x,
                   .sin = axis.y};
}

static float area_of(const probe *around) { return 4 * around->half_width * around->half_height; }

probe volley_probe(const volley_shape *shape) {
    const placed body = load_placed(at_shape(shape), shape->kind, true);
    const swept_core swept = sweep_core(&body);
    probe around = box_along(&swept, vec2_splat(1, 0));
    const probe turned = box_along(&swept, long_axis(&swept));
    /* A turned box costs every row more, so it has to save a good many candidates. */
    if (4 * area_of(&turned) < area_of(&around)) {
        around = turned;
        around.turned = true;
    }
    around.radius = sqrtf(length_squared(swept.core.half)) + sqrtf(length_squared(swept.halfway)) +
                    swept.rounding;
    around.round = 3 * around.radius * around.radius < area_of(&around);
    return around;
}
