/* The public calls that give bounds, masses and outlines. */
#include "measure/measure.h"

#include "atlas/convex.h"
#include "batch/view.h"
#include "shapes/bounds.h"

/* The greatest float that is not above value. */
static float round_down(double value) {
    const float nearest = (float)value;
    return (double)nearest > value ? float_of_key(key_of_float(nearest) - 1) : nearest + 0;
}

/* Of a shape about its x, y. Turned a step at a time, each point stays within the sagitta of
 * the chord between its two places. */
static extent2 turning_extent(convex *core, double turn) {
    enum { MOST_STEPS = 32 };
    const double angle = clamp_double(turn, -2 * HALF_TURN, 2 * HALF_TURN);
    const size_t steps = 1 + (size_t)(fabs(angle) / (2 * HALF_TURN) * (MOST_STEPS - 1));
    const double step = angle / (double)steps, reach = volley_core_reach(core);
    const point2 rotation = point2_direction(point2_rotation(step));
    extent2 all = volley_convex_extent(core);
    for (size_t i = 0; i < steps; i++) {
        volley_place_convex(core, rotation, (point2){0, 0});
        const extent2 turned = volley_convex_extent(core);
        all = extent_with(extent_with(all, turned.low), turned.high);
    }
    return grow_extent(all, reach * (step * step / 8 + (double)SIZE_PADDING));
}

extent2 volley_shape_extent(const volley_shape *shape) {
    point2 corners[VOLLEY_MAX_CORNERS];
    convex core = volley_convex_of(shape, point2_of(shape->x, shape->y), corners);
    const extent2 still = shape->turn != 0 && may_turn(shape->kind)
                              ? turning_extent(&core, (double)shape->turn)
                              : volley_convex_extent(&core);
    return sweep_extent(grow_extent(still, (double)shape->margin),
                        point2_of(shape->move_x, shape->move_y));
}

static volley_box bounds_of_shape(const volley_shape *shape) {
    const point2 origin = point2_of(shape->x, shape->y);
    const extent2 all = volley_shape_extent(shape);
    const point2 low = point2_add(origin, all.low), high = point2_add(origin, all.high);
    return (volley_box){round_down(low.x), round_down(low.y), 0 - round_down(-high.x),
                        0 - round_down(-high.y)};
}

/* Integrals over a region, from some point: of 1, of the position, and of its square. */
typedef struct moments {
    double area;
    point2 first;
    double second;
} moments;

static void add_triangle(moments *sum, point2 a, point2 b) {
    const double area = point2_cross(a, b) / 2;
    sum->area += area;
    sum->first = point2_advance(sum->first, point2_add(a, b), area / 3);
    sum->second += area * (point2_dot(a, a) + point2_dot(a, b) + point2_dot(b, b)) / 6;
}

static void add_sector(moments *sum, point2 centre, const rim_arc *arc) {
    const double squared = arc->radius * arc->radius, area = squared * arc->angle / 2;
    const point2 own =
        point2_scale(point2_right(point2_sub(arc->to, arc->from)), squared * arc->radius / 3);
    sum->area += area;
    sum->first = point2_add(sum->first, point2_advance(own, centre, area));
    sum->second += area * (squared / 2 + point2_dot(centre, centre)) + 2 * point2_dot(centre, own);
}

/* From its first corner: a sector at each corner, and the polygon that they leave. */
static moments moments_of(const convex *shape) {
    if (shape->form == OVAL) {
        const point2 *const axes = shape->axes;
        const double area = HALF_TURN * point2_cross(axes[0], axes[1]);
        return (moments){
            area, {0, 0}, area * (point2_dot(axes[0], axes[0]) + point2_dot(axes[1], axes[1])) / 4};
    }
    moments sum = {0, {0, 0}, 0};
    const bool is_rounded = shape->radius > 0 || shape->form == TWO_DISCS;
    for (size_t i = 0; i < shape->count; i++) {
        const size_t next = (i + 1) % shape->count;
        const point2 start = point2_sub(shape->corners[i], shape->corners[0]);
        const point2 end = point2_sub(shape->corners[next], shape->corners[0]);
        const rim_arc arc = is_rounded ? volley_rim_arc(shape, i) : (rim_arc){.radius = 0};
        const point2 face[] = {point2_advance(start, arc.to, arc.radius),
                               point2_advance(end, arc.to, radius_at(shape, next))};
        add_sector(&sum, start, &arc);
        add_triangle(&sum, start, face[0]);
        add_triangle(&sum, face[0], face[1]);
        add_triangle(&sum, face[1], end);
    }
    return sum;
}

static volley_mass mass_of_shape(const volley_shape *shape) {
    point2 corners[VOLLEY_MAX_CORNERS];
    const point2 origin = point2_of(shape->x, shape->y);
    const convex core = volley_convex_of(shape, origin, corners);
    const moments sum = moments_of(&core);
    if (sum.area <= 0) {
        const point2 middle = point2_add(origin, volley_convex_centre(&core));
        return (volley_mass){0, (float)middle.x + 0, (float)middle.y + 0, 0};
    }
    const point2 offset = {sum.first.x / sum.area, sum.first.y / sum.area};
    const point2 centroid = point2_add(origin, point2_add(corners[0], offset));
    const double inertia = sum.second - sum.area * point2_dot(offset, offset);
    return (volley_mass){(float)sum.area, (float)centroid.x + 0, (float)centroid.y + 0,
                         (float)clamp_double(inertia, 0, (double)FLT_MAX)};
}

/* One of the two outputs is given. */
static volley_status measure_rows(const volley_batch *batch, volley_box *bounds,
                                  volley_mass *masses) {
    batch_view rows;
    const volley_status status = volley_view_batch(batch, &rows);
    if (status != VOLLEY_OK || (bounds == NULL && masses == NULL && rows.count > 0)) {
        return first_failure(status, VOLLEY_BAD_ARGUMENT);
    }
    for (size_t row = 0; row < rows.count; row++) {
        volley_shape shape;
        const bool valid = volley_read_row(&rows, row, &shape) == VOLLEY_OK;
        if (bounds != NULL) {
            bounds[row] = valid ? bounds_of_shape(&shape) : no_bounds();
        } else {
            masses[row] = valid ? mass_of_shape(&shape) : (volley_mass){0, 0, 0, 0};
        }
    }
    return VOLLEY_OK;
}

volley_status volley_bounds(const volley_batch *batch, volley_box *out) {
    return measure_rows(batch, out, NULL);
}

volley_status volley_masses(const volley_batch *batch, volley_mass *out) {
    return measure_rows(batch, NULL, out);
}

size_t volley_outline(const volley_shape *shape, float tolerance, float *points, size_t capacity) {
    if (volley_shape_status(shape) != VOLLEY_OK || !(tolerance > 0 && tolerance <= NUMBER_LIMIT)) {
        return 0;
    }
    point2 corners[VOLLEY_MAX_CORNERS], point;
    const point2 origin = point2_of(shape->x, shape->y);
    const convex core = volley_convex_of(shape, origin, corners);
    rim_walk walker = {.shape = &core, .tolerance = (double)tolerance};
    size_t count = 0;
    for (; volley_next_rim_point(&walker, &point); count++) {
        if (points != NULL && count < capacity) {
            points[2 * count] = (float)(origin.x + point.x) + 0;
            points[2 * count + 1] = (float)(origin.y + point.y) + 0;
        }
    }
    return count;
}
