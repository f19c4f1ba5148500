/* The caller's points in double, where their differences are exact and products all but so. */
#ifndef VOLLEY_ATLAS_POINTS_H
#define VOLLEY_ATLAS_POINTS_H

#include "base/items.h"
#include "base/tolerances.h"
#include "volley.h"

#include <math.h>

#define HALF_TURN 3.14159265358979323846

typedef struct point2 {
    double x, y;
} point2;

static inline point2 point2_of(float x, float y) { return (point2){(double)x, (double)y}; }
static inline point2 point2_at(const float *points, size_t i) {
    return point2_of(points[2 * i], points[2 * i + 1]);
}
/* Without volatile, gcc 12 pairs the two conversions in a vector, and then drops them. */
static inline point2 point2_rounded(point2 a) {
    const volatile float x = (float)a.x, y = (float)a.y;
    return point2_of(x, y);
}
static inline point2 point2_sub(point2 a, point2 b) { return (point2){a.x - b.x, a.y - b.y}; }
static inline point2 point2_add(point2 a, point2 b) { return (point2){a.x + b.x, a.y + b.y}; }
static inline point2 point2_scale(point2 a, double by) { return (point2){a.x * by, a.y * by}; }
static inline point2 point2_advance(point2 from, point2 way, double by) {
    return point2_add(from, point2_scale(way, by));
}
static inline point2 point2_left(point2 a) { return (point2){-a.y, a.x}; }
static inline point2 point2_right(point2 a) { return (point2){a.y, -a.x}; }
static inline bool point2_equal(point2 a, point2 b) { return a.x == b.x && a.y == b.y; }
static inline bool point2_is_zero(point2 a) { return a.x == 0 && a.y == 0; }
static inline double point2_dot(point2 a, point2 b) { return a.x * b.x + a.y * b.y; }
static inline double point2_cross(point2 a, point2 b) { return a.x * b.y - a.y * b.x; }
static inline double point2_length(point2 a) { return sqrt(point2_dot(a, a)); }

/* (1, 0) for a vector of no length. */
static inline point2 point2_direction(point2 a) {
    const double length = point2_length(a);
    return length > 0 ? (point2){a.x / length, a.y / length} : (point2){1, 0};
}

/* By an angle in radians, with the same bits everywhere. */
static inline point2 point2_rotation(double angle) {
    const volley_rotation turn =
        angle != 0 ? volley_radians((float)angle) : (volley_rotation){1, 0};
    const double rest = angle - (double)(float)angle;
    return point2_advance(point2_of(turn.cos, turn.sin), point2_of(-turn.sin, turn.cos), rest);
}

/* The length of rotation scales. */
static inline point2 point2_rotate(point2 a, point2 rotation) {
    return (point2){a.x * rotation.x - a.y * rotation.y, a.x * rotation.y + a.y * rotation.x};
}
static inline point2 point2_unrotate(point2 a, point2 rotation) {
    return (point2){point2_dot(rotation, a), point2_cross(rotation, a)};
}

static inline double larger_double(double a, double b) { return a > b ? a : b; }
static inline double smaller_double(double a, double b) { return a < b ? a : b; }

static inline double clamp_double(double a, double low, double high) {
    return smaller_double(larger_double(a, low), high);
}

/* The point of the segment from start along span that is nearest to the origin, and its share. */
static inline point2 nearest_on_segment(point2 start, point2 span, double *share) {
    const double along = -point2_dot(start, span), squared = point2_dot(span, span);
    *share = along <= 0 ? 0 : along >= squared ? 1 : along / squared;
    return point2_advance(start, span, *share);
}

/* Returns how many are left. */
static inline size_t remove_point(size_t count, point2 *points, size_t gone) {
    for (size_t i = gone + 1; i < count; i++) {
        points[i - 1] = points[i];
    }
    return count - 1;
}

/* An upright box. */
typedef struct extent2 {
    point2 low, high;
} extent2;

static inline extent2 extent_with(extent2 so_far, point2 point) {
    return (extent2){
        {smaller_double(so_far.low.x, point.x), smaller_double(so_far.low.y, point.y)},
        {larger_double(so_far.high.x, point.x), larger_double(so_far.high.y, point.y)}};
}

static inline extent2 extent_of_points(size_t count, const point2 *points) {
    extent2 all = {points[0], points[0]};
    for (size_t i = 1; i < count; i++) {
        all = extent_with(all, points[i]);
    }
    return all;
}

static inline extent2 grow_extent(extent2 whole, double by) {
    return (extent2){{whole.low.x - by, whole.low.y - by}, {whole.high.x + by, whole.high.y + by}};
}

static inline bool holds_extent(extent2 outer, extent2 inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y &&
           inner.high.x <= outer.high.x && inner.high.y <= outer.high.y;
}

/* All that the whole covers on its way. */
static inline extent2 sweep_extent(extent2 whole, point2 move) {
    return extent_with(extent_with(whole, point2_add(whole.low, move)),
                       point2_add(whole.high, move));
}

/* A point goes to x times across, plus y times up, plus shift. */
typedef struct affine {
    point2 across, up, shift;
} affine;

static inline point2 map_vector(const affine *map, point2 a) {
    return point2_advance(point2_scale(map->across, a.x), map->up, a.y);
}
static inline point2 map_point(const affine *map, point2 a) {
    return point2_add(map_vector(map, a), map->shift);
}
static inline bool mirrors(const affine *map) { return point2_cross(map->across, map->up) < 0; }

/* Points are sorted by integers that are in the order of their floats. */
static inline uint32_t key_of_float(float value) {
    const float without_minus_zero = value == 0 ? 0 : value;
    const uint32_t bits = read_item(&without_minus_zero);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}

static inline float float_of_key(uint32_t key) {
    const uint32_t bits = key >> 31 ? key & ~(1U << 31) : ~key;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The greatest magnitude on each axis. */
static inline point2 largest_coordinates(size_t count, const float *points) {
    point2 largest = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const point2 point = point2_at(points, i);
        largest = (point2){larger_double(largest.x, fabs(point.x)),
                           larger_double(largest.y, fabs(point.y))};
    }
    return largest;
}

/* Checks that there are at least fewest points, and that all are numbers. */
static inline volley_status points_status(size_t count, const float *points, size_t fewest) {
    if (count > VOLLEY_MAX_ROWS) {
        return VOLLEY_TOO_MANY;
    }
    if (points == NULL && count > 0) {
        return VOLLEY_BAD_ARGUMENT;
    }
    for (size_t i = 0; i < 2 * count; i++) {
        if (!(fabsf(points[i]) <= NUMBER_LIMIT)) {
            return VOLLEY_BAD_NUMBER;
        }
    }
    return count >= fewest ? VOLLEY_OK : VOLLEY_BAD_GEOMETRY;
}

#endif
