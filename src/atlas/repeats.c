/* An edge that only rounding made points anywhere, and would give its joint a false normal.
 *
 * A run of points is one point if its spread is no more than rounding explains, and is also small
 * beside the edges before and after it. The second condition keeps fine detail that is exact but
 * far from the origin. */
#include "atlas/repeats.h"

#include <float.h>

/* On each axis, a run may span a few steps of its own coordinate's float, up to a share of the
 * shorter edge beside it. */
#define FLOAT_ROUNDING 0x1p-21
#define FLOAT_EDGE_SHARE 0x1p-3
/* Or, up to a much smaller share, the sixth digit of its larger coordinate, as printing leaves. */
#define PRINT_ROUNDING 0x1p-17
#define PRINT_EDGE_SHARE 0x1p-12
/* A computed point near 0 is rounded at the scale of the whole chain. That counts up to here, so
 * that an endless floor does not swallow the steps beside it. */
#define GREATEST_SCALE 0x1p10

/* The points in the order of a walk along the chain. */
typedef struct route {
    const float *points;
    size_t count, start;
    bool closed;
    double scale;
} route;

static size_t number_at(const route *walk, size_t step) {
    const size_t number = walk->start + step;
    return number < walk->count ? number : number - walk->count;
}

/* Infinite past the end of an open chain. */
static double distance_to_step(const route *walk, point2 from, size_t step) {
    return step < walk->count || walk->closed
               ? point2_length(point2_sub(point2_at(walk->points, number_at(walk, step)), from))
               : (double)INFINITY;
}

static bool is_rounding(const route *walk, point2 place, point2 spread, double edge) {
    const double scale = larger_double(walk->scale, larger_double(fabs(place.x), fabs(place.y)));
    const double on_any_axis = smaller_double(PRINT_ROUNDING * scale, PRINT_EDGE_SHARE * edge);
    const double on_x = smaller_double(FLOAT_ROUNDING * fabs(place.x), FLOAT_EDGE_SHARE * edge);
    const double on_y = smaller_double(FLOAT_ROUNDING * fabs(place.y), FLOAT_EDGE_SHARE * edge);
    return spread.x <= larger_double(on_x, on_any_axis) &&
           spread.y <= larger_double(on_y, on_any_axis);
}

/* The last step of the longest run from first on. before is the length of the edge that leads to
 * it. A whole open chain has no edge beside it, and is a run only if its points are equal. */
static size_t end_of_run(const route *walk, size_t first, double before) {
    const point2 place = point2_at(walk->points, number_at(walk, first));
    point2 spread = {0, 0};
    size_t last = first;
    for (size_t step = first + 1; step < walk->count; step++) {
        const point2 offset = point2_sub(point2_at(walk->points, number_at(walk, step)), place);
        spread = (point2){larger_double(spread.x, fabs(offset.x)),
                          larger_double(spread.y, fabs(offset.y))};
        if (!is_rounding(walk, place, spread, before)) {
            break;
        }
        const double edge = smaller_double(before, distance_to_step(walk, place, step + 1));
        last = is_rounding(walk, place, spread, edge <= DBL_MAX ? edge : 0) ? step : last;
    }
    return last;
}

/* No run holds the longest edge, so a walk round a closed chain can start at its end. */
static size_t end_of_longest_edge(size_t count, const float *points) {
    size_t end = 0;
    double longest = 0;
    for (size_t i = 0; i < count; i++) {
        const point2 span =
            point2_sub(point2_at(points, i), point2_at(points, (i + count - 1) % count));
        if (point2_dot(span, span) > longest) {
            longest = point2_dot(span, span);
            end = i;
        }
    }
    return end;
}

void volley_find_repeats(size_t count, const float *points, bool closed, uint32_t *originals) {
    const point2 largest = largest_coordinates(count, points);
    const route walk = {points, count, closed ? end_of_longest_edge(count, points) : 0, closed,
                        smaller_double(larger_double(largest.x, largest.y), GREATEST_SCALE)};
    double before = closed ? distance_to_step(&walk, point2_at(points, walk.start), count - 1)
                           : (double)INFINITY;
    for (size_t step = 0; step < count;) {
        const size_t original = number_at(&walk, step);
        for (const size_t last = end_of_run(&walk, step, before); step <= last; step++) {
            originals[number_at(&walk, step)] = (uint32_t)original;
        }
        before = distance_to_step(&walk, point2_at(points, original), step);
    }
}
