/* The public call that adds a plain shape to an atlas. */
#include "atlas/atlas.h"

#include "shapes/status.h"

atlas_entry volley_discs_entry(point2 start, point2 end, float radius, float end_radius, int rank) {
    const point2 span = point2_sub(end, start), axis = point2_direction(span);
    const float half = (float)(point2_length(span) / 2);
    const double reach = larger_double(point2_length(start) + (double)radius,
                                       point2_length(end) + (double)end_radius);
    return (atlas_entry){.frame = {(float)start.x, (float)start.y, (float)axis.x, (float)axis.y},
                         .size = {half, 0, radius > end_radius ? radius : end_radius, (float)reach},
                         .middle = {(float)(span.x / 2), (float)(span.y / 2), (float)rank,
                                    rank == TAPER_RANK ? TAPERS : ROUNDED_BOXES},
                         .core = {half, 0, 0, 0},
                         .end = {(float)end.x, (float)end.y, radius, end_radius},
                         .corners = rank == 1 ? volley_point_corners : volley_segment_corners};
}

static atlas_entry box_entry(const volley_shape *shape, point2 rotation) {
    const point2 centre = point2_of(shape->x, shape->y), axis = point2_direction(rotation);
    const point2 furthest = {fabs(point2_dot(axis, centre)) + (double)shape->half_width,
                             fabs(point2_cross(axis, centre)) + (double)shape->half_height};
    return (atlas_entry){
        .frame = {shape->x, shape->y, (float)axis.x, (float)axis.y},
        .size = {shape->half_width, shape->half_height, 0, (float)point2_length(furthest)},
        .middle = {0, 0, 4, ROUNDED_BOXES},
        .core = {shape->half_width, shape->half_height, 0, 0},
        .corners = volley_box_corners};
}

static atlas_entry ellipse_entry(const volley_shape *shape) {
    atlas_entry entry = box_entry(shape, point2_of(shape->cos, shape->sin));
    const double reach = point2_length(point2_of(shape->x, shape->y)) +
                         larger_double((double)shape->half_width, (double)shape->half_height);
    entry.size.reach = (float)reach < entry.size.reach ? (float)reach : entry.size.reach;
    entry.middle.rank = ELLIPSE_RANK;
    entry.middle.family = ELLIPSES;
    return entry;
}

static atlas_entry shape_entry(const volley_shape *shape) {
    const point2 start = point2_of(shape->x, shape->y);
    switch (shape->kind) {
    case VOLLEY_CIRCLE:
        return volley_discs_entry(start, start, shape->radius, shape->radius, 1);
    case VOLLEY_AABB:
        return box_entry(shape, (point2){1, 0});
    case VOLLEY_OBB:
        return box_entry(shape, point2_of(shape->cos, shape->sin));
    case VOLLEY_CAPSULE:
        return volley_discs_entry(start, point2_of(shape->end_x, shape->end_y), shape->radius,
                                  shape->radius, 2);
    case VOLLEY_ELLIPSE:
        return ellipse_entry(shape);
    case VOLLEY_TAPER:
        return volley_discs_entry(start, point2_of(shape->end_x, shape->end_y), shape->radius,
                                  shape->end_radius, TAPER_RANK);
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
    bare.move_x = bare.move_y = bare.margin = 0;
    bare.half_width = fabsf(bare.half_width);
    bare.half_height = fabsf(bare.half_height);
    volley_status status = volley_shape_status(&bare);
    if (status == VOLLEY_OK) {
        status = volley_atlas_reserve(atlas, 1);
    }
    if (status == VOLLEY_OK) {
        const atlas_entry entry = shape_entry(&bare);
        *geometry = volley_atlas_insert(atlas, &entry);
    }
    return status;
}
