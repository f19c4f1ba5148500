/* Signed gaps between shapes, in double precision. */
#include "geometry.h"

#include <math.h>

volley_shape shape_in_store(const volley_store *store, size_t row) {
    const volley_batch batch = volley_store_batch(store);
    return volley_row(&batch, row);
}

static double polygon_reach(const volley_shape *polygon, double along, double across) {
    float points[2 * VOLLEY_MAX_CORNERS];
    const size_t count = volley_atlas_corners(polygon->atlas, polygon->geometry, points);
    double reach = -HUGE_VAL;
    for (size_t i = 0; i < count; i++) {
        reach = fmax(reach, (double)points[2 * i] * along + (double)points[2 * i + 1] * across);
    }
    return reach;
}

/* How far the shape extends from its x, y along the unit axis. */
static double reach_along(const volley_shape *shape, double axis_x, double axis_y) {
    const double along = axis_x * (double)shape->cos + axis_y * (double)shape->sin;
    const double across = axis_y * (double)shape->cos - axis_x * (double)shape->sin;
    if (shape->kind == VOLLEY_INSTANCE) {
        return polygon_reach(shape, along, across);
    }
    const double width = (double)shape->half_width * fabs(along);
    const double height = (double)shape->half_height * fabs(across);
    return shape->kind == VOLLEY_ELLIPSE ? hypot(width, height)
                                         : (double)shape->radius + width + height;
}

double gap_along(const volley_shape *a, const volley_shape *b, double axis_x, double axis_y) {
    return ((double)b->x - (double)a->x) * axis_x + ((double)b->y - (double)a->y) * axis_y -
           reach_along(a, axis_x, axis_y) - reach_along(b, -axis_x, -axis_y);
}

/* The gap along one of the box's own axes: the first, or the one across it. */
static double gap_on_axis(const volley_shape *box, const volley_shape *other, bool across) {
    const double x = (double)(across ? -box->sin : box->cos);
    const double y = (double)(across ? box->cos : box->sin);
    return fmax(gap_along(box, other, x, y), gap_along(box, other, -x, -y));
}

static double size_of(const volley_shape *shape) {
    return (double)(shape->radius + shape->half_width + shape->half_height);
}

/* The widest gap along any axis: ever finer fans of axes, each around the best of the last. */
static double widest_gap(const volley_shape *a, const volley_shape *b) {
    double best = 0;
    double widest = -HUGE_VAL;
    for (int fan = 0; fan < 7; fan++) {
        const double middle = best;
        for (int i = -32; i <= 32; i++) {
            const double angle = middle + ldexp(0.1 * i, -5 * fan);
            const double gap = gap_along(a, b, cos(angle), sin(angle));
            best = gap > widest ? angle : best;
            widest = fmax(widest, gap);
        }
    }
    return widest;
}

static double width_along(const volley_shape *shape, double axis_x, double axis_y) {
    return reach_along(shape, axis_x, axis_y) + reach_along(shape, -axis_x, -axis_y);
}

bool barely_touching(const volley_shape *a, const volley_shape *b) {
    if (b->kind == VOLLEY_ELLIPSE) {
        const double size = (width_along(b, 1, 0) + width_along(b, 0, 1)) / 2;
        return fabs(widest_gap(a, b)) <= 0x1p-18 * (size_of(a) + size);
    }
    const double tolerance = 0x1p-18 * (size_of(a) + size_of(b));
    if (a->kind == VOLLEY_CIRCLE) {
        const double along = gap_on_axis(b, a, false);
        const double across = gap_on_axis(b, a, true);
        const double radii = (double)a->radius + (double)b->radius;
        return fabs(hypot(fmax(along + radii, 0), fmax(across + radii, 0)) - radii) <= tolerance;
    }
    /* Between corners the distance is up to sqrt 2 times the widest gap along an axis. */
    const double gap = fmax(fmax(gap_on_axis(b, a, false), gap_on_axis(b, a, true)),
                            fmax(gap_on_axis(a, b, false), gap_on_axis(a, b, true)));
    return gap >= -tolerance && gap * sqrt(2) <= tolerance;
}
