/* Signed gaps between circles and boxes, in double precision. */
#include "geometry.h"

#include <math.h>

volley_shape shape_in_store(const volley_store *store, size_t row) {
    const volley_batch batch = volley_store_batch(store);
    return volley_row(&batch, row);
}

static double reach_along(const volley_shape *shape, double axis_x, double axis_y) {
    const double cos = (double)shape->cos;
    const double sin = (double)shape->sin;
    return (double)shape->radius + (double)shape->half_width * fabs(axis_x * cos + axis_y * sin) +
           (double)shape->half_height * fabs(axis_y * cos - axis_x * sin);
}

double gap_along(const volley_shape *a, const volley_shape *b, double axis_x, double axis_y) {
    return ((double)b->x - (double)a->x) * axis_x + ((double)b->y - (double)a->y) * axis_y -
           reach_along(a, axis_x, axis_y) - reach_along(b, axis_x, axis_y);
}

/* The gap along one of the box's own axes: the first, or the one across it. */
static double gap_on_axis(const volley_shape *box, const volley_shape *other, bool across) {
    const double x = (double)(across ? -box->sin : box->cos);
    const double y = (double)(across ? box->cos : box->sin);
    return fmax(gap_along(box, other, x, y), gap_along(box, other, -x, -y));
}

double gap_between(const volley_shape *a, const volley_shape *b) {
    if (a->kind == VOLLEY_CIRCLE) {
        return hypot((double)b->x - (double)a->x, (double)b->y - (double)a->y) - (double)a->radius -
               (double)b->radius;
    }
    return fmax(fmax(gap_on_axis(b, a, false), gap_on_axis(b, a, true)),
                fmax(gap_on_axis(a, b, false), gap_on_axis(a, b, true)));
}

static double size_of(const volley_shape *shape) {
    return (double)(shape->radius + shape->half_width + shape->half_height);
}

bool barely_touching(const volley_shape *a, const volley_shape *b) {
    const double tolerance = 0x1p-18 * (size_of(a) + size_of(b));
    if (a->kind == VOLLEY_CIRCLE) {
        const double along = gap_on_axis(b, a, false);
        const double across = gap_on_axis(b, a, true);
        const double radii = (double)a->radius + (double)b->radius;
        return fabs(hypot(fmax(along + radii, 0), fmax(across + radii, 0)) - radii) <= tolerance;
    }
    /* Between corners the distance is up to sqrt 2 times the widest gap along an axis. */
    const double gap = gap_between(a, b);
    return gap >= -tolerance && gap * sqrt(2) <= tolerance;
}
