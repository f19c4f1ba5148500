/* Contacts at a row's corner, where the normal alone would mislead. */
#include "mover/mover.h"

/* Of best and the normals of a shape's faces times a sign, the nearest to a normal. */
static point2 nearest_face_normal(const convex *shape, double sign, point2 normal, point2 best) {
    for (size_t i = 0; shape->count > 1 && i < shape->count; i++) {
        const point2 face = point2_sub(shape->corners[(i + 1) % shape->count], shape->corners[i]);
        const point2 outward = point2_scale(point2_right(point2_direction(face)), sign);
        best = point2_dot(outward, normal) > point2_dot(best, normal) ? outward : best;
    }
    return best;
}

static convex row_as_it_stands(const surroundings *around, size_t offset, point2 *room) {
    volley_shape row;
    volley_read_obstacle(around, offset, &row);
    convex shape = volley_turned_row(around, &row, room);
    volley_place_convex(&shape, (point2){1, 0},
                        point2_scale(point2_of(row.move_x, row.move_y), around->time));
    shape.radius += (double)row.margin;
    return shape;
}

static bool is_on_rim(const convex *shape, point2 point, double slack) {
    for (size_t i = 0; i < shape->count; i++) {
        const point2 start = shape->corners[i];
        const point2 face = point2_sub(shape->corners[(i + 1) % shape->count], start);
        double share;
        if (point2_length(nearest_on_segment(point2_sub(start, point), face, &share)) <= slack) {
            return true;
        }
    }
    return false;
}

/* The joint with a row that the mover is passing through is no place to land. */
bool volley_lands_on(const mover_trip *own, size_t offset, point2 normal) {
    const mover_state *const now = &own->now;
    if (now->passed_count == 0 || !is_floor_normal(&own->rules, normal)) {
        return is_floor_normal(&own->rules, normal);
    }
    point2 room[VOLLEY_MAX_CORNERS];
    const convex row = row_as_it_stands(&own->around, offset, room);
    if (point2_dot(nearest_face_normal(&row, 1, normal, (point2){0, 0}), normal) > 1 - 0x1p-16) {
        return true;
    }
    const point2 corner = row.corners[volley_leading_corner(&row, normal)];
    for (size_t i = 0; i < now->passed_count; i++) {
        const convex passed = row_as_it_stands(&own->around, now->passed[i], room);
        if (is_on_rim(&passed, corner, 2 * own->around.skin)) {
            return false;
        }
    }
    return true;
}

/* The gap rounds them, so a box that went diagonally would balance there for good. Along a face
 * within 50 degrees, it still keeps enough of that gap. */
void volley_turn_aside(mover_trip *own, point2 wish) {
    mover_contact *const contact = own->now.contacts;
    const convex *const core = &own->body.core;
    if (own->now.count != 1 || !contact->is_active || !contact->gap.at_corner ||
        contact->is_floor ||
        4 * fabs(point2_cross(wish, contact->gap.normal)) >=
            -point2_dot(wish, contact->gap.normal)) {
        return;
    }
    point2 room[VOLLEY_MAX_CORNERS];
    const convex row = row_as_it_stands(&own->around, contact->offset, room);
    const point2 normal = contact->gap.normal;
    const point2 face =
        nearest_face_normal(core, -1, normal, nearest_face_normal(&row, 1, normal, (point2){0, 0}));
    if (row.radius + core->radius + own->body.margin == 0 && point2_dot(face, normal) > 0.65) {
        contact->gap.normal = face;
    }
}
