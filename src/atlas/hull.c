/* The convex hull of points, without the corners that only rounding makes. */
#include "atlas/atlas.h"

#include "base/allocation.h"

#include <string.h>

/* Up to FEW_POINTS need no memory. Splitting may choose a flat corner for each true one. */
enum { FEW_POINTS = 128, MOST_CHOSEN = 2 * VOLLEY_MAX_CORNERS + 2 };

/* Half a step of a float, as a share of its value. */
#define FLATNESS 0x1p-24

static point2 point_of_keys(volley_pair keys) {
    return point2_of(float_of_key(keys.a), float_of_key(keys.b));
}

static bool turns_left(volley_pair from, volley_pair over, volley_pair to) {
    const point2 middle = point_of_keys(over);
    return point2_cross(point2_sub(middle, point_of_keys(from)),
                        point2_sub(point_of_keys(to), middle)) > 0;
}

/* Andrew's monotone chain: along the sorted points, then back. ring has room for twice their count.
 * Returns the count of corners; ring holds the first again after them. */
static size_t wrap_points(const volley_pair *sorted, size_t count, volley_pair *ring) {
    size_t length = 0, fixed = 1;
    for (size_t step = 0; step < 2 * count - 1; step++) {
        const volley_pair next = sorted[step < count ? step : 2 * count - 2 - step];
        while (length > fixed && !turns_left(ring[length - 2], ring[length - 1], next)) {
            length--;
        }
        ring[length++] = next;
        fixed = step == count - 1 ? length : fixed;
    }
    return length - 1;
}

static double distance_to_side(point2 point, point2 start, point2 end) {
    const point2 span = point2_sub(end, start), from_start = point2_sub(point, start);
    if (point2_dot(from_start, span) <= 0) {
        return point2_length(from_start);
    }
    if (point2_dot(point2_sub(point, end), span) >= 0) {
        return point2_length(point2_sub(point, end));
    }
    return fabs(point2_cross(span, from_start)) / point2_length(span);
}

/* Of the corners between first and last, which go on past the ring's end, the one furthest from
 * their chord; first, if none stands out by flatness. */
static size_t proudest_corner(const volley_pair *ring, size_t count, size_t first, size_t last,
                              double flatness) {
    const point2 start = point_of_keys(ring[first]), end = point_of_keys(ring[last % count]);
    size_t proudest = first;
    double most = 0;
    for (size_t i = first + 1; i < last; i++) {
        const double distance = distance_to_side(point_of_keys(ring[i % count]), start, end);
        if (distance > most && distance >= flatness) {
            most = distance;
            proudest = i;
        }
    }
    return proudest;
}

/* Splits each side at its proudest corner, then joins the sides that need not have been split.
 * Both steps measure every corner that is left out, so a finely divided arc cannot wear away. */
static volley_status choose_corners(const volley_pair *ring, size_t count, convex_hull *hull) {
    size_t chosen[MOST_CHOSEN + 1] = {0, count}, sides = 1;
    for (size_t side = 0; side < sides;) {
        const size_t split =
            proudest_corner(ring, count, chosen[side], chosen[side + 1], hull->flatness);
        if (split == chosen[side]) {
            side++;
        } else if (sides == MOST_CHOSEN) {
            return VOLLEY_TOO_MANY;
        } else {
            memmove(chosen + side + 2, chosen + side + 1, (sides++ - side) * sizeof *chosen);
            chosen[side + 1] = split;
        }
    }
    for (size_t i = sides; i-- > 0 && sides > 2;) {
        const size_t before = chosen[(i + sides - 1) % sides], after = chosen[(i + 1) % sides];
        const size_t last = after > before ? after : after + count;
        if (proudest_corner(ring, count, before, last, hull->flatness) == before) {
            memmove(chosen + i, chosen + i + 1, (--sides - i) * sizeof *chosen);
        }
    }
    if (sides > VOLLEY_MAX_CORNERS) {
        return VOLLEY_TOO_MANY;
    }
    for (hull->count = 0; hull->count < sides; hull->count++) {
        hull->corners[hull->count] = point_of_keys(ring[chosen[hull->count]]);
    }
    return VOLLEY_OK;
}

/* Only corners that are flat beside the hull's own size are dropped, however far out it lies. If
 * too many are left, so are the flattest of those that rounding could have made. */
static volley_status simplify_ring(const volley_pair *ring, size_t count, convex_hull *hull) {
    double size = 0;
    for (size_t i = 1; i < count; i++) {
        const point2 offset = point2_sub(point_of_keys(ring[i]), point_of_keys(ring[0]));
        size = larger_double(size, larger_double(fabs(offset.x), fabs(offset.y)));
    }
    const double rounding = FLATNESS * larger_double(hull->largest.x, hull->largest.y);
    hull->flatness = smaller_double(FLATNESS * size, rounding);
    while (choose_corners(ring, count, hull) != VOLLEY_OK) {
        if (hull->flatness >= rounding) {
            return VOLLEY_TOO_MANY;
        }
        hull->flatness = smaller_double(2 * hull->flatness, rounding);
    }
    return VOLLEY_OK;
}

volley_status volley_find_hull(const volley_allocator *allocator, size_t count, const float *points,
                               convex_hull *hull) {
    volley_pair few[3 * FEW_POINTS];
    const uint64_t size = 3 * (uint64_t)count * sizeof *few;
    volley_pair *const sorted = count <= FEW_POINTS ? few : volley_allocate(allocator, size);
    if (sorted == NULL) {
        return VOLLEY_NO_MEMORY;
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (volley_pair){key_of_float(points[2 * i]), key_of_float(points[2 * i + 1])};
    }
    hull->largest = largest_coordinates(count, points);
    volley_sort_pairs(sorted, count);
    volley_pair *const ring = sorted + count;
    const size_t corners = wrap_points(sorted, count, ring);
    const volley_status status = simplify_ring(ring, corners > 0 ? corners : 1, hull);
    if (sorted != few) {
        volley_release(allocator, sorted, size);
    }
    return status;
}
