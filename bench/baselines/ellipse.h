/* A circle against an ellipse, as a careful game would test it. */
#ifndef BENCH_BASELINES_ELLIPSE_H
#define BENCH_BASELINES_ELLIPSE_H

#include "scan_tests.h"

/* Moves a point along the outline as if it were on its circle of curvature. */
static inline bool near_ellipse(float x, float y, float a, float b, float radius) {
    float cos = 0.70710678F;
    float sin = 0.70710678F;
    for (int step = 0; step < 4; step++) {
        const float centre_x = (a * a - b * b) * cos * cos * cos / a;
        const float centre_y = (b * b - a * a) * sin * sin * sin / b;
        const float arm_x = a * cos - centre_x;
        const float arm_y = b * sin - centre_y;
        const float out_x = x - centre_x;
        const float out_y = y - centre_y;
        const float scale =
            sqrtf((arm_x * arm_x + arm_y * arm_y) / (out_x * out_x + out_y * out_y));
        cos = larger((centre_x + scale * out_x) / a, 0);
        sin = larger((centre_y + scale * out_y) / b, 0);
        const float unit = 1 / sqrtf(cos * cos + sin * sin);
        cos *= unit;
        sin *= unit;
        if (within(x - a * cos, y - b * sin, radius)) {
            return true;
        }
    }
    return false;
}

/* x, y is the circle's centre in the ellipse's first quadrant. An ellipse with the radius added to
 * each half axis lies within the grown one. */
SPECIALISED bool reaches_ellipse(float x, float y, float a, float b, float radius) {
    return within(x / (a + radius), y / (b + radius), 1) || near_ellipse(x, y, a, b, radius);
}

#endif
