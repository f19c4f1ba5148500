/* A point against one obstacle: how far it is, and when it comes near. */
#include "mover/obstacles.h"
#include "narrow/poses.h"

size_t volley_first_corner(const convex *shape, double sign) {
    size_t first = 0;
    for (size_t i = 1; i < shape->count; i++) {
        const point2 ahead =
            point2_scale(point2_sub(shape->corners[i], shape->corners[first]), sign);
        first = ahead.x < 0 || (ahead.x == 0 && ahead.y < 0) ? i : first;
    }
    return first;
}

static size_t corner_after(const convex *shape, size_t corner) {
    return corner + 1 < shape->count ? corner + 1 : 0;
}

static bool runs_back(point2 face) { return face.x < 0 || (face.x == 0 && face.y < 0); }

/* Both go round from their first corners, and whichever face turns least comes next. */
size_t volley_subtract_body(const convex *row, const mover_body *body, point2 *corners) {
    const convex *const own = &body->core;
    size_t i = volley_first_corner(row, 1), j = body->last_corner, count = 0;
    size_t row_left = row->count > 1 ? row->count : 0, own_left = own->count > 1 ? own->count : 0;
    do {
        corners[count++] = point2_sub(row->corners[i], own->corners[j]);
        const size_t next_i = corner_after(row, i), next_j = corner_after(own, j);
        const point2 one = point2_sub(row->corners[next_i], row->corners[i]);
        const point2 other = point2_sub(own->corners[j], own->corners[next_j]);
        const double lead = runs_back(one) != runs_back(other) ? (runs_back(other) ? 1 : -1)
                                                               : point2_cross(one, other);
        const bool along_row = row_left > 0 && (own_left == 0 || lead >= 0);
        const bool along_own = own_left > 0 && (row_left == 0 || lead <= 0);
        i = along_row ? next_i : i;
        j = along_own ? next_j : j;
        row_left -= along_row;
        own_left -= along_own;
    } while (row_left + own_left > 0);
    corners[count] = corners[0];
    return count;
}

/* Within a skin of its end, a face is taken for a corner. */
static clearance from_face(const point2 face[2], point2 point, double skin) {
    const point2 span = point2_sub(face[1], face[0]), offset = point2_sub(point, face[0]);
    const double length = point2_length(span);
    const point2 along = length > 0 ? point2_scale(span, 1 / length) : (point2){0, 1};
    const double place = point2_dot(offset, along);
    return (clearance){point2_cross(offset, along), point2_right(along),
                       place < skin || place > length - skin};
}

static OUT_OF_LINE clearance from_inside(const obstacle *from, point2 point, double skin) {
    clearance best = from_face(from->corners, point, skin);
    for (size_t i = 1; i < from->count; i++) {
        const clearance found = from_face(from->corners + i, point, skin);
        best = found.distance > best.distance ? found : best;
    }
    return best;
}

/* The nearest point is on a face that looks toward the point, or at an end of one. */
static clearance from_corners(const obstacle *from, point2 point, double skin) {
    const point2 *nearest_face = NULL;
    point2 to_corner = {0, 0};
    double least = (double)INFINITY;
    for (const point2 *face = from->corners; face < from->corners + from->count; face++) {
        const point2 span = point2_sub(face[1], face[0]), offset = point2_sub(point, face[0]);
        const double height = point2_cross(offset, span);
        if (height < 0) {
            continue;
        }
        const double along = point2_dot(offset, span), squared = point2_dot(span, span);
        if (along > 0 && along < squared) {
            if (height > 0) {
                return from_face(face, point, skin);
            }
            nearest_face = face;
            to_corner = (point2){0, 0};
            break;
        }
        const point2 from_end = along <= 0 ? offset : point2_sub(point, face[1]);
        if (point2_dot(from_end, from_end) < least) {
            least = point2_dot(from_end, from_end);
            to_corner = from_end;
            nearest_face = face;
        }
    }
    if (nearest_face == NULL) {
        return from_inside(from, point, skin);
    }
    if (point2_is_zero(to_corner)) {
        return from_face(nearest_face, point, skin);
    }
    const double distance = sqrt(least);
    return (clearance){distance, point2_scale(to_corner, 1 / distance), true};
}

static OUT_OF_LINE clearance from_curves(const surroundings *around, const obstacle *from,
                                         point2 point) {
    const mover_body *const body = around->body;
    const volley_shape bare = volley_circle((float)around->origin.x, (float)around->origin.y, 0);
    volley_shape row;
    volley_read_obstacle(around, from->offset, &row);
    const posed_shape pair[] = {
        {&row, from->turn * around->time, {0, 0}, true},
        body->shape != NULL ? (posed_shape){body->shape, body->angle, point, true}
                            : (posed_shape){&bare, 0, point2_add(point, body->centre), true}};
    const posed_contact found = volley_posed_contact(pair, ASK_SEPARATION);
    return (clearance){(double)found.distance, point2_direction(found.normal), false};
}

clearance volley_clearance(const surroundings *around, const obstacle *from, point2 position) {
    const point2 point = point2_advance(position, from->move, -around->time);
    clearance found = from->is_curved ? from_curves(around, from, point)
                                      : from_corners(from, point, around->skin);
    /* A centre that rounding has left just behind an edge goes back to its front. */
    if (from->is_edge && found.distance < around->skin / 4 &&
        point2_dot(found.normal, from->front) < -0.5) {
        found.distance = -fabs(found.distance);
        found.normal = from->front;
    }
    found.distance -= from->radius;
    return found;
}

/* Newton's method. The distance is convex in time, so each step falls short of the touch, and a
 * face is reached in one. */
double volley_time_to_level(const surroundings *around, const obstacle *from, point2 position,
                            point2 velocity, double level, double horizon, clearance *at) {
    enum { MOST_STEPS = 64 };
    double time = 0;
    for (size_t step = 0; step < MOST_STEPS; step++) {
        const double closing = -point2_dot(velocity, at->normal), room = at->distance - level;
        if (room <= around->skin / 32 && (step > 0 || closing > 0)) {
            break;
        }
        if (closing <= 0 || room > closing * (horizon - time)) {
            return (double)INFINITY;
        }
        time += room / closing;
        const double before = at->distance;
        *at = volley_clearance(around, from, point2_advance(position, velocity, time));
        if (at->distance >= before && point2_dot(velocity, at->normal) < 0) {
            break; /* only rounding is left */
        }
    }
    return time;
}
