/* The caller's points in double, where their differences are exact and products all but so. */
#ifndef VOLLEY_ATLAS_POINTS_H
#define VOLLEY_ATLAS_POINTS_H

#include "base/tolerances.h"
#include "volley.h"

#include <math.h>

typedef struct point2 {
    double x, y;
} point2;

static inline point2 point2_of(float x, float y) { return (point2){(double)x, (double)y}; }
static inline point2 point2_at(const float *points, size_t i) {
    return point2_of(points[2 * i], points[2 * i + 1]);
}
static inline point2 point2_sub(point2 a, point2 b) { return (point2){a.x - b.x, a.y - b.y}; }
static inline bool point2_equal(point2 a, point2 b) { return a.x == b.x && a.y == b.y; }
static inline double point2_dot(point2 a, point2 b) { return a.x * b.x + a.y * b.y; }
static inline double point2_cross(point2 a, point2 b) { return a.x * b.y - a.y * b.x; }
static inline double point2_length(point2 a) { return sqrt(point2_dot(a, a)); }

/* (1, 0) for a vector of no length. */
static inline point2 point2_direction(point2 a) {
    const double length = point2_length(a);
    return length > 0 ? (point2){a.x / length, a.y / length} : (point2){1, 0};
}

static inline double larger_double(double a, double b) { return a > b ? a : b; }
static inline double smaller_double(double a, double b) { return a < b ? a : b; }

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
