/* Whether an outline is convex: its points, in their order, go once round their hull.
 *
 * Each point is matched with the earliest place on the hull's boundary that is near enough to it,
 * and is not before the last point's place. The outline is convex if one lap serves them all. */
#include "atlas/atlas.h"

/* The deepest dent that is filled, as a share of the hull's least width. */
#define DENT_SHARE 0x1p-10
/* A point and the side that it was meant to lie on are each off by half a step of their floats. */
#define ROUNDING 0x1p-23

typedef struct hull_side {
    point2 start, direction;
    double length;
} hull_side;

static hull_side side_of(const convex_hull *hull, size_t number) {
    const point2 start = hull->corners[number];
    const point2 span = point2_sub(hull->corners[(number + 1) % hull->count], start);
    return (hull_side){start, point2_direction(span), point2_length(span)};
}

/* How far rounding may have moved a point along a side, as x, and across it, as y. */
static point2 rounding_at(const convex_hull *hull, const hull_side *side) {
    const point2 slant = {fabs(side->direction.x), fabs(side->direction.y)};
    const point2 largest = hull->largest;
    return (point2){2 * hull->flatness + ROUNDING * (slant.x * largest.x + slant.y * largest.y),
                    2 * hull->flatness + ROUNDING * (slant.y * largest.x + slant.x * largest.y)};
}

/* A polygon is narrowest across one of its sides. 0 for a segment, to within rounding. */
static double least_width(const convex_hull *hull) {
    double least = (double)INFINITY;
    for (size_t i = 0; i < hull->count; i++) {
        const hull_side side = side_of(hull, i);
        double width = 0;
        for (size_t j = 0; j < hull->count; j++) {
            width = larger_double(
                width, point2_cross(side.direction, point2_sub(hull->corners[j], side.start)));
        }
        least = smaller_double(least, width > rounding_at(hull, &side).y ? width : 0);
    }
    return least;
}

/* Moves travelled on to the point's place on the side, if it has one there. */
static bool reaches_on_side(const convex_hull *hull, const hull_side *side, double dent,
                            point2 point, double *travelled) {
    const point2 offset = point2_sub(point, side->start), rounding = rounding_at(hull, side);
    const double along = point2_dot(side->direction, offset), slack = dent + rounding.x;
    const double place = larger_double(*travelled, along - slack);
    if (point2_cross(side->direction, offset) > dent + rounding.y || place > along + slack ||
        place > side->length) {
        return false;
    }
    *travelled = place;
    return true;
}

/* From the hull's first corner, in one direction. */
static bool goes_round(size_t count, const float *points, const convex_hull *hull, double dent,
                       size_t first, bool backward) {
    size_t number = 0;
    hull_side side = side_of(hull, 0);
    double travelled = 0;
    for (size_t step = 1; step < count; step++) {
        const point2 point = point2_at(points, (first + (backward ? count - step : step)) % count);
        while (!reaches_on_side(hull, &side, dent, point, &travelled)) {
            if (++number == hull->count) {
                return false;
            }
            side = side_of(hull, number);
            travelled = 0;
        }
    }
    return true;
}

bool volley_follows_hull(size_t count, const float *points, const convex_hull *hull) {
    const double dent = DENT_SHARE * least_width(hull);
    if (dent == 0) {
        return true;
    }
    size_t first = 0;
    while (!point2_equal(point2_at(points, first), hull->corners[0])) {
        first++;
    }
    return goes_round(count, points, hull, dent, first, false) ||
           goes_round(count, points, hull, dent, first, true);
}
