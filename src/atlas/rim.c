/* Goes round the rim of a convex shape. */
#include "atlas/convex.h"

/* Of a unit vector from the x axis, in -pi..pi. libm's differs between machines, so this halves the
 * angle until a short series serves. */
static double angle_of(point2 way) {
    point2 part = {fabs(way.x), fabs(way.y)};
    for (size_t i = 0; i < 4; i++) {
        part = point2_direction((point2){part.x + 1, part.y});
    }
    const double t = part.y / part.x, tt = t * t;
    const double angle = 16 * t * (1 - tt * (1.0 / 3 - tt * (1.0 / 5 - tt * (1.0 / 7 - tt / 9))));
    const double unsigned_angle = way.x < 0 ? HALF_TURN - angle : angle;
    return way.y < 0 ? -unsigned_angle : unsigned_angle;
}

/* Of the face from a corner to the next. It leans toward the smaller of two discs. */
static point2 face_normal(const convex *shape, size_t corner) {
    const size_t next = (corner + 1) % shape->count;
    const point2 span = point2_sub(shape->corners[next], shape->corners[corner]);
    const double narrowing = radius_at(shape, corner) - radius_at(shape, next);
    const double sine = narrowing != 0 ? clamp_double(narrowing / point2_length(span), -1, 1) : 0;
    return point2_rotate((point2){sine, -sqrt(1 - sine * sine)}, point2_direction(span));
}

rim_arc volley_rim_arc(const convex *shape, size_t corner) {
    const point2 centre = shape->corners[corner];
    if (shape->count == 1) {
        return (rim_arc){
            centre, {1, 0}, {1, 0}, shape->form == OVAL ? 1 : shape->radius, 2 * HALF_TURN};
    }
    const point2 from = face_normal(shape, (corner + shape->count - 1) % shape->count);
    const point2 to = face_normal(shape, corner);
    const double angle = angle_of(point2_unrotate(to, from));
    /* Only the end of a taper can take more than half a turn. */
    return (rim_arc){centre, from, to, radius_at(shape, corner),
                     shape->count == 2 && angle < 0 ? angle + 2 * HALF_TURN : fabs(angle)};
}

/* A chord over an angle a is radius * a^2 / 8 from its arc, at most. */
static void start_arc(rim_walk *walker) {
    const convex *const shape = walker->shape;
    const rim_arc arc = walker->arc = volley_rim_arc(shape, walker->corner++);
    const double radius = shape->form == OVAL ? larger_double(point2_length(shape->axes[0]),
                                                              point2_length(shape->axes[1]))
                                              : arc.radius;
    walker->step = walker->steps = 0;
    walker->points = 1;
    if (radius > (shape->count > 2 ? walker->tolerance / 2 : 0)) {
        /* Floats could show nothing finer. */
        const double share = clamp_double(walker->tolerance / radius, 0x1p-24, 0.25);
        walker->steps = (size_t)(arc.angle / sqrt(7 * share)) + 1;
        walker->points = walker->steps + (shape->count > 1);
        walker->way = arc.from;
        walker->rotation = point2_direction(point2_rotation(arc.angle / (double)walker->steps));
    }
}

bool volley_next_rim_point(rim_walk *walker, point2 *point) {
    const convex *const shape = walker->shape;
    if (walker->step == walker->points) {
        if (walker->corner == shape->count) {
            return false;
        }
        start_arc(walker);
    }
    const rim_arc *const arc = &walker->arc;
    const size_t step = walker->step++;
    if (walker->steps == 0) {
        *point = arc->centre;
        return true;
    }
    const point2 way = step < walker->steps ? walker->way : arc->to;
    walker->way = point2_rotate(way, walker->rotation);
    *point = shape->form == OVAL
                 ? map_point(&(affine){shape->axes[0], shape->axes[1], arc->centre}, way)
                 : point2_advance(arc->centre, way, arc->radius);
    return true;
}
