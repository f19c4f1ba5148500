/* Plane vectors in double precision. */
#ifndef VECTOR_H
#define VECTOR_H

#include <math.h>

#define HALF_TURN 3.14159265358979323846

typedef struct vector {
    double x, y;
} vector;

static inline vector widen(float x, float y) { return (vector){(double)x, (double)y}; }
static inline vector plus(vector a, vector b) { return (vector){a.x + b.x, a.y + b.y}; }
static inline vector minus(vector a, vector b) { return (vector){a.x - b.x, a.y - b.y}; }
static inline vector times(vector a, double factor) { return (vector){a.x * factor, a.y * factor}; }
static inline vector quarter_turn(vector a) { return (vector){-a.y, a.x}; }
static inline vector heading(double angle) { return (vector){cos(angle), sin(angle)}; }
static inline double dot(vector a, vector b) { return a.x * b.x + a.y * b.y; }
static inline double cross(vector a, vector b) { return a.x * b.y - a.y * b.x; }
static inline double length(vector a) { return sqrt(dot(a, a)); }
static inline vector normalised(vector a) { return times(a, 1 / length(a)); }

/* local, from the frame whose x axis is the unit vector axis. */
static inline vector turned(vector local, vector axis) {
    return plus(times(axis, local.x), times(quarter_turn(axis), local.y));
}

#endif
