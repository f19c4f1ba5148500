/* Fits a probe to a shape, on one lane. */
#include "scan/probe.h"

#include "geometry/cores.h"
#include "shapes/bounds.h"

/* All that a shape sweeps: its core, moved up to halfway either way from middle, and rounded. */
typedef struct swept_core {
    core_box core;
    vec2 middle, halfway;
    float rounding;
} swept_core;

static probe box_along(const swept_core *own, vec2 axis) {
    const vec2 across = perpendicular(axis);
    return (probe){.x = own->middle.x,
                   .y = own->middle.y,
                   .half_width =
                       shadow(&own->core, axis) + fabsf(dot(own->halfway, axis)) + own->rounding,
                   .half_height = shadow(&own->core, across) + fabsf(dot(own->halfway, across)) +
                                  own->rounding,
                   .cos = axis.x,
                   .sin = axis.y};
}

static float area_of(const probe *around) { return 4 * around->half_width * around->half_height; }

probe volley_probe(const shape_view *shape) {
    const bodies body = load_bodies(at_shape(shape), shape->kind, true);
    const vec2 middle = swept_bounds(&body, true).middle;
    const float padding = size_of(&body, true) * SIZE_PADDING + place_padding(middle);
    const swept_core own = {core_of(&body), middle, vec2_half(body.move),
                            body.radius + body.margin + padding};

    const polar way = to_polar(own.halfway);
    const float core_reach = sqrtf(length_squared(own.core.half));
    const bool mostly_motion = way.length > maximum(own.core.half.x, own.core.half.y);
    probe around = box_along(&own, vec2_splat(1, 0));
    const probe turned = box_along(&own, mostly_motion ? way.direction : own.core.axis);
    /* A turned box costs every row more, so it has to save a good many candidates. */
    if (4 * area_of(&turned) < area_of(&around)) {
        around = turned;
        around.turned = true;
    }
    around.radius = core_reach + way.length + own.rounding;
    around.round = 3 * around.radius * around.radius < area_of(&around);
    return around;
}
