/* The public call that adds a plain shape to an atlas. */
#include "atlas/atlas.h"

#include "shapes/status.h"

static family family_of_discs(point2 span, float narrowing) {
    if (span.x == 0 && span.y == 0) {
        return CIRCLES;
    }
    return narrowing == 0 ? CAPSULES : TAPERS;
}

atlas_entry volley_discs_entry(point2 start, point2 end, float radius, float end_radius) {
    const point2 span = point2_sub(end, start), axis = point2_direction(span);
    const float narrowing = radius - end_radius;
    const double reach = larger_double(point2_length(start) + (double)radius,
                                       point2_length(end) + (double)end_radius);
    return (atlas_entry){.anchor = {(float)start.x, (float)start.y,
                                    narrowing > 0 ? radius : end_radius, (float)reach},
                         .box = {(float)axis.x, (float)axis.y, (float)(point2_length(span) / 2), 0},
                         .middle = {(float)(span.x / 2), (float)(span.y / 2),
                                    family_of_discs(span, narrowing), narrowing},
                         .end = {(float)end.x, (float)end.y},
                         .corners = volley_point_corners};
}

static atlas_entry box_entry(const volley_shape *shape, point2 rotation) {
    const point2 centre = point2_of(shape->x, shape->y), axis = point2_direction(rotation);
    const point2 furthest = {fabs(point2_dot(axis, centre)) + (double)shape->half_width,
                             fabs(point2_cross(axis, centre)) + (double)shape->half_height};
    return (atlas_entry){
        .anchor = {shape->x, shape->y, 0, (float)point2_length(furthest)},
        .box = {(float)axis.x, (float)axis.y, shape->half_width, shape->half_height},
        .middle.key = BOXES,
        .corners = volley_point_corners};
}

static atlas_entry ellipse_entry(const volley_shape *shape) {
    const point2 centre = point2_of(shape->x, shape->y);
    if (shape->half_width == shape->half_height) {
        return volley_discs_entry(centre, centre, shape->half_width, shape->half_width);
    }
    atlas_entry entry = box_entry(shape, point2_of(shape->cos, shape->sin));
    const double reach = point2_length(centre) +
                         larger_double((double)shape->half_width, (double)shape->half_height);
    entry.anchor.reach = (float)smaller_double(reach, (double)entry.anchor.reach);
    entry.middle.key = ELLIPSES;
    return entry;
}

static atlas_entry shape_entry(const volley_shape *shape) {
    const point2 start = point2_of(shape->x, shape->y);
    switch (shape->kind) {
    case VOLLEY_CIRCLE:
        return volley_discs_entry(start, start, shape->radius, shape->radius);
    case VOLLEY_AABB:
        return box_entry(shape, (point2){1, 0});
    case VOLLEY_OBB:
        return box_entry(shape, point2_of(shape->cos, shape->sin));
    case VOLLEY_CAPSULE:
        return volley_discs_entry(start, point2_of(shape->end_x, shape->end_y), shape->radius,
                                  shape->radius);
    case VOLLEY_ELLIPSE:
        return ellipse_entry(shape);
    case VOLLEY_TAPER:
        return volley_discs_entry(start, point2_of(shape->end_x, shape->end_y), shape->radius,
                                  shape->end_radius);
    case VOLLEY_INSTANCE:
        break;
    }
    UNREACHABLE();
    return box_entry(shape, (point2){1, 0});
}

volley_status volley_atlas_add(volley_atlas *atlas, const volley_shape *shape, uint32_t *geometry) {
    if (atlas == NULL || shape == NULL || geometry == NULL || !is_kind(shape->kind) ||
        shape->kind == VOLLEY_INSTANCE) {
        return VOLLEY_BAD_ARGUMENT;
    }
    volley_shape bare = *shape;
    bare.move_x = bare.move_y = bare.turn = bare.margin = 0;
    bare.half_width = fabsf(bare.half_width);
    bare.half_height = fabsf(bare.half_height);
    const volley_status status = volley_shape_status(&bare);
    if (status != VOLLEY_OK) {
        return status;
    }
    const atlas_entry entry = shape_entry(&bare);
    return volley_add_entry(atlas, &entry, geometry);
}
