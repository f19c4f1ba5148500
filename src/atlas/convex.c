/* Makes plain geometry of shapes and of an atlas's entries, and measures it. */
#include "atlas/convex.h"

static convex hull_of_discs(point2 start, point2 end, double radius, double end_radius,
                            point2 *room) {
    room[0] = start;
    room[1] = end;
    if (radius == end_radius) {
        return (convex){ROUNDED_POLYGON, point2_equal(start, end) ? 1 : 2, room, radius, {0}};
    }
    if (point2_length(point2_sub(end, start)) > fabs(radius - end_radius)) {
        return (convex){TWO_DISCS, 2, room, radius, {end_radius}};
    }
    room[0] = radius > end_radius ? start : end;
    return (convex){ROUNDED_POLYGON, 1, room, larger_double(radius, end_radius), {0}};
}

/* A flat one is a segment. */
static convex box_or_oval(point2 centre, point2 axis, point2 half, bool is_oval, point2 *room) {
    const point2 across = point2_scale(axis, fabs(half.x));
    const point2 up = point2_scale(point2_left(axis), fabs(half.y));
    const point2 rising = point2_add(across, up), falling = point2_sub(across, up);
    if (half.x == 0 || half.y == 0) {
        return hull_of_discs(point2_sub(centre, rising), point2_add(centre, rising), 0, 0, room);
    }
    if (is_oval) {
        room[0] = centre;
        return (convex){OVAL, 1, room, 0, {.axes = {across, up}}};
    }
    room[0] = point2_sub(centre, rising);
    room[1] = point2_add(centre, falling);
    room[2] = point2_add(centre, rising);
    room[3] = point2_sub(centre, falling);
    return (convex){ROUNDED_POLYGON, 4, room, 0, {0}};
}

convex volley_convex_of_entry(const atlas_entry *entry, point2 *room) {
    const family of = family_of_key(entry->middle.key);
    const point2 anchor = point2_of(entry->anchor.x, entry->anchor.y);
    const double radius = (double)entry->anchor.radius, narrowing = (double)entry->middle.narrowing;
    if (has_ends(of) || of == CIRCLES) {
        return hull_of_discs(anchor, point2_of(entry->end.x, entry->end.y),
                             radius + smaller_double(narrowing, 0),
                             radius - larger_double(narrowing, 0), room);
    }
    if (entry->block == NULL) {
        return box_or_oval(anchor, point2_of(entry->box.cos, entry->box.sin),
                           point2_of(entry->box.half_width, entry->box.half_height), of == ELLIPSES,
                           room);
    }
    const point2 *const kept = kept_points(entry);
    for (size_t i = 0; i < entry->disc.kept_count; i++) {
        room[i] = kept[i];
    }
    return (convex){
        ROUNDED_POLYGON, entry->disc.kept_count, room, entry->only_overlaps ? 0 : radius, {0}};
}

void volley_place_convex(convex *shape, point2 rotation, point2 shift) {
    for (size_t i = 0; i < shape->count; i++) {
        shape->corners[i] = point2_add(point2_rotate(shape->corners[i], rotation), shift);
    }
    if (shape->form == OVAL) {
        shape->axes[0] = point2_rotate(shape->axes[0], rotation);
        shape->axes[1] = point2_rotate(shape->axes[1], rotation);
    } else if (shape->radius > 0 || shape->form == TWO_DISCS) {
        shape->radius *= point2_length(rotation);
        shape->end_radius *= point2_length(rotation);
    }
}

convex volley_convex_of(const volley_shape *shape, point2 origin, point2 *room) {
    const point2 start = point2_sub(point2_of(shape->x, shape->y), origin);
    const double radius = (double)shape->radius;
    switch (shape->kind) {
    case VOLLEY_CIRCLE:
        return hull_of_discs(start, start, radius, radius, room);
    case VOLLEY_AABB:
        return box_or_oval(start, (point2){1, 0}, point2_of(shape->half_width, shape->half_height),
                           false, room);
    case VOLLEY_OBB:
    case VOLLEY_ELLIPSE:
        return box_or_oval(start, point2_direction(point2_of(shape->cos, shape->sin)),
                           point2_of(shape->half_width, shape->half_height),
                           shape->kind == VOLLEY_ELLIPSE, room);
    case VOLLEY_CAPSULE:
    case VOLLEY_TAPER:
        return hull_of_discs(
            start, point2_sub(point2_of(shape->end_x, shape->end_y), origin), radius,
            shape->kind == VOLLEY_TAPER ? (double)shape->end_radius : radius, room);
    case VOLLEY_INSTANCE:
        break;
    }
    convex geometry = volley_convex_of_entry(entry_of(shape->atlas, shape->geometry), room);
    volley_place_convex(&geometry, point2_of(shape->cos, shape->sin), start);
    return geometry;
}

size_t volley_leading_corner(const convex *shape, point2 direction) {
    size_t leading = 0;
    double most = -(double)INFINITY;
    for (size_t i = 0; i < shape->count; i++) {
        const double height = point2_dot(shape->corners[i], direction) + radius_at(shape, i);
        leading = height > most ? i : leading;
        most = larger_double(height, most);
    }
    return leading;
}

point2 volley_convex_support(const convex *shape, point2 direction) {
    if (shape->form == OVAL) {
        const affine stretch = {shape->axes[0], shape->axes[1], shape->corners[0]};
        return map_point(&stretch, point2_direction((point2){point2_dot(direction, stretch.across),
                                                             point2_dot(direction, stretch.up)}));
    }
    const size_t leading = volley_leading_corner(shape, direction);
    return point2_advance(shape->corners[leading], direction, radius_at(shape, leading));
}

extent2 volley_convex_extent(const convex *shape) {
    if (shape->form == ROUNDED_POLYGON) {
        return grow_extent(extent_of_points(shape->count, shape->corners), shape->radius);
    }
    if (shape->form == OVAL) {
        const point2 *const axes = shape->axes;
        const point2 half = {point2_length((point2){axes[0].x, axes[1].x}),
                             point2_length((point2){axes[0].y, axes[1].y})};
        return (extent2){point2_sub(shape->corners[0], half), point2_add(shape->corners[0], half)};
    }
    const extent2 end = grow_extent(extent_of_points(1, shape->corners + 1), shape->end_radius);
    return extent_with(
        extent_with(grow_extent(extent_of_points(1, shape->corners), shape->radius), end.low),
        end.high);
}

double volley_convex_size(const convex *shape) {
    const extent2 sides = volley_convex_extent(shape);
    return ((sides.high.x - sides.low.x) + (sides.high.y - sides.low.y)) / 2;
}

double volley_core_reach(const convex *shape) {
    double reach = 0;
    for (size_t i = 0; i < shape->count; i++) {
        reach = larger_double(reach, point2_length(shape->corners[i]));
    }
    return shape->form == OVAL
               ? reach + larger_double(point2_length(shape->axes[0]), point2_length(shape->axes[1]))
               : reach;
}

point2 volley_convex_centre(const convex *shape) {
    return shape->count > 2
               ? point2_add(shape->corners[0], volley_centroid(shape->count, shape->corners))
               : point2_scale(point2_add(shape->corners[0], shape->corners[shape->count - 1]), 0.5);
}
